import type { EventKey } from '../../model/events.ts';
import type { Timeline } from './timeline.ts';

/** All in milliseconds, at normal speed. */
const UNTIMED_STEP = 500;
const LONGEST_WAIT = 1000;
/** A run that took an instant is drawn out, to this much a step or this much in all. */
const WATCHABLE_STEP = 250;
const WATCHABLE_RUN = 5000;

/** How long a replay rests at a cursor before it plays the next step. */
export function waitAt(timeline: Timeline, cursor: number, skipsIdle: boolean): number {
  if (cursor === 0) return 0;
  if (!timeline.isTimed) return UNTIMED_STEP;
  const gap = timeline.timeAt(cursor + 1) - timeline.timeAt(cursor);
  const least = Math.min(WATCHABLE_STEP, WATCHABLE_RUN / timeline.length);
  return Math.max(least, skipsIdle ? Math.min(gap, LONGEST_WAIT) : gap);
}

/** The first cursor after `cursor` at which one of the events is complete. */
export function nextStop(timeline: Timeline, cursor: number, keys: readonly EventKey[]): number | undefined {
  let nearest = Infinity;
  for (const key of keys) {
    const end = timeline.endOf(key);
    if (end > cursor && end < nearest) nearest = end;
  }
  return nearest < Infinity ? nearest : undefined;
}
