import type { TraceStore } from './store.ts';

/** Keeps an element's `view` in step with the view state, where links and other elements may change it. */
export class SharedTab {
  readonly #host: { view: string | undefined };
  #shared: string | undefined;

  constructor(host: { view: string | undefined }) {
    this.#host = host;
  }

  follow({ view: { view } }: TraceStore): void {
    if (view !== this.#shared && view !== undefined) this.#host.view = view;
    this.#shared = view;
  }

  share(store: TraceStore): void {
    if (store.view.view !== this.#host.view) store.update({ view: (this.#shared = this.#host.view) });
  }
}
