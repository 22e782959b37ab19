import type { Search } from '../../src/analysis/search/search.ts';
import type { EventKey } from '../../src/model/events.ts';
import { countWhile } from '../../src/view/count-while.ts';
import { timelineOf } from '../../src/view/replay/timeline.ts';

/** A run's matches in the order in which they happened. */
export class MatchOrder {
  readonly #keys: readonly EventKey[];
  readonly #rankOf: (key: EventKey) => number = (key) => key;

  constructor({ run, keys }: Search, revision: number) {
    this.#keys = keys;
    // Spans are logged as they end, and sub-agents often in files of their own.
    if (keys.length < 2 || (run.events[0]?.kind !== 'span' && run.agents.length === 0)) return;
    const timeline = timelineOf(run, revision);
    this.#rankOf = (key) => Math.min(timeline.beginOf(key), timeline.length + key + 1);
    this.#keys = keys.toSorted((left, right) => this.#rankOf(left) - this.#rankOf(right));
  }

  /** How many matches there are up to an event, itself included. */
  placeOf(key: EventKey): number {
    return countWhile(this.#keys.length, (index) => this.#rankOf(this.#keys[index] ?? 0) <= this.#rankOf(key));
  }

  /** The nearest match after or before an event. Without an event, the first or the last. */
  beside(key: EventKey | undefined, step: 1 | -1): EventKey | undefined {
    if (key === undefined) return this.#keys.at(step === 1 ? 0 : -1);
    const place = this.placeOf(key);
    return this.#keys[step === 1 ? place : place - (this.#keys[place - 1] === key ? 2 : 1)];
  }
}
