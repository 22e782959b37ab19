import type { ReactiveControllerHost } from 'lit';
import type { Run } from '../../src/model/trace.ts';
import type { Lens } from '../internal/lens.ts';
import { differ } from '../internal/memo.ts';

/** In milliseconds: how long going through the runs may hold the main thread, and the rest before it goes on. */
const SLICE = 6;
const REST = 12;

/** The runs that have matches for one filter, found in passes that go a slice at a time. */
export class MatchingRuns {
  /** Those of the last whole pass or, until there is one, those found so far. */
  runs: Run[] = [];
  isSearching = true;
  readonly #host: ReactiveControllerHost;
  readonly #lensOn: (run: Run) => Lens;
  #pass: { next: number; found: Run[]; isSearching: boolean } | undefined;
  #news: unknown[] | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: ReactiveControllerHost, lensOn: (run: Run) => Lens) {
    this.#host = host;
    this.#lensOn = lensOn;
  }

  /** `news` changes whenever another pass might find something else. */
  update(all: readonly Run[], news: unknown[]): void {
    if (this.#pass === undefined) {
      if (this.#news !== undefined && !differ(news, this.#news)) return;
      this.#pass = { next: 0, found: this.#news === undefined ? this.runs : [], isSearching: false };
      this.#news = news;
    }
    const pass = this.#pass;
    const deadline = performance.now() + SLICE;
    for (; pass.next < all.length && performance.now() < deadline; pass.next++) {
      const run = all[pass.next] as Run;
      const { found, isSearching } = this.#lensOn(run);
      pass.isSearching ||= isSearching;
      if (found?.length !== 0) pass.found.push(run);
    }
    // Sorting may have moved a run past the pass, which then meets it twice.
    if (pass.next >= all.length)
      [this.runs, this.isSearching, this.#pass] = [[...new Set(pass.found)], pass.isSearching, undefined];
    clearTimeout(this.#timer);
    if (this.#pass !== undefined || differ(news, this.#news ?? []))
      this.#timer = setTimeout(() => this.#host.requestUpdate(), REST);
  }
}
