import type { EventKey } from '../model/events.ts';
import type { Run, Trace } from '../model/trace.ts';

/** What the reader is looking at. It is plain data, apart from the trace. */
export interface ViewState {
  /** A run's id; the first run when absent. */
  run?: string;
  event?: EventKey;
  /** The tab on show in a viewer. */
  view?: string;
  /** A query, which every view and the list of runs follow. */
  filter?: string;
  /** The selection runs from this event to `event`. */
  anchor?: EventKey;
  /** In a replay of `run`: how many steps of its timeline have been played. */
  cursor?: number;
  /** The ids of the runs that were chosen for comparison. */
  compared?: readonly string[];
  /** The service whose runs are listed, in a store that has several. */
  service?: string;
  /** The events whose subtrees are hidden, in the run where something was last folded. */
  folded?: { run: string; events: readonly EventKey[] };
}

export function unrecoveredErrors(run: Run): EventKey[] {
  return run.errors.filter((key) => run.events[key]?.recovered !== true);
}

/** Where a reader would want to start: at the first error that nothing put right, in a failed run if there is one. */
export function openingView(runs: Trace['runs']): ViewState {
  const run = runs.find(({ status }) => status === 'error') ?? runs.find((each) => unrecoveredErrors(each).length > 0);
  return run === undefined ? {} : { run: run.id, event: unrecoveredErrors(run)[0] };
}
