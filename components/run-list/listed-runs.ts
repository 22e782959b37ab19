import type { ReactiveControllerHost } from 'lit';
import { finish, type Steps } from '../../src/model/steps.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { isRunSortKey, SortedRuns, type RunSortKey } from '../../src/view/run-order.ts';
import type { ViewState } from '../../src/view/view-state.ts';
import { Growing } from '../internal/growing.ts';
import type { Lens } from '../internal/lens.ts';
import { Memo } from '../internal/memo.ts';
import { MatchingRuns } from './matching-runs.ts';

const MAX_SORTED_AT_ONCE = 2000;

/** The runs that are listed, in order and under the filter. The log's own order costs nothing as a trace grows. */
export class ListedRuns {
  isSearching = false;
  readonly #host: ReactiveControllerHost;
  readonly #lensOn: (run: Run) => Lens;
  readonly #sorted: Growing<Pick<SortedRuns, 'runs' | 'grow'>>;
  readonly #matching = new Memo<MatchingRuns>();
  #runs: readonly Run[] = [];
  #isReversed = false;
  #lastFound = -1;

  constructor(host: ReactiveControllerHost, lensOn: (run: Run) => Lens) {
    this.#host = host;
    this.#lensOn = lensOn;
    this.#sorted = new Growing(host);
  }

  /** Set while many runs are being sorted. */
  get sorting(): Promise<void> | undefined {
    return this.#sorted.building;
  }

  get count(): number {
    return this.#runs.length;
  }

  update({ runs, revision }: Trace, view: ViewState, sort = '', descending = false): void {
    const sorted = isRunSortKey(sort) ? this.#sort(runs, revision, sort, descending) : undefined;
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

  /** Many runs keep the order that they had until they have been sorted, in slices. */
  #sort(runs: Run[], revision: number, key: RunSortKey, descending: boolean): { runs: readonly Run[] } {
    const inputs = [runs, key, descending];
    const version = `${revision} ${runs.length}`;
    const steps = (): Steps<SortedRuns> => SortedRuns.of(runs, key, descending);
    return runs.length <= MAX_SORTED_AT_ONCE
      ? this.#sorted.get(inputs, version, () => finish(steps()))
      : this.#sorted.get(inputs, version, () => ({ runs, grow: () => false }), { steps });
  }

  #turned(index: number): number {
    return this.#isReversed ? this.count - 1 - index : index;
  }
}
