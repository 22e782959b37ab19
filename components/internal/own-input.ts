import type { Format } from '../../src/read/format.ts';
import { fileSource, filesIn } from '../../src/sources/file.ts';
import type { RunStore, StoreDescription } from '../../src/sources/stores/store.ts';
import { emit } from './events.ts';
import { InlineData } from './inline-data.ts';
import type { LoadOptions } from './load.ts';
import { TraceLoader } from './loader.ts';
import { differ } from './memo.ts';
import { keepSelection } from './selection-keeper.ts';
import { ownLoader, sharedLoader, stopSharing } from './shared-loaders.ts';
import { storeSource } from './store-source.ts';
import { TraceStore } from './store.ts';

/** How many pushed records are kept, at least, to be read again in another format. */
const KEPT_PUSHES = 50_000;

export interface InputHost extends HTMLElement {
  data: unknown;
  src: string | undefined;
  store: RunStore | StoreDescription | undefined;
  for: string | undefined;
  format: string | undefined;
  formats: readonly Format[] | null | undefined;
  run: string | undefined;
  maxEvents?: number | undefined;
  requestUpdate(): void;
}

/** Keeps a store loaded from an element's own `data`, `src`, `store` or inline script, and fires the events that tell of it. */
export class OwnInput {
  readonly store = new TraceStore();
  /** The element has an input, and so follows no other. */
  exists = false;
  readonly #host: InputHost;
  readonly #inline: InlineData;
  #inlineText: string | undefined;
  #inlineIsStale = true;
  /** What the store was last loaded from. */
  #inputs: unknown[] = [];
  #readers: unknown[] = [];
  /** Kept so that they can be read again in another format. */
  #pushed: unknown[] = [];
  #url: string | undefined;
  /** Files that the reader chose in place of the page's input. */
  #chosen: readonly File[] | undefined;
  #appliedRun: string | undefined;
  #told: { loaded?: boolean; error?: Error; state?: 'open' | 'closed' } = {};

  constructor(host: InputHost) {
    this.#host = host;
    this.#inline = new InlineData(host, () => {
      this.#inlineIsStale = true;
      host.requestUpdate();
    });
    this.store.subscribe(keepSelection(this.store));
    this.store.subscribe(() => this.#tell());
  }

  connect(): void {
    this.#inline.connect();
    this.#inlineIsStale = true;
    this.store.use(this.store.loader, this.store.view);
  }

  /** Whatever is under way is dropped, and starts again if the element comes back. */
  disconnect(): void {
    this.#inline.disconnect();
    if (this.store.loader.activity !== 'idle') {
      // The input is still the same one, and so keeps what was pushed after it.
      this.#readers = [];
      this.store.use(new TraceLoader(), {});
    }
    this.store.release(false);
  }

  /** Returns true if the input has changed. */
  sync(): boolean {
    const host = this.#host;
    if (this.#inlineIsStale) this.#inlineText = this.#inline.read();
    this.#inlineIsStale = false;
    const data = host.data ?? (host.src || host.store ? undefined : this.#inlineText);
    const src = (data === undefined && host.src) || undefined;
    const runs = ((data ?? src) === undefined && host.store) || undefined;
    const inputs = [data, src, runs, host.for || undefined];
    // A framework makes a new list of the same formats on every render.
    const readers = [host.format || undefined, host.maxEvents, ...(host.formats ?? [])];
    const isNewInput = differ(inputs, this.#inputs);
    const changed = isNewInput || differ(readers, this.#readers);
    const run = host.run || undefined;
    [this.#inputs, this.#readers] = [inputs, readers];
    if (changed) {
      this.exists = (data ?? src ?? runs) !== undefined;
      this.#url = src;
      this.#chosen = undefined;
      this.#use(src ? sharedLoader(src, this.#options) : runs ? this.#storeLoader(runs) : this.#loaderOf(data), run);
      const pushed = this.#pushed.splice(0);
      if (!isNewInput && pushed.length > 0) this.push(pushed);
    } else if (run !== this.#appliedRun && run !== this.store.view.run) this.store.select({ run });
    this.#appliedRun = run;
    return changed;
  }

  push(records: readonly unknown[]): void {
    const { loader, view } = this.store;
    // What is pushed into one element must not show in others that happen to have the same URL.
    if (this.#url !== undefined && loader.listeners.size > 1) {
      this.store.use(ownLoader(this.#url, this.#options), view);
    } else stopSharing(loader);
    this.exists = true;
    for (const record of records) this.#pushed.push(record);
    if (this.#pushed.length > 2 * KEPT_PUSHES) this.#pushed = this.#pushed.slice(-KEPT_PUSHES);
    this.store.loader.push(records);
  }

  /** Shows files that the reader chose, until the page gives the element another input. */
  showInstead(files: readonly File[]): void {
    this.exists = true;
    this.#url = undefined;
    this.#chosen = files;
    this.#pushed = [];
    this.#use(this.#loaderOf(files), undefined);
    this.#host.requestUpdate();
  }

  reload(): void {
    if (this.#chosen !== undefined) return this.showInstead(this.#chosen);
    stopSharing(this.store.loader);
    this.#inputs = [];
    this.#host.requestUpdate();
  }

  get #options(): LoadOptions {
    const { format, formats, maxEvents } = this.#host;
    return { format: format || undefined, formats: formats ?? undefined, maxEvents };
  }

  #loaderOf(data: unknown): TraceLoader {
    const loader = new TraceLoader(this.#options);
    const files = filesIn(data);
    if (files !== undefined) loader.setSource(fileSource(files));
    else if (data !== undefined) loader.setData(data);
    loader.wake();
    return loader;
  }

  #storeLoader(runs: RunStore | StoreDescription): TraceLoader {
    const loader = new TraceLoader();
    loader.setSource(
      storeSource(runs, { host: this.#host, shared: this.store, loaderOf: (data) => this.#loaderOf(data) }),
    );
    return loader;
  }

  #use(loader: TraceLoader, run: string | undefined): void {
    this.#told = {};
    this.store.use(loader, { run });
  }

  /** A listener may set properties, so it must not run in the middle of an update. */
  #tell(): void {
    const { trace, loaded, error, connection } = this.store.loader;
    const state =
      connection && (connection.state === 'connecting' ? undefined : connection.state === 'live' ? 'open' : 'closed');
    const told = this.#told;
    this.#told = { loaded: loaded || told.loaded, error, state };
    if (loaded && !told.loaded && trace !== undefined) queueMicrotask(() => emit(this.#host, 'trace-load', { trace }));
    if (error !== undefined && error !== told.error) queueMicrotask(() => emit(this.#host, 'trace-error', { error }));
    if (state !== undefined && state !== told.state)
      queueMicrotask(() => emit(this.#host, state === 'open' ? 'trace-open' : 'trace-close', null));
  }
}
