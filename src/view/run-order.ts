import { eachInSteps } from '../model/each-in-steps.ts';
import { sortInSteps } from '../model/sort-in-steps.ts';
import { finish, type Steps } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { attemptCount } from './run-facts.ts';
import { standingOf } from './standing.ts';

const STATUS_RANK = { error: 0, warning: 1, running: 2, incomplete: 3, success: 4 };

const SORT_VALUES = {
  started: (run: Run) => run.origin,
  name: (run: Run) => run.name,
  status: (run: Run) => STATUS_RANK[standingOf(run)],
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
  #entries: Entry[] = [];

  private constructor(runs: readonly Run[], key: RunSortKey, descending: boolean) {
    this.#source = runs;
    this.#key = key;
    this.#direction = descending ? -1 : 1;
  }

  static *of(runs: readonly Run[], key: RunSortKey, descending: boolean): Steps<SortedRuns> {
    const sorted = new SortedRuns(runs, key, descending);
    yield* sorted.#update();
    return sorted;
  }

  /** Sorts only if a run is out of place. Returns false, to be built anew in good time, if runs have gone or are too many. */
  grow(): boolean {
    const [source, entries] = [this.#source, this.#entries];
    if (entries.length > MAX_WATCHED || entries.some(({ run, place }) => source[place] !== run)) return false;
    if (source.length > 2 * MAX_WATCHED) return false;
    finish(this.#update());
    return true;
  }

  *#update(): Steps {
    const entries = this.#entries;
    yield* eachInSteps(this.#source.slice(entries.length), (run) => entries.push({ run, place: entries.length }));
    let isInOrder = true as boolean;
    yield* eachInSteps(entries, (entry, index) => {
      const { run } = entry;
      if (entry.size === run.records.length + run.events.length && entry.status === run.status) return;
      Object.assign(entry, {
        size: run.records.length + run.events.length,
        status: run.status,
        value: SORT_VALUES[this.#key](run),
      });
      const [before = entry, after = entry] = [entries[index - 1], entries[index + 1]];
      isInOrder &&= this.#compare(before, entry) <= 0 && this.#compare(entry, after) <= 0;
    });
    // The sort merges stretches that are already in order, so a few changes cost one pass.
    if (!isInOrder) this.#entries = yield* sortInSteps(entries, this.#compare);
    if (!isInOrder || this.runs.length < entries.length) this.runs = this.#entries.map(({ run }) => run);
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
