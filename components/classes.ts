export { TraceSource } from './trace-source/trace-source.ts';
export { TraceSequence } from './trace-sequence/trace-sequence.ts';
export { RunList } from './run-list/run-list.ts';
export { AttemptTimeline } from './attempt-timeline/attempt-timeline.ts';
export { EventDetail } from './event-detail/event-detail.ts';
export { TraceWaterfall } from './trace-waterfall/trace-waterfall.ts';
export { TraceTranscript } from './trace-transcript/trace-transcript.ts';
export { TraceFindings } from './trace-findings/trace-findings.ts';
export { TraceDiff } from './trace-diff/trace-diff.ts';
export { TracePlayer } from './trace-player/trace-player.ts';
export { TraceSearch } from './trace-search/trace-search.ts';
export { TraceTerminal } from './trace-terminal/trace-terminal.ts';
export { TraceFiles } from './trace-files/trace-files.ts';
export { RunInspector } from './run-inspector/run-inspector.ts';
export { TraceViewer } from './trace-viewer/trace-viewer.ts';
export type { TraceElement } from './internal/trace-element.ts';
export type {
  TraceCloseEvent,
  TraceErrorEvent,
  TraceLoadEvent,
  TraceOpenEvent,
  TraceSelectEvent,
} from './internal/events.ts';
