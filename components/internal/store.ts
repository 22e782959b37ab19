import type { EventKey } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import type { ViewState } from '../../src/view/view-state.ts';
import { TraceLoader } from './loader.ts';
import { stopSharing } from './shared-loaders.ts';
import type { Stored } from './stored/index.ts';

/** One trace and the selection in it, shared by the elements that show it. Several stores may share one loader. */
export class TraceStore {
  loader = new TraceLoader();
  view: ViewState = {};
  /** Set where the trace holds only the open runs of a `RunStore`. */
  stored: Stored | undefined;
  readonly #listeners = new Set<() => void>();
  #lastFound: Run | undefined;

  /** The trace is a preview, or the start of a log that is still being read. A store's runs come whole. */
  get isIncomplete(): boolean {
    return this.loader.activity === 'loading' && this.stored === undefined;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  use(loader: TraceLoader, view: ViewState): void {
    if (loader !== this.loader) {
      this.release(true);
      this.stored = undefined;
    }
    this.loader = loader;
    this.view = view;
    this.#lastFound = undefined;
    loader.listeners.add(this.#notify);
    this.#notify();
  }

  /** The last store to let go of a loader stops it. A finished one is kept, unless `forGood`, in case of a return. */
  release(forGood: boolean): void {
    const { loader } = this;
    loader.listeners.delete(this.#notify);
    if (loader.listeners.size > 0) return;
    stopSharing(loader);
    if (forGood) loader.dispose();
  }

  /** The run with an id or name, or the first. */
  findRun(wanted: string | undefined): Run | undefined {
    const runs = this.loader.trace?.runs ?? [];
    if (wanted === undefined) return runs[0];
    if (this.#lastFound?.id !== wanted)
      this.#lastFound = runs.find(({ id }) => id === wanted) ?? runs.find(({ name }) => name === wanted);
    return this.#lastFound;
  }

  select(view: Pick<ViewState, 'run' | 'event'>): void {
    const staysInRun = this.findRun(view.run) === this.findRun(this.view.run);
    this.update({
      run: view.run,
      event: view.event,
      anchor: undefined,
      cursor: staysInRun ? this.view.cursor : undefined,
    });
  }

  update(changes: ViewState): void {
    this.view = { ...this.view, ...changes };
    this.#notify();
  }

  foldsOf(run: string): readonly EventKey[] | undefined {
    return this.view.folded?.run === run ? this.view.folded.events : undefined;
  }

  setFolds(run: string, events: readonly EventKey[]): void {
    this.update({ folded: { run, events } });
  }

  readonly #notify = (): void => {
    for (const listener of [...this.#listeners]) listener();
  };
}
