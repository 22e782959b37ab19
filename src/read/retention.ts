import type { Run, Trace } from '../model/trace.ts';
import type { InputReader } from './input-reader.ts';

/** What a live trace holds before its oldest finished runs go: events, and characters of the records behind them. */
export const MAX_LIVE_EVENTS = 500_000;
export const MAX_LIVE_SIZE = 500_000_000;

/** Dropping a tenth at once makes the readers' sweeps rare. */
const KEPT_SHARE = 0.9;
/** So many times over the cap, runs go whether or not they have finished. */
const HARD_FACTOR = 2;
const MAX_WRAPPERS = 10_000;

/** A reply that came in a thousand pieces is one event, but holds a thousand records. */
function weightOf({ events, records }: Run): number {
  return Math.max(1, events.length, records.length);
}

function weightOfAll(runs: readonly Run[]): number {
  return runs.reduce((sum, run) => sum + weightOf(run), 0);
}

/** Keeps a live trace within its caps. */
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

  isExceededBy({ runs }: Trace): boolean {
    const held = weightOfAll(runs);
    return held > this.#capAt(held);
  }

  /** Call it after each flush. */
  trim(reader: InputReader): void {
    const { runs, wrappers }: Trace = reader.trace;
    if (wrappers.length > 2 * MAX_WRAPPERS) wrappers.splice(0, wrappers.length - MAX_WRAPPERS);
    const held = weightOfAll(runs);
    const cap = this.#capAt(held);
    if (held <= cap) return;
    const gone = new Set<Run>();
    let left = held;
    const dropDownTo = (target: number, candidates: readonly Run[]): void => {
      for (const run of candidates) if (left > target && gone.size < gone.add(run).size) left -= weightOf(run);
    };
    // The newest run may look finished between two of its turns.
    dropDownTo(
      KEPT_SHARE * cap,
      runs.filter((run) => run.status !== 'running' && run !== runs.at(-1)),
    );
    if (left > HARD_FACTOR * cap) dropDownTo(KEPT_SHARE * HARD_FACTOR * cap, runs);
    if (gone.size === 0) return;
    reader.drop(gone);
    this.dropped += gone.size;
    this.size *= left / held;
  }

  /** Large records lower the cap. */
  #capAt(held: number): number {
    return this.size > this.#maxSize ? Math.min(this.#maxEvents, (held * this.#maxSize) / this.size) : this.#maxEvents;
  }
}
