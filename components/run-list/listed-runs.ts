import type { ReactiveControllerHost } from 'lit';
import type { Run, Trace } from '../../src/model/trace.ts';
import { isRunSortKey, SortedRuns } from '../../src/view/run-order.ts';
import type { ViewState } from '../../src/view/view-state.ts';
import { Growing } from '../internal/growing.ts';
import type { Lens } from '../internal/lens.ts';
import { Memo } from '../internal/memo.ts';

/** The runs that are listed, in order and under the filter. The log's own order costs nothing as a trace grows. */
export class ListedRuns {
  isSearching = false;
  readonly #lensOn: (run: Run) => Lens;
  readonly #sorted: Growing<SortedRuns>;
  readonly #matching: Growing<{ runs: Run[]; grow(): boolean }>;
  readonly #news = new Memo<number>();
  #newsCount = 0;
  #runs: readonly Run[] = [];
  #isReversed = false;
  #lastFound = -1;

  constructor(host: ReactiveControllerHost, lensOn: (run: Run) => Lens) {
    this.#lensOn = lensOn;
    this.#sorted = new Growing(host);
    this.#matching = new Growing(host);
  }

  get count(): number {
    return this.#runs.length;
  }

  update({ runs, revision }: Trace, view: ViewState, sort = '', descending = false): void {
    const sorted = isRunSortKey(sort)
      ? this.#sorted.get([runs, sort, descending], revision, () => new SortedRuns(runs, sort, descending))
      : undefined;
    const ordered = sorted?.runs ?? runs;
    this.#isReversed = descending && sorted === undefined;
    // A search tells of its progress with a new view.
    const news = this.#news.get([view, revision], () => this.#newsCount++);
    const filtered = (): { runs: Run[]; grow(): boolean } => ({ runs: this.#filter(ordered), grow: () => false });
    this.#runs = view.filter ? this.#matching.get([runs, sorted, view.filter], news, filtered).runs : ordered;
  }

  at(index: number): Run | undefined {
    return this.#runs[this.#turned(index)];
  }

  indexOf(run: Run): number {
    if (this.#runs[this.#lastFound] !== run) this.#lastFound = this.#runs.indexOf(run);
    return this.#lastFound < 0 ? -1 : this.#turned(this.#lastFound);
  }

  /** From a run to the one at an index, with both. */
  between(run: Run, index: number): Run[] {
    const from = this.indexOf(run) < 0 ? index : this.indexOf(run);
    const step = Math.sign(index - from);
    return Array.from({ length: Math.abs(index - from) + 1 }, (_, offset) => this.at(from + step * offset) ?? run);
  }

  #turned(index: number): number {
    return this.#isReversed ? this.count - 1 - index : index;
  }

  #filter(runs: readonly Run[]): Run[] {
    this.isSearching = false;
    return runs.filter((run) => {
      const { found, isSearching } = this.#lensOn(run);
      this.isSearching ||= isSearching;
      return found?.length !== 0;
    });
  }
}
