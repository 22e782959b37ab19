// Loaded when something is first copied or downloaded.
export { redactRun } from '../redact/redact-run.ts';
export { redactValue } from '../redact/redact.ts';
export { toJson } from '../render/json.ts';
export { toMarkdown } from '../render/markdown.ts';
export { toMermaid } from '../render/mermaid.ts';
export { toSvg } from '../render/svg.ts';
export { toText } from '../render/text.ts';
export { toHtml } from '../report/html.ts';
export { sliceRun, traceOfRuns } from '../report/slice-run.ts';
