import { runsOf, type TraceOrConversation } from '../analysis/runs.ts';
import { redactorOf } from '../redact/redactor.ts';
import { shortLine } from '../render/mermaid-label.ts';
import type { MarkdownOptions } from '../render/options.ts';
import { runTitle } from '../view/labels.ts';
import { plural } from '../view/quantities.ts';

const MAX_LENGTH = 120;

/** The title that was asked for, or else the run's name: redacted, and on one short line. */
export function titleOf(input: TraceOrConversation, { title, redact }: MarkdownOptions): string {
  const redactor = redactorOf(redact);
  const [run, ...others] = runsOf(input);
  if (title !== undefined) return shortLine(redactor?.text(title) ?? title, MAX_LENGTH);
  if (others.length > 0) return plural(others.length + 1, 'agent run');
  const name = run?.name && (redactor?.nameOf(run) ?? run.name);
  return (name && shortLine(runTitle({ id: run.id ?? '', name }), MAX_LENGTH)) || 'Agent trace';
}
