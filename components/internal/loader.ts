import { lazyFormats } from '../../src/formats/lazy.ts';
import { messageOf, TraceError } from '../../src/model/error.ts';
import type { Steps } from '../../src/model/steps.ts';
import type { Trace } from '../../src/model/trace.ts';
import { isTrace } from '../../src/read/is-trace.ts';
import type { Format } from '../../src/read/format.ts';
import { InputReader } from '../../src/read/input-reader.ts';
import { checkInputSize, LimitError } from '../../src/read/limits.ts';
import { isMarker } from '../../src/read/markers.ts';
import { Retention } from '../../src/read/retention.ts';
import type { Connection, LiveSink, Source, SourceSink } from '../../src/sources/source.ts';
import { nextTask, SLICE } from './in-slices.ts';
import { guardMemory } from './memory-guard.ts';
import { afterNextPaint, Pacer } from './pacer.ts';
import { Preview } from './preview.ts';
import { amountOf, type Progress } from './progress.ts';

export interface LoadOptions {
  format?: string;
  /** Tried before the built-in formats. */
  formats?: readonly Format[];
  /** Past this many, a live trace drops its oldest finished runs. */
  maxEvents?: number;
}

/** `deferred` waits to be scrolled near, and `live` is a connection that is open or being made again. */
export type Activity = 'idle' | 'deferred' | 'loading' | 'live';

/** Bytes or characters past which the first rows are worth showing before the rest. */
const LONG_INPUT = 250_000;
/** In milliseconds. */
const SLOW = 300;

function asTraceError(cause: unknown): TraceError {
  return cause instanceof TraceError ? cause : new TraceError(messageOf(cause), { cause });
}

/** Reads one input into one trace, and tells its listeners how that is going. It has no DOM. */
export class TraceLoader {
  trace: Trace | undefined;
  error: Error | undefined;
  activity: Activity = 'idle';
  /** Names the source in messages. */
  label = '';
  progress: Progress = { bytes: 0 };
  /** Loading has taken long enough to be worth some words. */
  isSlow = false;
  /** A download or a file is being read, which `stop` would end. */
  canStop = false;
  /** The input was long enough to have a preview. */
  isLong = false;
  /** Its source was stopped, or broke, before the end. */
  isPartial = false;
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
  /** Ends the source alone. */
  readonly #stop = new AbortController();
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
  #onDrawable: (() => void) | undefined;
  #preview: Preview | undefined;
  #hasSpans = false;
  #checkMemory = guardMemory();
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

  /** Set while data in hand is being read. */
  get readingInHand(): Promise<void> | undefined {
    return this.drawable && this.reading;
  }

  /** Takes anything that `readTrace` takes. */
  setData(data: unknown): void {
    if (isTrace(data)) return this.#show(data);
    // An empty list is how a page says that its records are yet to come.
    if (Array.isArray(data) && data.length === 0) return;
    const raw = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
    const size = typeof raw === 'string' || raw instanceof Uint8Array ? raw.length : undefined;
    if (raw instanceof Uint8Array) this.#checkMemory = guardMemory(raw.length);
    this.drawable = new Promise((resolve) => (this.#onDrawable = resolve));
    this.#read(async (reader, preview) => {
      checkInputSize(size ?? 0);
      preview.isWanted = size === undefined || size > LONG_INPUT;
      await reader.prepareFor(raw);
      await this.#perform(raw instanceof Uint8Array ? reader.writing(raw) : reader.adding(raw));
    });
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
    if (source === undefined) return;
    this.canStop = source.canStop === true;
    this.#read((reader) => source.read(this.#sinkFor(reader), this.#stop.signal));
  }

  /** Ends a download or a file where it is, and keeps what has been read. */
  stop(): void {
    if (this.canStop) this.#stop.abort();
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
    this.#stop.abort();
    this.listeners.clear();
  }

