import type { ReactiveControllerHost } from 'lit';
import type { Run, Trace } from '../../src/model/trace.ts';
import { isRunSortKey, SortedRuns } from '../../src/view/run-order.ts';
import type { ViewState } from '../../src/view/view-state.ts';
import { Growing } from '../internal/growing.ts';
import type { Lens } from '../internal/lens.ts';
import { Memo } from '../internal/memo.ts';
import { MatchingRuns } from './matching-runs.ts';

/** The runs that are listed, in order and under the filter. The log's own order costs nothing as a trace grows. */
export class ListedRuns {
  isSearching = false;
  readonly #host: ReactiveControllerHost;
  readonly #lensOn: (run: Run) => Lens;
  readonly #sorted: Growing<SortedRuns>;
  readonly #matching = new Memo<MatchingRuns>();
  #runs: readonly Run[] = [];
  #isReversed = false;
  #lastFound = -1;

  constructor(host: ReactiveControllerHost, lensOn: (run: Run) => Lens) {
    this.#host = host;
    this.#lensOn = lensOn;
    this.#sorted = new Growing(host);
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
    const matching = view.filter
      ? this.#matching.get([runs, sort, descending, view.filter], () => new MatchingRuns(this.#host, this.#lensOn))
      : undefined;
    // A search tells of its progress with a new view.
    matching?.update(ordered, [view, revision, ordered]);
    this.isSearching = matching?.isSearching ?? false;
    this.#runs = matching?.runs ?? ordered;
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
}
