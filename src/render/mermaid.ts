import type { TraceOrConversation } from '../analysis/runs.ts';
import { stats, statsLine } from '../analysis/stats.ts';
import { TraceError } from '../model/error.ts';
import { Diagram } from './mermaid-diagram.ts';
import { escapeLabel, shortLine } from './mermaid-label.ts';
import { movesOf, statementOf } from './mermaid-statements.ts';
import type { DiagramOptions } from './options.ts';
import { shownRuns } from './shown-runs.ts';

const DEFAULT_LABEL_LENGTH = 60;
/** A label this long still fits in a diagram, beside the summary, if every character of both needs escaping. */
const MAX_LABEL_LENGTH = 5000;
const MAX_SUMMARY_LENGTH = 1000;

export function labelLengthOf({ maxLen = DEFAULT_LABEL_LENGTH }: DiagramOptions): number {
  if (!(maxLen >= 1)) throw new TraceError(`maxLen must be a number from 1 up, not ${maxLen}.`);
  return Math.min(Math.floor(maxLen), MAX_LABEL_LENGTH);
}

/** Sequence diagrams that each fit Mermaid's limit on size and are valid alone. Most traces need only one. */
export function* mermaidDiagrams(input: TraceOrConversation, options: DiagramOptions = {}): Generator<string> {
  const labelLength = labelLengthOf(options);
  const summary = options.stats
    ? `%% ${escapeLabel(shortLine(statsLine(stats(input, options)), MAX_SUMMARY_LENGTH))}\n`
    : '';
  let diagram = new Diagram(summary.length);
  let part = 1;
  const finished = (comment?: string): string => (part === 1 ? summary : '') + diagram.source(comment);
  for (const move of movesOf(shownRuns(input, options))) {
    const statement = statementOf(move, labelLength);
    if (diagram.add(statement)) continue;
    yield finished(`Part ${part}. It continues in the next diagram, after a blank line.`);
    part++;
    diagram = new Diagram();
    diagram.add(statement);
  }
  yield finished(part > 1 ? `Part ${part}, the last.` : undefined);
}

/** A conversation or trace as a Mermaid sequence diagram or, if it is long, as several with blank lines between. */
export function toMermaid(input: TraceOrConversation, options?: DiagramOptions): string {
  return [...mermaidDiagrams(input, options)].join('\n\n');
}
