import { addTo } from '../../model/maps.ts';
import type { LoggedCall, Recording } from './recording.ts';

function countBelow(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Tells whether other calls ran while one was suspended. */
export class Overlaps {
  /** By run, when each call began and ended. */
  readonly #times = new Map<string | undefined, number[]>();

  constructor({ calls }: Recording) {
    for (const { runId, start, end } of calls.values())
      for (const time of [start, end]) if (time !== undefined) addTo(this.#times, runId, time);
    for (const times of this.#times.values()) times.sort((left, right) => left - right);
  }

  has({ runId, start, end }: LoggedCall, descendants: LoggedCall[]): boolean {
    if (start === undefined || end === undefined) return false;
    const times = this.#times.get(runId) ?? [];
    const isInside = (time: number | undefined): boolean => time !== undefined && time >= start && time <= end;
    const own = descendants.flatMap((call) => [call.start, call.end]).filter(isInside);
    return countBelow(times, end + 1) - countBelow(times, start) > own.length + 2;
  }
}