  #read(feed: (reader: InputReader, preview: Preview) => Promise<void>): void {
    this.activity = 'loading';
    this.reading = new Promise((resolve) => (this.#finishReading = resolve));
    const slowness = setTimeout(() => {
      this.isSlow = this.reading !== undefined;
      if (this.#preview !== undefined) this.#preview.isWanted = true;
      this.#notify();
    }, SLOW);
    void this.#readAll(feed)
      .catch((error: unknown) => {
        // A preview is not the trace, and must not pass for it; and what is past a limit must not be held.
        if (this.reading !== undefined) this.trace = this.#reader = undefined;
        this.#fail(error);
      })
      .then(() => {
        clearTimeout(slowness);
        this.activity = 'idle';
        this.connection &&= { state: 'ended' };
        this.#stopWaiting();
        this.#notify();
      });
    this.#notify();
  }

  async #readAll(feed: (reader: InputReader, preview: Preview) => Promise<void>): Promise<void> {
    let reader = this.#openReader();
    // Code is slow the first time that it runs, and a pause before the first rows would cost them a frame.
    this.#pacer.startSlice(SLICE / 2);
    const breach = await feed(reader, (this.#preview = new Preview(reader))).then(
      () => undefined,
      (error: unknown) => this.#cutShort(error),
    );
    this.canStop = false;
    // A server may have started over in the meantime.
    reader = this.#openReader();
    try {
      await reader.prepare(true, this.#perform);
      this.#hasUnflushed = this.#isCatchingUp = false;
      if (this.connection !== undefined) this.error = undefined;
      const trace = await this.#perform(reader.ending());
      // Drawing the whole is a task's worth by itself.
      if (this.isLong) await nextTask();
      this.trace = trace;
    } catch (error) {
      throw breach ?? error;
    }
    if (breach === undefined || this.#stop.signal.aborted) this.loaded = true;
    else this.#fail(breach);
  }

  /** What a source gave before it was stopped, or broke, is read to its end. Returns why there is no more. */
  #cutShort(cause: unknown): Error {
    this.#abort.signal.throwIfAborted();
    const isStopped = this.#stop.signal.aborted;
    if (!isStopped && (!this.canStop || this.progress.bytes === 0 || cause instanceof LimitError)) throw cause;
    this.isPartial = true;
    this.#reader?.cutShort(`This is only part of the log: loading stopped after ${amountOf(this.progress)}.`);
    return isStopped ? new TraceError('Loading was stopped before there was anything to show.') : asTraceError(cause);
  }

  /** Does the reader's work in slices, and shows the first rows as soon as it has come across them. */
  readonly #perform = async <Result>(steps: Steps<Result>, isPreview = false): Promise<Result> => {
    for (;;) {
      this.#abort.signal.throwIfAborted();
      const step = steps.next();
      if (!isPreview && this.#preview?.isDue) await this.#showPreview(this.#preview);
      if (step.done === true) return step.value;
      // A live trace is flushed from a timer, which must not find its reader in the middle of something.
      if (this.reading === undefined || !this.#pacer.isOutOfBreath) continue;
      this.#checkMemory();
      if (this.trace === this.#reader?.trace) this.#reader?.commit();
      await this.#pacer.breathe();
    }
  };

  async #showPreview(preview: Preview): Promise<void> {
    const trace = await preview.read((steps) => this.#perform(steps, true));
    if (trace === undefined) return;
    this.trace = trace;
    this.isLong = true;
    this.#onDrawable?.();
    this.#notify();
    await afterNextPaint();
    this.#pacer.startSlice();
  }

  /** A download is shown as it grows, up to its first spans, which have their places only once all have come. */
  #showGrowth({ trace }: InputReader): void {
    const { runs } = trace;
    this.#hasSpans ||= runs.at(-1)?.events[0]?.kind === 'span';
    if (this.#hasSpans) {
      if (this.trace === trace)
        this.trace = { ...trace, runs: runs.filter(({ events }) => events[0]?.kind !== 'span') };
    } else if ((runs[0]?.events.length ?? 0) >= (this.#preview?.length || 1)) {
      this.trace = trace;
      this.#preview = undefined;
    }
  }

  #stopWaiting(): void {
    this.reading = this.drawable = this.#preview = undefined;
    this.canStop = this.isSlow = false;
    this.#onDrawable?.();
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
        this.#showGrowth(reader);
      },
      chunk: async (bytes) => {
        const { progress } = this;
        progress.bytes += bytes.length;
        if (this.#preview !== undefined) this.#preview.isWanted ||= (progress.size ?? progress.bytes) > LONG_INPUT;
        await reader.prepareFor(bytes);
        await this.#perform(reader.writing(bytes));
        await reader.prepare(false, this.#perform);
        this.#showGrowth(reader);
        this.#pacer.afterChunk();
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
    // Flushing settles doubts early, which a file that is still loading can spare.
    if (this.reading !== undefined) return this.#notify();
    // A timer that outlived the file has nothing to add, and would reopen runs that have ended.
    if (!this.#hasUnflushed) return;
    this.#hasUnflushed = false;
    const reader = this.#openReader();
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
    this.error = asTraceError(cause);
    this.#notify();
  }

  #notify(): void {
    for (const listener of [...this.listeners]) listener();
  }
}
