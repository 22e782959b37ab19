import type { Run } from '../model/trace.ts';
import { attemptCount } from './run-facts.ts';

const STATUS_RANK = { error: 0, running: 1, incomplete: 2, success: 3 };

const SORT_VALUES = {
  started: (run: Run) => run.origin,
  name: (run: Run) => run.name,
  status: (run: Run) => STATUS_RANK[run.status],
  attempts: attemptCount,
  duration: (run: Run) => run.duration,
  model: (run: Run) => run.model,
  tokens: (run: Run) => run.usage?.total,
} satisfies Record<string, (run: Run) => string | number | undefined>;

export type RunSortKey = keyof typeof SORT_VALUES;

export function isRunSortKey(key: string): key is RunSortKey {
  return Object.hasOwn(SORT_VALUES, key);
}

/** Looking at more runs than this costs too much for each event that arrives. */
const MAX_WATCHED = 5000;

interface Entry {
  run: Run;
  /** In the log. */
  place: number;
  value?: string | number;
  /** What the run had when its value was taken. */
  size?: number;
  status?: Run['status'];
}

/** Runs in order, kept up as a trace grows. Those that lack the value come last either way, and ties keep the log's order. */
export class SortedRuns {
  runs: readonly Run[] = [];
  readonly #source: readonly Run[];
  readonly #key: RunSortKey;
  readonly #direction: number;
  readonly #collator = new Intl.Collator(undefined, { numeric: true });
  readonly #entries: Entry[] = [];

  constructor(runs: readonly Run[], key: RunSortKey, descending: boolean) {
    this.#source = runs;
    this.#key = key;
    this.#direction = descending ? -1 : 1;
    this.grow();
  }

  /** Sorts only if a run is out of place. Returns false, to be built anew in good time, if runs have gone or are too many. */
  grow(): boolean {
    const [source, entries] = [this.#source, this.#entries];
    if (entries.length > MAX_WATCHED || entries.some(({ run, place }) => source[place] !== run)) return false;
    for (const run of source.slice(entries.length)) entries.push({ run, place: entries.length });
    let isInOrder = true;
    for (const [index, entry] of entries.entries()) {
      const { run } = entry;
      if (entry.size === run.records.length + run.events.length && entry.status === run.status) continue;
      Object.assign(entry, {
        size: run.records.length + run.events.length,
        status: run.status,
        value: SORT_VALUES[this.#key](run),
      });
      const [before = entry, after = entry] = [entries[index - 1], entries[index + 1]];
      isInOrder &&= this.#compare(before, entry) <= 0 && this.#compare(entry, after) <= 0;
    }
    // The sort merges stretches that are already in order, so a few changes cost one pass.
    if (!isInOrder) entries.sort(this.#compare);
    if (!isInOrder || this.runs.length < entries.length) this.runs = entries.map(({ run }) => run);
    return true;
  }

  readonly #compare = ({ value: left, place }: Entry, { value: right, place: other }: Entry): number => {
    const order =
      left === undefined || right === undefined
        ? Number(left === undefined) - Number(right === undefined)
        : this.#direction *
          (typeof left === 'string' ? this.#collator.compare(left, String(right)) : left - Number(right));
    return order || place - other;
  };
}
