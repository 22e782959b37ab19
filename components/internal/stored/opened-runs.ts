import { messageOf } from '../../../src/model/error.ts';
import type { Trace } from '../../../src/model/trace.ts';
import type { Listener } from './listing.ts';

/** What is kept besides the runs on show. */
const MAX_KEPT_RUNS = 20;
const MAX_KEPT_EVENTS = 200_000;

interface Entry {
  abort: AbortController;
  /** It has one run, whose id is the entry's. */
  trace?: Trace;
  failure?: string;
}

/** Loads the runs that are wanted, gives up on those that no longer are, and keeps the latest few. */
export class OpenedRuns {
  readonly #load: (id: string, signal: AbortSignal) => Promise<Trace>;
  readonly #listener: Listener;
  /** The one that was last wanted comes last. */
  readonly #entries = new Map<string, Entry>();

  constructor(load: (id: string, signal: AbortSignal) => Promise<Trace>, listener: Listener) {
    this.#load = load;
    this.#listener = listener;
  }

  get isLoading(): boolean {
    return [...this.#entries.values()].some(({ trace, failure }) => (trace ?? failure) === undefined);
  }

  get failures(): [id: string, failure: string][] {
    return [...this.#entries].flatMap(([id, { failure }]) => (failure === undefined ? [] : [[id, failure]]));
  }

  get(id: string): Pick<Entry, 'trace' | 'failure'> {
    return this.#entries.get(id) ?? {};
  }

  want(ids: readonly string[]): void {
    let [runs, events] = [0, 0];
    for (const [id, { trace }] of [...this.#entries].reverse()) {
      if (ids.includes(id)) continue;
      events += trace?.runs[0]?.events.length ?? 0;
      if (trace === undefined || ++runs > MAX_KEPT_RUNS || events > MAX_KEPT_EVENTS) this.forget(id);
    }
    for (const id of ids) {
      const entry = this.#entries.get(id) ?? this.#open(id);
      this.#entries.delete(id);
      this.#entries.set(id, entry);
    }
  }

  /** If it is still wanted, it is loaded anew. */
  forget(id: string): void {
    this.#entries.get(id)?.abort.abort();
    this.#entries.delete(id);
    this.#listener.changed();
  }

  clear(): void {
    for (const id of this.#entries.keys()) this.forget(id);
  }

  #open(id: string): Entry {
    const entry: Entry = { abort: new AbortController() };
    const { signal } = entry.abort;
    void this.#load(id, signal)
      .then(
        (trace) => void (entry.trace = trace),
        (cause: unknown) => {
          entry.failure = messageOf(cause);
          if (!signal.aborted) this.#listener.failed(cause);
        },
      )
      .then(() => this.#listener.changed());
    this.#listener.changed();
    return entry;
  }
}
