import type { Run, Trace } from '../../../src/model/trace.ts';
import { pause } from '../../../src/sources/stores/pause.ts';
import type { RunStore } from '../../../src/sources/stores/store.ts';
import { differ } from '../memo.ts';
import type { TraceStore } from '../store.ts';
import { Listing, type Listener } from './listing.ts';
import { OpenedRuns } from './opened-runs.ts';

/** As many as the table of a comparison has columns. */
const MAX_COMPARED = 20;
/** In milliseconds. A run that is chosen this soon after another waits as long, since a key may be held down. */
const HASTE = 150;

export interface CatalogueOptions {
  store: RunStore;
  /** Where the view is, and where the trace goes. */
  shared: TraceStore;
  /** Makes a trace of one run with this id from what the store has sent. */
  read: (id: string, data: unknown) => Promise<Trace>;
  onError: (cause: unknown) => void;
}

/** Keeps a trace of just those runs of a store that the view names, beside a listing of the rest. */
export class Catalogue {
  listing: Listing;
  readonly opened: OpenedRuns;
  readonly label: string;
  readonly #options: CatalogueOptions;
  readonly #listener: Listener;
  readonly #unsubscribe: () => void;
  /** The elements that show a run, and the one that each is held to, if any. */
  readonly #needs = new Map<Element, string | undefined>();
  /** The reader has chosen a run. The one before it stays on show until that has come. */
  #choice: { id: string; before: string | undefined; show: (run: Run) => void } | undefined;
  #chosenAt = -Infinity;
  #delay = 0;
  #shown: Trace[] | undefined;
  #state: 'still' | 'queued' | 'stopped' = 'still';
  #hasNews = true;

  constructor(options: CatalogueOptions) {
    const changed = (): void => {
      this.#hasNews = true;
      this.#queue();
    };
    this.#options = options;
    this.#listener = { changed, failed: options.onError };
    this.label = options.store.label ?? 'the store';
    this.listing = new Listing(options.store, this.#listener, options.shared.view.service);
    this.opened = new OpenedRuns((id, signal) => this.#load(id, signal), this.#listener);
    this.#unsubscribe = options.shared.subscribe(() => this.#queue());
  }

  /** The id of the run that is selected, or is about to be. */
  get selected(): string | undefined {
    return this.#choice?.id ?? this.#options.shared.view.run;
  }

  /** No run is loaded for a list alone, until one is chosen. */
  need(element: Element, heldTo: string | undefined): void {
    if (this.#needs.has(element) && this.#needs.get(element) === heldTo) return;
    this.#needs.set(element, heldTo);
    this.#queue();
  }

  choose(id: string, show: (run: Run) => void): void {
    const now = performance.now();
    [this.#delay, this.#chosenAt] = [now - this.#chosenAt < HASTE ? HASTE : 0, now];
    this.#choice = { id, before: this.#options.shared.view.run, show };
    this.#listener.changed();
  }

  chooseService(service: string): void {
    this.#choice = undefined;
    this.#options.shared.update({ service, run: undefined, event: undefined, anchor: undefined, cursor: undefined });
  }

  refresh(): void {
    this.#list(undefined);
    this.opened.clear();
  }

  stop(): void {
    this.#state = 'stopped';
    this.#unsubscribe();
    this.listing.stop();
    this.opened.clear();
  }

  async #load(id: string, signal: AbortSignal): Promise<Trace> {
    const { store, read } = this.#options;
    if (id === this.#choice?.id && this.#delay > 0) await pause(this.#delay, signal);
    const data = await store.load(id, { start: this.listing.runs[this.listing.indexOf(id)]?.start, signal });
    signal.throwIfAborted();
    return read(id, data);
  }

  #list(services: string[] | undefined): void {
    const { store, shared } = this.#options;
    this.listing.stop();
    this.listing = new Listing(store, this.#listener, shared.view.service, services);
  }

  /** Elements ask while they draw, when nothing may change under them. */
  #queue(): void {
    if (this.#state !== 'still') return;
    this.#state = 'queued';
    queueMicrotask(() => {
      if (this.#state === 'stopped') return;
      this.#state = 'still';
      this.#sync();
    });
  }

  #sync(): void {
    const { shared } = this.#options;
    if (shared.view.service !== this.listing.asked) this.#list(this.listing.services);
    for (const element of this.#needs.keys()) if (!element.isConnected) this.#needs.delete(element);
    const needs = [...this.#needs.values()];
    const first = this.listing.runs[0]?.id;
    if (this.selected === undefined && first !== undefined && needs.includes(undefined)) shared.update({ run: first });
    const { run, compared = [] } = shared.view;
    if (run !== this.#choice?.before && run !== this.#choice?.id) this.#choice = undefined;
    const choice = this.#choice;
    const ids = new Set([...compared.slice(0, MAX_COMPARED), ...needs, run, choice?.id]);
    const wanted = [...ids].filter((id) => id !== undefined);
    this.opened.want(wanted);
    this.#publish(wanted.flatMap((id) => this.opened.get(id).trace ?? []));
    if (choice === undefined) return;
    const { trace, failure } = this.opened.get(choice.id);
    if (trace?.runs[0] !== undefined) {
      this.#choice = undefined;
      choice.show(trace.runs[0]);
    } else if (failure !== undefined && run !== choice.id) shared.select({ run: choice.id });
  }

  #publish(traces: Trace[]): void {
    const { shared } = this.#options;
    const { loader, view } = shared;
    if (this.#shown === undefined || differ(traces, this.#shown)) {
      this.#shown = traces;
      loader.trace = {
        format: traces[0]?.format ?? '',
        runs: traces.flatMap(({ runs }) => runs),
        diagnostics: traces.flatMap(({ diagnostics }) => diagnostics),
        wrappers: traces.flatMap(({ wrappers }) => wrappers),
        revision: (loader.trace?.revision ?? 0) + 1,
      };
      loader.loaded ||= traces.length > 0;
    } else if (!this.#hasNews) return;
    this.#hasNews = false;
    loader.activity = this.listing.isLoading || this.opened.isLoading ? 'loading' : 'idle';
    shared.use(loader, view);
    // A selection is cleared when its run leaves the trace, but this one is only being loaded again.
    if (shared.view.run !== view.run) shared.use(loader, view);
  }
}
