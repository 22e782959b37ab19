export { accountOf, describeAccount, type Account } from './analysis/account.ts';
export {
  activityOf,
  changedFiles,
  type Activity,
  type ChangedFile,
  type DependencyChange,
  type FileEdit,
  type Invocation,
  type ShellCommand,
  type TestRun,
} from './analysis/activity/index.ts';
export { costOf, totalCostOf, type Cost } from './analysis/cost.ts';
export {
  findingRules,
  findings,
  riskScore,
  type Finding,
  type FindingRule,
  type FindingsOptions,
  type Loop,
  type RuleContext,
  type RuleReport,
  type Severity,
} from './analysis/findings/index.ts';
export { diffAttempts, diffRuns } from './analysis/diff/index.ts';
export type {
  AttemptChanges,
  Change,
  DiffOptions,
  DiffRow,
  DiffSide,
  DiffStep,
  Figures,
  Piece,
  RunDiff,
} from './analysis/diff/index.ts';
export type { ConversationInput, EventInput, TraceOrConversation } from './analysis/runs.ts';
export { filterTrace } from './analysis/search/filter-trace.ts';
export { stats, type Stats, type StatsOptions } from './analysis/stats.ts';
export { builtInFormats } from './formats/index.ts';
export { messagesIn } from './formats/messages/find.ts';
export { isMessage, readMessage } from './formats/messages/message.ts';
export { readUsage } from './formats/messages/usage.ts';
export { SpanCollector } from './formats/spans/collector.ts';
export { after, instantOf } from './formats/spans/instant.ts';
export type { Instant, SpanInput } from './formats/spans/span-input.ts';
export { stringifyJson } from './json/stringify.ts';
export { TraceError } from './model/error.ts';
export type * from './model/events.ts';
export type { RunBuilder } from './model/run-builder.ts';
export { parseTime } from './model/time.ts';
export type { TraceBuilder } from './model/trace-builder.ts';
export type { Attempt, Conversation, Diagnostic, Run, RunStatus, SubAgent, Trace } from './model/trace.ts';
export type { Usage } from './model/usage.ts';
export { readTraceFiles, type TraceFile } from './read-files.ts';
export { readTrace, readTraceStream, TraceReader, type ReadOptions, type StreamOptions } from './read-trace.ts';
export type { Format, FormatReader } from './read/format.ts';
export { secretValuesIn } from './redact/environment.ts';
export { redact, redactText, redactValue, type Redacted } from './redact/redact.ts';
export { Redactor, type AuditEntry, type RedactOption, type RedactorOptions } from './redact/redactor.ts';
export type { RedactingStream } from './redact/stream.ts';
export { jsonPieces, toJson } from './render/json.ts';
export { markdownPieces, toMarkdown } from './render/markdown.ts';
export { mermaidDiagrams, toMermaid } from './render/mermaid.ts';
export type { DiagramOptions, MarkdownOptions, RenderOptions } from './render/options.ts';
export { toSvg } from './render/svg.ts';
export { textPieces, toText } from './render/text.ts';
export { toHtml, type HtmlOptions } from './report/html.ts';
export { toPullRequest, type PullRequestOptions } from './report/pull-request.ts';
export { sliceRun } from './report/slice-run.ts';
export { detectProvider, normalize, render, type ReadAndRenderOptions } from './tracegram.ts';
