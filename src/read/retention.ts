import type { Run, Trace } from '../model/trace.ts';

/** What a live trace holds before its oldest finished runs go: events, and characters of the records behind them. */
const MAX_LIVE_EVENTS = 500_000;
const MAX_LIVE_SIZE = 500_000_000;

export const MAX_WRAPPERS = 10_000;

/** A reply that came in a thousand pieces is one event, but holds a thousand records. */
export function weightOf({ events, records }: Run): number {
  return Math.max(1, events.length, records.length);
}

export function weightOfAll(runs: readonly Run[]): number {
  return runs.reduce((sum, run) => sum + weightOf(run), 0);
}

/** The caps of a live trace, which `trim` keeps it within. */
export class Retention {
  /** How many runs have gone. */
  dropped = 0;
  /** The characters received, less the share of the runs that have gone. */
  size = 0;
  readonly #maxEvents: number;
  readonly #maxSize: number;

  constructor(maxEvents?: number, maxSize = MAX_LIVE_SIZE) {
    this.#maxSize = maxSize;
    this.#maxEvents = maxEvents !== undefined && maxEvents > 0 ? maxEvents : MAX_LIVE_EVENTS;
  }

  isExceededBy({ runs, wrappers }: Trace): boolean {
    const held = weightOfAll(runs);
    return held > this.capAt(held) || wrappers.length > 2 * MAX_WRAPPERS;
  }

  /** Large records lower the cap. */
  capAt(held: number): number {
    return this.size > this.#maxSize ? Math.min(this.#maxEvents, (held * this.#maxSize) / this.size) : this.#maxEvents;
  }
}
