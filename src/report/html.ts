import { runsOf, type TraceOrConversation } from '../analysis/runs.ts';
import { redactorOf } from '../redact/redactor.ts';
import { jsonPieces } from '../render/json.ts';
import type { MarkdownOptions } from '../render/options.ts';
import { pack } from './packing.ts';
import { pageOf } from './page.ts';
import { tariffsOf } from './tariffs.ts';
import { titleOf } from './title.ts';

export type HtmlOptions = Omit<MarkdownOptions, 'stats'>;

/** A conversation or trace as one HTML file with the whole viewer in it, which needs no server and no network. */
export async function toHtml(input: TraceOrConversation, options: HtmlOptions = {}): Promise<string> {
  const redactor = redactorOf(options.redact);
  const shown = { ...options, stats: false, redact: redactor ?? false };
  // Before the first wait, so that a trace that is still growing is taken as it stands now.
  const [title, trace] = [titleOf(input, shown), pack(jsonPieces(input, shown))];
  const tariffs = await tariffsOf(runsOf(input), (model) => (redactor?.text(model) ?? model) === model);
  const kit = await (await import('../lazy/viewer-kit.ts')).load();
  return pageOf(kit, { title, attributes: { reveal: redactor ? undefined : '' }, contents: { trace, tariffs } });
}
