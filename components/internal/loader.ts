import { lazyFormats } from '../../src/formats/lazy.ts';
import { messageOf, TraceError } from '../../src/model/error.ts';
import type { Steps } from '../../src/model/steps.ts';
import type { Trace } from '../../src/model/trace.ts';
import { isTrace } from '../../src/read/is-trace.ts';
import type { Format } from '../../src/read/format.ts';
import { InputReader } from '../../src/read/input-reader.ts';
import { checkInputSize } from '../../src/read/limits.ts';
import { isMarker } from '../../src/read/markers.ts';
import { openingOf } from '../../src/read/opening.ts';
import { Retention } from '../../src/read/retention.ts';
import type { Connection, LiveSink, Source, SourceSink } from '../../src/sources/source.ts';
import { inSlices } from './in-slices.ts';
import { afterNextPaint, Pacer } from './pacer.ts';

export interface LoadOptions {
  format?: string;
  /** Tried before the built-in formats. */
  formats?: readonly Format[];
  /** Past this many, a live trace drops its oldest finished runs. */
  maxEvents?: number;
}

/** `deferred` waits to be scrolled near, and `live` is a connection that is open or being made again. */
export type Activity = 'idle' | 'deferred' | 'loading' | 'live';

/** Reads one input into one trace, and tells its listeners how that is going. It has no DOM. */
export class TraceLoader {
  trace: Trace | undefined;
  error: Error | undefined;
  activity: Activity = 'idle';
  /** Names the source in messages. */
  label = '';
  progress: { bytes: number; size?: number } = { bytes: 0 };
  /** The trace has been read to its end or, if it is live, has its first run. */
  loaded = false;
  /** Only for a live source. */
  connection: Connection | undefined;
  /** The source is `traceglass view --follow` or `serve`, where what matters is what is happening now. */
  opensOnLatest = false;
  /** Set while an input with an end is being read. */
  reading: Promise<void> | undefined;
  /** For data in hand: settles once there is something to draw, which takes moments. */
  drawable: Promise<void> | undefined;
  readonly listeners = new Set<() => void>();
  readonly #options: LoadOptions;
  readonly #abort = new AbortController();
  readonly #pacer = new Pacer(
    () => void this.#flush().catch((error: unknown) => this.#fail(error)),
    this.#abort.signal,
  );
  #reader: InputReader | undefined;
  #retention: Retention;
  #deferred: Source | undefined;
  /** Pushed records wait here while the means to unpack one of them is fetched. */
  #unpacking: Promise<void> | undefined;
  /** A server is sending what it had already, which is read as a file is. */
  #isCatchingUp = false;
  #finishReading: (() => void) | undefined;
  #hasUnflushed = false;

  constructor(options: LoadOptions = {}) {
    this.#options = options;
    this.#retention = new Retention(options.maxEvents);
  }

  /** How many runs have gone from a live trace to keep it within its cap. */
  get dropped(): number {
    return this.#retention.dropped;
  }

  /** Rises whenever runs have left the trace or been replaced. */
  get removals(): number {
    return this.#reader?.removals ?? 0;
  }

  /** Takes anything that `readTrace` takes. */
  setData(data: unknown): void {
    if (isTrace(data)) return this.#show(data);
    // An empty list is how a page says that its records are yet to come.
    if (Array.isArray(data) && data.length === 0) return;
    const opening = openingOf(data);
    const previewed = opening === undefined ? undefined : this.#preview(opening).catch(() => false);
    this.#read(async (reader) => {
      if (await previewed) await afterNextPaint();
      await reader.prepareFor(data);
      this.#abort.signal.throwIfAborted();
      await this.#perform(reader.adding(data));
    });
    this.drawable = previewed?.then((shown) => (shown ? undefined : this.reading)) ?? this.reading;
  }

  /** Reading starts with `wake`. A live source starts at once, since it would miss events. */
  setSource(source: Source): void {
    this.label = source.label;
    this.activity = 'deferred';
    this.#deferred = source;
    if (source.live) this.wake();
  }

  wake(): void {
    const source = this.#deferred;
    this.#deferred = undefined;
    if (source !== undefined) this.#read((reader) => source.read(this.#sinkFor(reader), this.#abort.signal));
  }

  push(records: readonly unknown[]): void {
    this.wake();
    try {
      const reader = this.#openReader();
      for (const record of records)
        this.#unpacking ??= reader.prepareFor(record)?.finally(() => (this.#unpacking = undefined));
      const busy = this.reading ?? this.#unpacking;
      if (busy !== undefined)
        return void busy.then(
          () => this.push(records),
          (error: unknown) => this.#fail(error),
        );
      reader.goLive();
      if (this.trace === undefined && this.connection === undefined) this.error = undefined;
      for (const record of records) {
        if (typeof record === 'string' || record instanceof Uint8Array) this.#retention.size += record.length;
        this.#add(record);
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  dispose(): void {
    this.#abort.abort();
    this.listeners.clear();
  }

  #read(feed: (reader: InputReader) => Promise<void>): void {
    this.activity = 'loading';
    this.reading = new Promise((resolve) => (this.#finishReading = resolve));
    const readAll = async (): Promise<void> => {
      await feed(this.#openReader());
      // A server may have started over in the meantime.
      const reader = this.#openReader();
      await reader.prepare(true, this.#perform);
      this.#abort.signal.throwIfAborted();
      this.#hasUnflushed = this.#isCatchingUp = false;
      if (this.connection !== undefined) this.error = undefined;
      this.trace = await this.#perform(reader.ending());
      this.loaded = true;
    };
    void readAll()
      .catch((error: unknown) => {
        // A preview is not the trace, and must not pass for it.
        if (this.drawable !== undefined) this.trace = undefined;
        this.#fail(error);
      })
      .then(() => {
        this.activity = 'idle';
        this.connection &&= { state: 'ended' };
        this.#stopWaiting();
        this.#notify();
      });
    this.#notify();
  }

  readonly #perform = <Result>(steps: Steps<Result>): Promise<Result> => inSlices(steps, this.#abort.signal);

  #stopWaiting(): void {
    this.reading = this.drawable = undefined;
    this.#finishReading?.();
  }

  #sinkFor(reader: InputReader): SourceSink {
    return {
      opened: (size) => {
        checkInputSize(size ?? 0);
        this.progress = { bytes: 0, size };
        this.#notify();
      },
      nextFile: async (name) => {
        await reader.prepare(true, this.#perform);
        await this.#perform(reader.startingFile(name));
      },
      chunk: async (bytes) => {
        await reader.prepareFor(bytes);
        await this.#perform(reader.writing(bytes));
        await reader.prepare(false, this.#perform);
        this.progress.bytes += bytes.length;
        this.#pacer.afterChunk();
        await this.#pacer.breathe();
      },
      goLive: () => {
        reader.goLive();
        this.connection = { state: 'connecting' };
        this.#stopWaiting();
        this.#notify();
        return this.#liveSink();
      },
    };
  }

  #liveSink(): LiveSink {
    return {
      connection: (connection, fault) => {
        this.connection = connection;
        if (connection.state === 'live' && !this.#isCatchingUp) this.activity = 'live';
        // One outage is one error, however many tries it takes.
        this.error = fault === undefined ? undefined : (this.error ?? new TraceError(fault));
        this.#notify();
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
        this.#openReader().report(problem);
        this.#grown();
      },
      received: (size) => void (this.progress.bytes += size),
      breathe: () => this.#pacer.breathe(),
    };
  }

  /** What is on show stays until its replacement has been read. */
  #startOver(): void {
    (this.#reader = this.#newReader()).goLive();
    this.#retention = new Retention(this.#options.maxEvents);
    this.#isCatchingUp = this.opensOnLatest = true;
    if (!this.loaded) this.activity = 'loading';
  }

  /** A record that cannot be read costs only itself. */
  #add(record: unknown): void {
    const reader = this.#openReader();
    try {
      reader.add(record);
    } catch (error) {
      if (this.trace === undefined && this.connection === undefined) this.#fail(error);
      else reader.report({ message: messageOf(error), unreadable: 1 });
    }
    this.#grown();
  }

  #grown(): void {
    this.#hasUnflushed = true;
    this.#pacer.afterRecord(this.connection === undefined);
  }

  /** Shows the start of a long input while the whole is read, as a download would. Any fault in it shows then. */
  async #preview(opening: unknown): Promise<boolean> {
    const reader = this.#newReader();
    reader.add(opening);
    await reader.prepare(false);
    const trace = reader.flush();
    // The first spans of a log are rarely the top of its tree.
    if (trace.runs.length === 0 || trace.runs[0]?.events[0]?.kind === 'span') return false;
    this.trace = { ...trace, diagnostics: [] };
    this.#notify();
    return true;
  }

  #newReader(): InputReader {
    const { format, formats = [] } = this.#options;
    return new InputReader([...formats, ...lazyFormats], format);
  }

  #openReader(): InputReader {
    if (this.#reader === undefined) {
      this.#reader = this.#newReader();
      if (this.trace !== undefined) this.#reader.adopt(this.trace);
    }
    return this.#reader;
  }

  async #flush(): Promise<void> {
    const reader = this.#openReader();
    // Flushing settles doubts early, which a file that is still loading can spare.
    if (this.reading !== undefined) {
      if (reader.trace.runs.length > 0) this.trace = reader.trace;
      return this.#notify();
    }
    // A timer that outlived the file has nothing to add, and would reopen runs that have ended.
    if (!this.#hasUnflushed) return;
    this.#hasUnflushed = false;
    await reader.prepare(false);
    if (reader !== this.#reader) return;
    const { trace } = reader;
    if (this.#isCatchingUp && !this.#retention.isExceededBy(trace)) reader.commit();
    else if (this.#retention.isExceededBy(reader.flush())) {
      const { trim } = await import('../../src/lazy/live.ts');
      if (reader !== this.#reader) return;
      reader.flush();
      trim(reader, this.#retention);
    }
    if (this.#isCatchingUp) {
      if (!this.loaded && trace.runs.length > 0) this.trace = trace;
      return this.#notify();
    }
    if (this.connection?.state === 'live') this.activity = 'live';
    if (trace.runs.length > 0) return this.#show(trace);
    this.trace = undefined;
    this.#notify();
  }

  #show(trace: Trace): void {
    this.trace = trace;
    this.loaded = true;
    this.#notify();
  }

  /** What was read before the failure stays on show. */
  #fail(cause: unknown): void {
    this.error = cause instanceof TraceError ? cause : new TraceError(messageOf(cause), { cause });
    this.#notify();
  }

  #notify(): void {
    for (const listener of [...this.listeners]) listener();
  }
}
