import { finish, type Steps } from '../model/steps.ts';
import { countUp } from './batches.ts';

/** Adding up more than this for each row would cost more than one pass over the whole tree. */
const MAX_DIRECT = 500;

/** A figure added up over subtrees of a depth-first list. Unless prepared, it is worked out only for the rows that ask. */
export class SubtreeSums {
  readonly #length: number;
  readonly #valueAt: (place: number) => number;
  #running: Float64Array | undefined;

  constructor(length: number, valueAt: (place: number) => number) {
    this.#length = length;
    this.#valueAt = valueAt;
  }

  /** The sum over the places from `from` up to, and without, `to`. */
  between(from: number, to: number): number {
    if (this.#running === undefined && to - from > MAX_DIRECT) finish(this.prepare());
    if (this.#running !== undefined) return (this.#running[to] ?? 0) - (this.#running[from] ?? 0);
    let sum = 0;
    for (let place = from; place < to; place++) sum += this.#valueAt(place);
    return sum;
  }

  *prepare(): Steps {
    const sums = new Float64Array(this.#length + 1);
    yield* countUp(0, this.#length, (place) => (sums[place + 1] = (sums[place] ?? 0) + this.#valueAt(place)));
    this.#running = sums;
  }
}
