import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { eventAt } from '../../src/view/labels.ts';
import type { ViewState } from '../../src/view/view-state.ts';
import type { TraceStore } from './store.ts';
import { viewIn, withView } from './url-fragment.ts';

/** In milliseconds. Browsers refuse a page that rewrites its URL more than a few times a second. */
const WRITE_DELAY = 350;

/** Keeps a store's view in the URL's fragment, and follows the fragment when the page opens and when it changes. */
export class UrlState implements ReactiveController {
  readonly #host: HTMLElement & ReactiveControllerHost;
  readonly #storeOf: () => TraceStore | undefined;
  #store: TraceStore | undefined;
  #unsubscribe: (() => void) | undefined;
  /** What the URL asks for, until the trace has it. Meanwhile the URL is left alone. */
  #wanted: ViewState | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `storeOf` gives undefined for as long as the URL is none of the element's business. */
  constructor(host: HTMLElement & ReactiveControllerHost, storeOf: () => TraceStore | undefined) {
    this.#host = host;
    this.#storeOf = storeOf;
    host.addController(this);
    // The reader's own choice outranks a link to something that a live trace has yet to bring.
    host.addEventListener('trace-select', () => {
      this.#wanted = undefined;
      this.#onChange();
    });
  }

  hostUpdate(): void {
    const store = this.#host.isConnected ? this.#storeOf() : undefined;
    if (store !== this.#store) this.#attach(store);
    this.#onChange();
  }

  hostDisconnected(): void {
    this.#attach(undefined);
  }

  #attach(store: TraceStore | undefined): void {
    this.#unsubscribe?.();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#store = store;
    this.#unsubscribe = store?.subscribe(() => this.#host.requestUpdate());
    if (store === undefined) return removeEventListener('hashchange', this.#onHashChange);
    addEventListener('hashchange', this.#onHashChange);
    // At the start, what the URL leaves unsaid stays as the element's attributes have it.
    this.#wanted = Object.fromEntries(Object.entries(viewIn(location.hash)).filter(([, value]) => value !== undefined));
  }

  readonly #onHashChange = ({ newURL }: HashChangeEvent): void => {
    const { hash } = new URL(newURL || location.href);
    // A link to a heading of the page says nothing of the trace.
    if (hash !== '' && !hash.includes('=')) return;
    this.#wanted = viewIn(hash);
    // The page's own listener may be about to give the element another trace.
    setTimeout(() => this.#host.requestUpdate());
  };

  #onChange(): void {
    const store = this.#store;
    if (store === undefined) return;
    if (this.#wanted !== undefined) this.#restore(store, this.#wanted);
    this.#timer ??= setTimeout(() => this.#write(store), WRITE_DELAY);
  }

  #restore(store: TraceStore, wanted: ViewState): void {
    // A store fetches whatever the view names.
    if (store.stored) {
      this.#wanted = undefined;
      return store.update(wanted);
    }
    const { trace, loaded, activity } = store.loader;
    if (trace === undefined || !loaded) return;
    const { run: id, event, anchor, cursor, ...rest } = wanted;
    const run = store.findRun('run' in wanted ? id : store.view.run);
    const known = (key: number | undefined): number | undefined => run && eventAt(run, key)?.key;
    const isAwaited = activity !== 'idle' && (run === undefined || known(event) !== event);
    this.#wanted = isAwaited ? { run: id, event, anchor, cursor } : undefined;
    const namesPlace = ['run', 'event', 'cursor'].some((name) => name in wanted);
    const place = run &&
      namesPlace &&
      !isAwaited && { run: run.id, event: known(event), anchor: known(anchor), cursor };
    if (place || Object.keys(rest).length > 0) store.update({ ...rest, ...place });
  }

  #write(store: TraceStore): void {
    this.#timer = undefined;
    const hash = withView(location.hash, store.view);
    if (this.#wanted !== undefined || hash === location.hash) return;
    try {
      history.replaceState(history.state, '', Object.assign(new URL(location.href), { hash }));
    } catch {
      // A sandboxed frame has no URL of its own to keep.
    }
  }
}
