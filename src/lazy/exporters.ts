// Loaded when something is first copied or downloaded.
import type { Run } from '../model/trace.ts';
import { summaryOf } from '../report/pull-request/summary.ts';

export { toJson } from '../render/json.ts';
export { toMarkdown } from '../render/markdown.ts';
export { toMermaid } from '../render/mermaid.ts';
export { toSvg } from '../render/svg.ts';
export { toText } from '../render/text.ts';
export { toHtml } from '../report/html.ts';
export { sliceRun, traceOfRuns } from '../report/slice-run.ts';

/** The rules are a file of their own, which a page that shows findings has loaded already. */
export async function toPullRequest(run: Run): Promise<string> {
  return summaryOf(await import('./findings.ts'), run);
}
