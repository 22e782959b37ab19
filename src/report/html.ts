import { Gzip } from 'fflate';
import { runsOf, type TraceOrConversation } from '../analysis/runs.ts';
import { redactorOf } from '../redact/redactor.ts';
import { jsonPieces } from '../render/json.ts';
import type { MarkdownOptions } from '../render/options.ts';
import { pack, type Compressor } from './packing.ts';
import { pageOf } from './page.ts';
import { tariffsOf } from './tariffs.ts';
import { titleOf } from './title.ts';

export type HtmlOptions = Omit<MarkdownOptions, 'stats'>;

export async function reportOf(
  input: TraceOrConversation,
  options: HtmlOptions,
  compressor: Compressor,
): Promise<string> {
  const redactor = redactorOf(options.redact);
  const shown = { ...options, stats: false, redact: redactor ?? false };
  // Before the first wait, so that a trace that is still growing is taken as it stands now.
  const [title, trace] = [titleOf(input, shown), pack(jsonPieces(input, shown), compressor)];
  const tariffs = await tariffsOf(runsOf(input), (model) => (redactor?.text(model) ?? model) === model);
  const kit = await (await import('../lazy/viewer-kit.ts')).load();
  return pageOf(kit, { title, attributes: { reveal: redactor ? undefined : '' }, contents: { trace, tariffs } });
}

/** A conversation or trace as one HTML file with the whole viewer in it, which needs no server and no network. */
export function toHtml(input: TraceOrConversation, options: HtmlOptions = {}): Promise<string> {
  return reportOf(input, options, (emit) => new Gzip({ mtime: 0, level: 4, mem: 6 }, emit));
}
