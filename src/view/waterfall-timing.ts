import type { Waterfall } from './waterfall.ts';

/** Where a waterfall's time went. Each answer is worked out when it is first asked for. */
export class WaterfallTiming {
  readonly #waterfall: Waterfall;
  readonly #selfTimes = new Map<number, number>();
  #critical: Uint8Array | undefined;

  constructor(waterfall: Waterfall) {
    this.#waterfall = waterfall;
  }

  /** The part of a node's time in which none of its children ran. */
  selfTime(place: number): number {
    const known = this.#selfTimes.get(place);
    if (known !== undefined) return known;
    const [start, end] = [this.#start(place), this.#end(place)];
    let reached = start;
    let covered = 0;
    for (const child of this.#timedChildren(place).sort((left, right) => this.#start(left) - this.#start(right))) {
      const childEnd = Math.min(end, this.#end(child));
      covered += Math.max(0, childEnd - Math.max(reached, this.#start(child)));
      reached = Math.max(reached, childEnd);
    }
    this.#selfTimes.set(place, end - start - covered);
    return end - start - covered;
  }

  /** Whether the run would have ended sooner had this node been quicker. */
  isCritical(place: number): boolean {
    return (this.#critical ??= this.#findCriticalPath())[place] === 1;
  }

  /** Goes back from each node's end: to the child that finished last, then to the last that finished before that began. */
  #findCriticalPath(): Uint8Array {
    const critical = new Uint8Array(this.#waterfall.length);
    const pending = [{ place: -1, from: -Infinity, to: Infinity }];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const { place, from, to } = next;
      let cursor = to;
      for (const child of this.#timedChildren(place).sort(
        (left, right) => this.#end(right) - this.#end(left) || right - left,
      )) {
        const end = Math.min(this.#end(child), to);
        if (end > cursor || this.#start(child) > cursor || end < from) continue;
        critical[child] = 1;
        cursor = Math.max(from, this.#start(child));
        pending.push({ place: child, from: cursor, to: end });
      }
    }
    return critical;
  }

  #timedChildren(place: number): number[] {
    return [...this.#waterfall.childrenOf(place)].filter((child) => !Number.isNaN(this.#start(child)));
  }

  #start(place: number): number {
    return this.#waterfall.startAt(place);
  }

  #end(place: number): number {
    return this.#waterfall.endAt(place);
  }
}
