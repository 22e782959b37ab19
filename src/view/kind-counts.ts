import type { TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';

type KindCounts = Partial<Record<TraceEvent['kind'], number>>;

const tallies = new WeakMap<Run['events'], { seen: number; counts: KindCounts }>();

/** How many events of each kind a run has. Asked again of a run that has grown, it counts only what is new. */
export function kindCounts({ events }: Run): Readonly<KindCounts> {
  const tally = tallies.get(events) ?? { seen: 0, counts: {} };
  tallies.set(events, tally);
  for (let event = events[tally.seen]; event !== undefined; event = events[++tally.seen])
    tally.counts[event.kind] = (tally.counts[event.kind] ?? 0) + 1;
  return tally.counts;
}
