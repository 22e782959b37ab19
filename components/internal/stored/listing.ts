import { messageOf } from '../../../src/model/error.ts';
import type { RunStore, RunSummary } from '../../../src/sources/stores/store.ts';

export interface Listener {
  changed(): void;
  failed(cause: unknown): void;
}

/** The runs of one service, as far as they have been asked for. */
export class Listing {
  readonly runs: RunSummary[] = [];
  /** Undefined for a store that has no such thing, and until they are known. */
  services: string[] | undefined;
  isLoading = false;
  isComplete = false;
  failure: string | undefined;
  /** The service that the reader chose, if any. */
  readonly asked: string | undefined;
  readonly #store: RunStore;
  readonly #listener: Listener;
  readonly #abort = new AbortController();
  readonly #places = new Map<string, number>();
  #cursor: unknown;

  constructor(store: RunStore, listener: Listener, asked: string | undefined, services?: string[]) {
    this.#store = store;
    this.#listener = listener;
    this.asked = asked;
    this.services = services;
    this.more();
  }

  get service(): string | undefined {
    return this.services && (this.asked ?? this.services[0]);
  }

  indexOf(id: string | undefined): number {
    return this.#places.get(id ?? '') ?? -1;
  }

  /** Also tries again after a failure. */
  more(): void {
    if (this.isLoading || this.isComplete) return;
    const { signal } = this.#abort;
    [this.isLoading, this.failure] = [true, undefined];
    this.#listener.changed();
    void this.#nextPage(signal)
      .catch((cause: unknown) => {
        if (signal.aborted) return;
        this.failure = messageOf(cause);
        this.#listener.failed(cause);
      })
      .then(() => {
        this.isLoading = false;
        this.#listener.changed();
      });
  }

  stop(): void {
    this.#abort.abort();
  }

  async #nextPage(signal: AbortSignal): Promise<void> {
    this.services ??= await this.#store.services?.({ signal });
    const { service, runs } = this;
    this.isComplete = this.services !== undefined && service === undefined;
    for (const before = runs.length; runs.length === before && !this.isComplete;) {
      signal.throwIfAborted();
      const page = await this.#store.search({ service, cursor: this.#cursor, signal });
      for (const run of page.runs) if (!this.#places.has(run.id)) this.#places.set(run.id, runs.push(run) - 1);
      this.#cursor = page.next ?? undefined;
      this.isComplete = this.#cursor === undefined;
    }
  }
}
