import { addShare, emptyTally, type Tally } from '../../analysis/tally.ts';
import type { TraceEvent } from '../../model/events.ts';
import type { Step } from './steps.ts';

const BLOCK = 256;

/** A run's sums at any cursor, from those kept at every 256th step. */
export class Tallies {
  readonly #events: readonly TraceEvent[];
  readonly #steps: readonly Step[];
  readonly #kept: Tally[] = [emptyTally()];

  constructor(events: readonly TraceEvent[], steps: readonly Step[]) {
    this.#events = events;
    this.#steps = steps;
  }

  at(cursor: number): Tally {
    const block = Math.floor(cursor / BLOCK);
    while (this.#kept.length <= block) this.#kept.push(this.#sum(this.#kept.length - 1, this.#kept.length * BLOCK));
    return this.#sum(block, cursor);
  }

  /** A reply that is still arriving may restate its usage. */
  forgetLatest(): void {
    if (this.#kept.length > 1) this.#kept.pop();
  }

  #sum(block: number, cursor: number): Tally {
    const sum = { ...(this.#kept[block] as Tally) };
    sum.usage &&= { ...sum.usage };
    for (const { key, stage } of this.#steps.slice(block * BLOCK, cursor)) {
      const event = this.#events[key];
      // A span reports what it used when it ends.
      if (event !== undefined && stage === Number(event.kind === 'span')) addShare(sum, event);
    }
    return sum;
  }
}
