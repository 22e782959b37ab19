import { parseQuery, type Query } from '../../src/analysis/search/query.ts';
import { Search } from '../../src/analysis/search/search.ts';
import type { Run } from '../../src/model/trace.ts';
import type { TraceStore } from './store.ts';

/** In milliseconds: how long a search may hold the main thread, and how often its progress is drawn. */
const SLICE = 5;
const REDRAW = 100;
/** As a run grows its latest events are reviewed at once, and the rest, which rarely change, after this long. */
const FULL_REVIEW_AFTER = 1000;
const LATEST_EVENTS = 64;

/** The searches for one filter in the runs of one store. */
class Searches {
  readonly filter: string;
  readonly query: Query;
  readonly #store: TraceStore;
  readonly #byRun = new WeakMap<Run, { search: Search; growth: string }>();
  readonly #busy = new Set<Search>();
  readonly #grown = new Set<Search>();
  /** When the slice of the present task ends. It is set for as long as the next slice is scheduled. */
  #deadline: number | undefined;
  #drawnAt = -Infinity;
  #hasNews = false;

  constructor(store: TraceStore, filter: string) {
    this.#store = store;
    this.filter = filter;
    this.query = parseQuery(filter);
  }

  of(run: Run): Search {
    const growth = `${run.records.length} ${run.events.length} ${this.#store.loader.activity}`;
    const known = this.#byRun.get(run);
    if (known?.growth === growth) return known.search;
    const search = known?.search ?? new Search(run, this.query);
    this.#byRun.set(run, { search, growth });
    if (known !== undefined) {
      search.review(LATEST_EVENTS);
      if (this.#grown.size === 0) setTimeout(() => this.#reviewGrown(), FULL_REVIEW_AFTER);
      this.#grown.add(search);
    }
    // A small run has its answers before anything is drawn.
    const left = this.#openSlice() - performance.now();
    if (left <= 0 || !search.work(left)) this.#busy.add(search);
    return search;
  }

  #openSlice(): number {
    if (this.#deadline === undefined) setTimeout(() => this.#continue());
    return (this.#deadline ??= performance.now() + SLICE);
  }

  #reviewGrown(): void {
    for (const search of this.#grown) {
      search.review();
      this.#busy.add(search);
    }
    this.#grown.clear();
    this.#openSlice();
  }

  #continue(): void {
    this.#deadline = undefined;
    const store = this.#store;
    if (this.#busy.size === 0 || current.get(store) !== this) return;
    const deadline = this.#openSlice();
    const run = store.findRun(store.view.run);
    const onShow = run && this.#byRun.get(run)?.search;
    if (onShow && this.#busy.has(onShow)) this.#advance(onShow, deadline);
    for (const search of this.#busy) {
      if (performance.now() >= deadline) break;
      this.#advance(search, deadline);
    }
    if (!this.#hasNews || (this.#busy.size > 0 && performance.now() - this.#drawnAt < REDRAW)) return;
    this.#hasNews = false;
    this.#drawnAt = performance.now();
    store.update({});
  }

  #advance(search: Search, deadline: number): void {
    const { version, isDone } = search;
    if (search.work(deadline - performance.now())) this.#busy.delete(search);
    this.#hasNews ||= search.version !== version || search.isDone !== isDone;
    // The first match of a long search is worth a frame of its own.
    if (version === 0 && search.version > 0 && !search.isDone) this.#drawnAt = -Infinity;
  }
}

const current = new WeakMap<TraceStore, Searches>();

function searchesOf(store: TraceStore): Searches {
  const { filter = '' } = store.view;
  let searches = current.get(store);
  if (searches?.filter !== filter) current.set(store, (searches = new Searches(store, filter)));
  return searches;
}

/** The store's filter, parsed. */
export function queryOf(store: TraceStore): Query {
  return searchesOf(store).query;
}

/**
 * The search of a run for the store's filter, shared by every element that asks; undefined without a filter. It goes
 * on in the background, and the store tells its listeners as results arrive. Ask again at each update.
 */
export function searchOf(store: TraceStore, run: Run): Search | undefined {
  const searches = searchesOf(store);
  return searches.query.isEmpty ? undefined : searches.of(run);
}
