// Loaded when something is first copied or downloaded.
import { present } from '../analysis/findings/wording.ts';
import type { Run } from '../model/trace.ts';
import { Redactor } from '../redact/redactor.ts';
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
  const { findings, activity } = await (await import('./findings.ts')).examineRun(run);
  const redact = new Redactor();
  const shown = findings.map((finding) => present(finding, run, redact));
  return summaryOf({ activityOf: () => activity, findings: () => shown }, run, { redact });
}
