import type { TraceEvent } from '../../src/model/events.ts';
import type { Run, Trace } from '../../src/model/trace.ts';

/** The trace has been read to its end or, if it is live, has its first run. */
export type TraceLoadEvent = CustomEvent<{ trace: Trace }>;
/** The trace could not be read. */
export type TraceErrorEvent = CustomEvent<{ error: Error }>;
/** The reader chose a run, or an event of it. */
export type TraceSelectEvent = CustomEvent<{ run: Run; event: TraceEvent | undefined }>;

/** A live source has connected, or connected again. */
export type TraceOpenEvent = CustomEvent<null>;
/** A live connection has ended, was lost or could not be made. */
export type TraceCloseEvent = CustomEvent<null>;

export interface TraceEventMap {
  'trace-open': TraceOpenEvent;
  'trace-close': TraceCloseEvent;
  'trace-load': TraceLoadEvent;
  'trace-error': TraceErrorEvent;
  'trace-select': TraceSelectEvent;
}

declare global {
  interface GlobalEventHandlersEventMap {
    'trace-open': TraceOpenEvent;
    'trace-close': TraceCloseEvent;
    'trace-load': TraceLoadEvent;
    'trace-error': TraceErrorEvent;
    'trace-select': TraceSelectEvent;
  }
}

export function emit<Type extends keyof TraceEventMap>(
  target: EventTarget,
  type: Type,
  detail: TraceEventMap[Type]['detail'],
): void {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}
