import type { EventKey } from '../model/events.ts';
import type { Run } from '../model/trace.ts';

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
  /** The events that a list has between those two, which need not be neighbours in the log. */
  range?: { run: string; anchor: EventKey; event: EventKey; keys: readonly EventKey[] };
  /** In a replay of `run`: how many steps of its timeline have been played. */
  cursor?: number;
  /** The ids of the runs that were chosen for comparison. */
  compared?: readonly string[];
  /** The service whose runs are listed, in a store that has several. */
  service?: string;
  /** The events whose subtrees are hidden, in the run where something was last folded. */
  folded?: { run: string; events: readonly EventKey[] };
}

/** In order, the keys of a selection of several events in a run, once a list has said which they are. */
export function selectedRange({ range, anchor, event }: ViewState, { id }: Run): readonly EventKey[] | undefined {
  return range?.run === id && range.anchor === anchor && range.event === event ? range.keys : undefined;
}

export function unrecoveredErrors(run: Run): EventKey[] {
  return run.errors.filter((key) => run.events[key]?.recovered !== true);
}
