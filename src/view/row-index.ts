import type { EventKey, TraceEvent } from '../model/events.ts';
import { withRoom } from './with-room.ts';

/** An event's place in a view that leaves some out, or -1. Its span or its call may stand in for it. */
export function standInPlace(
  events: readonly TraceEvent[],
  key: EventKey | undefined,
  ownPlaceOf: (key: EventKey) => number,
): number {
  if (key === undefined) return -1;
  const event = events[key];
  let place = ownPlaceOf(key);
  if (place < 0 && event?.span !== undefined) place = ownPlaceOf(event.span);
  return place < 0 && event?.kind === 'tool_result' && event.call !== undefined ? ownPlaceOf(event.call) : place;
}

/** Finds an event's row in a view. A span and what was lifted from it stand in for each other. */
export class RowIndex {
  readonly #events: readonly TraceEvent[];
  /** One more than the row, at one more than the key, for the system prompt. */
  #rows: Int32Array;

  /** `events` are all the run's. */
  constructor(events: readonly TraceEvent[]) {
    this.#events = events;
    this.#rows = new Int32Array(events.length + 1);
  }

  /** An event's first row is the one that counts. */
  set({ key, span }: TraceEvent, row: number): void {
    const rows = (this.#rows = withRoom(this.#rows, this.#events.length + 1));
    rows[key + 1] ||= row + 1;
    if (span !== undefined) rows[span + 1] ||= row + 1;
  }

  /** Takes back `set`, for a row that is about to move. */
  unset({ key, span = key }: TraceEvent, row: number): void {
    for (const each of [key, span]) if (this.ownRowOf(each) === row) this.#rows[each + 1] = 0;
  }

  readonly ownRowOf = (key: EventKey): number => (this.#rows[key + 1] ?? 0) - 1;

  rowOf(key: EventKey | undefined): number {
    return standInPlace(this.#events, key, this.ownRowOf);
  }
}
