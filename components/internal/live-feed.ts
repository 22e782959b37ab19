import { messageOf, TraceError } from '../../src/model/error.ts';
import { isMarker } from '../../src/read/markers.ts';
import { Retention } from '../../src/read/retention.ts';
import type { LiveSink } from '../../src/sources/source.ts';
import { pause } from './in-slices.ts';
import type { Load } from './load.ts';
import type { Pacer } from './pacer.ts';

/** Adds records that are pushed, or that a connection brings, to a load, and keeps its trace within the cap. */
export class LiveFeed {
  readonly #load: Load;
  readonly #pacer: Pacer;
  #retention: Retention;
  /** Pushed records wait here while the means to unpack one of them is fetched. */
  #unpacking: Promise<void> | undefined;
  /** A server is sending what it had already, which is read as a file is. */
  #isCatchingUp = false;
  #hasUnflushed = false;

  constructor(load: Load, pacer: Pacer) {
    this.#load = load;
    this.#pacer = pacer;
    this.#retention = new Retention(load.options.maxEvents);
  }

  get dropped(): number {
    return this.#retention.dropped;
  }

  push(records: readonly unknown[]): void {
    const load = this.#load;
    try {
      const reader = load.openReader();
      for (const record of records)
        this.#unpacking ??= reader.prepareFor(record)?.finally(() => (this.#unpacking = undefined));
      const busy = load.reading ?? this.#unpacking;
      if (busy !== undefined)
        return void busy.then(
          () => this.push(records),
          (error: unknown) => load.fail(error),
        );
      reader.goLive();
      if (load.trace === undefined && load.connection === undefined) load.error = undefined;
      for (const record of records) {
        if (typeof record === 'string' || record instanceof Uint8Array) this.#retention.size += record.length;
        this.#add(record);
      }
    } catch (error) {
      load.fail(error);
    }
  }

  sink(): LiveSink {
    const load = this.#load;
    return {
      connection: (connection, fault) => {
        load.connection = connection;
        if (connection.state === 'live' && !this.#isCatchingUp) load.activity = 'live';
        // One outage is one error, however many tries it takes.
        load.error = fault === undefined ? undefined : (load.error ?? new TraceError(fault));
        load.notify();
      },
      record: (record, size) => {
        this.#retention.size += size;
        const mark = isMarker(record) ? record.$traceglass : undefined;
        if (mark === 'start') this.#startOver();
        else if (mark === 'ready') this.#isCatchingUp = false;
        if (mark !== 'start' && mark !== 'ready' && mark !== 'end') this.#add(record);
        else this.#grown();
      },
      problem: (problem) => {
        load.openReader().report(problem);
        this.#grown();
      },
      received: (size) => void (load.progress.bytes += size),
      breathe: pause,
    };
  }

  async flush(): Promise<void> {
    const load = this.#load;
    // Flushing settles doubts early, which a file that is still loading can spare.
    if (load.reading !== undefined) return load.notify();
    // A timer that outlived the file has nothing to add, and would reopen runs that have ended.
    if (!this.#hasUnflushed) return;
    this.#hasUnflushed = false;
    const reader = load.openReader();
    await reader.prepare(false);
    if (reader !== load.reader) return;
    const { trace } = reader;
    if (this.#isCatchingUp && !this.#retention.isExceededBy(trace)) reader.commit();
    else if (this.#retention.isExceededBy(reader.flush())) {
      const { trim } = await import('../../src/lazy/live.ts');
      if (reader !== load.reader) return;
      reader.flush();
      trim(reader, this.#retention);
    }
    if (this.#isCatchingUp) {
      if (!load.loaded && trace.runs.length > 0) load.trace = trace;
      return load.notify();
    }
    if (load.connection?.state === 'live') load.activity = 'live';
    if (trace.runs.length > 0) return load.show(trace);
    load.trace = undefined;
    load.notify();
  }

  /** The input has ended, and its reader is about to be read to the end instead. */
  end(): void {
    this.#hasUnflushed = this.#isCatchingUp = false;
  }

  /** What is on show stays until its replacement has been read. */
  #startOver(): void {
    const load = this.#load;
    (load.reader = load.newReader()).goLive();
    this.#retention = new Retention(load.options.maxEvents);
    this.#isCatchingUp = load.opensOnLatest = true;
    if (!load.loaded) load.activity = 'loading';
  }

  /** A record that cannot be read costs only itself. */
  #add(record: unknown): void {
    const load = this.#load;
    const reader = load.openReader();
    try {
      reader.add(record);
    } catch (error) {
      if (load.trace === undefined && load.connection === undefined) load.fail(error);
      else reader.report({ message: messageOf(error), unreadable: 1 });
    }
    this.#grown();
  }

  #grown(): void {
    this.#hasUnflushed = true;
    this.#pacer.afterRecord(this.#load.connection === undefined);
  }
}
