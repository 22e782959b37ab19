/** What a list shows of a run that has not been loaded. */
export interface RunSummary {
  /** What `load` takes. */
  id: string;
  name: string;
  /** Epoch milliseconds. */
  start?: number;
  /** In milliseconds. */
  duration?: number;
  /** The store knows of an error in it. */
  hasError?: boolean;
  spans?: number;
}

export interface RunPage<Cursor = unknown> {
  /** The newest first. There may be none, and still be more to come. */
  runs: RunSummary[];
  /** Asks for the next page, as often as need be. Absent on the last. */
  next?: Cursor;
}

export interface SearchOptions<Cursor = unknown> {
  /** One of the store's `services`. */
  service?: string;
  /** The `next` of the page before. */
  cursor?: Cursor;
  signal?: AbortSignal;
}

export interface LoadRunOptions {
  /** The `start` of its summary, which saves some stores a search through all time. */
  start?: number;
  signal?: AbortSignal;
}

/** Somewhere that keeps more runs than a page could hold. */
export interface RunStore<Cursor = unknown> {
  /** Names the store in messages. It holds no credentials. */
  label?: string;
  /** For a store that searches one service at a time. The first is listed until the reader chooses another. */
  services?(options?: { signal?: AbortSignal }): Promise<string[]>;
  search(options?: SearchOptions<Cursor>): Promise<RunPage<Cursor>>;
  /** One run, as anything that `readTrace` takes. */
  load(id: string, options?: LoadRunOptions): Promise<unknown>;
}

export interface StoreOptions {
  /** Where the store's `api/` is. In a page it may be relative. */
  url: string;
  /** Makes every request, and so is where to add credentials. */
  fetch?: (url: string, init: { headers: Record<string, string>; signal: AbortSignal }) => Promise<Response>;
  /** How far back to list; 30 by default. */
  days?: number;
}

export interface JaegerOptions extends StoreOptions {
  /** The service to list first. */
  service?: string;
}

/** A built-in store as plain data, for a page that imports nothing. */
export type StoreDescription = ({ type: 'jaeger' } & JaegerOptions) | ({ type: 'langfuse' } & StoreOptions);
