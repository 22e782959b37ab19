import { TraceError } from '../../src/model/error.ts';
import type { Steps } from '../../src/model/steps.ts';
import { isTrace } from '../../src/read/is-trace.ts';
import type { InputReader } from '../../src/read/input-reader.ts';
import { checkInputSize, LimitError } from '../../src/read/limits.ts';
import type { Source, SourceSink } from '../../src/sources/source.ts';
import { DRAWING_SLICE, isSliceOver, nextSlice, SLICE, startSlice } from './in-slices.ts';
import { LiveFeed } from './live-feed.ts';
import { asTraceError, Load } from './load.ts';
import { guardMemory } from './memory-guard.ts';
import { afterNextPaint, Pacer } from './pacer.ts';
import { Preview } from './preview.ts';
import { amountOf } from './progress.ts';

/** Bytes or characters past which the first rows are worth showing before the rest. */
const LONG_INPUT = 250_000;
/** To hand over so much has taken the page a slice already. */
const HUGE_INPUT = 20_000_000;
/** In milliseconds. */
const SLOW = 300;

/** Reads one input into one trace, and tells its listeners how that is going. It has no DOM. */
export class TraceLoader extends Load {
  readonly #abort = new AbortController();
  /** Ends the source alone. */
  readonly #stop = new AbortController();
  readonly #pacer: Pacer = new Pacer(
    () => void this.#feed.flush().catch((error: unknown) => this.fail(error)),
    this.#abort.signal,
  );
  readonly #feed: LiveFeed = new LiveFeed(this, this.#pacer);
  #deferred: Source | undefined;
  #finishReading: (() => void) | undefined;
  #onDrawable: (() => void) | undefined;
  #preview: Preview | undefined;
  #hasSpans = false;
  #checkMemory = guardMemory();

  /** How many runs have gone from a live trace to keep it within its cap. */
  get dropped(): number {
    return this.#feed.dropped;
  }

  /** `stop` ended it. */
  get isStopped(): boolean {
    return this.#stop.signal.aborted;
  }

  /** Takes anything that `readTrace` takes. */
  setData(data: unknown): void {
    if (isTrace(data)) return this.show(data);
    // An empty list is how a page says that its records are yet to come.
    if (Array.isArray(data) && data.length === 0) return;
    const raw = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
    const size = typeof raw === 'string' || raw instanceof Uint8Array ? raw.length : undefined;
    if (raw instanceof Uint8Array) this.#checkMemory = guardMemory(raw.length);
    this.drawable = new Promise((resolve) => (this.#onDrawable = resolve));
    this.#read(async (reader, preview) => {
      checkInputSize(size ?? 0);
      preview.isWanted = size === undefined || size > LONG_INPUT;
      if (size !== undefined && size > HUGE_INPUT) await nextSlice();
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
    this.#feed.push(records);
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
      this.notify();
    }, SLOW);
    void this.#readAll(feed)
      .catch((error: unknown) => {
        // A preview is not the trace, and must not pass for it; and what is past a limit must not be held.
        if (this.reading !== undefined) this.trace = this.reader = undefined;
        this.fail(error);
      })
      .then(() => {
        clearTimeout(slowness);
        this.activity = 'idle';
        this.connection &&= { state: 'ended' };
        this.#stopWaiting();
        this.notify();
      });
    this.notify();
  }

  async #readAll(feed: (reader: InputReader, preview: Preview) => Promise<void>): Promise<void> {
    let reader = this.openReader();
    // Code is slow the first time that it runs, and a pause before the first rows would cost them a frame.
    startSlice(1.5 * SLICE);
    const breach = await feed(reader, (this.#preview = new Preview(reader))).then(
      () => undefined,
      (error: unknown) => this.#cutShort(error),
    );
    this.canStop = false;
    // A server may have started over in the meantime.
    reader = this.openReader();
    try {
      await reader.prepare(true, this.#perform);
      this.#feed.end();
      if (this.connection !== undefined) this.error = undefined;
      const trace = await this.#perform(reader.ending());
      // Drawing the whole is a task's worth by itself.
      if (this.isLong) await nextSlice();
      this.trace = trace;
    } catch (error) {
      throw breach ?? error;
    }
    if (breach === undefined || this.isStopped) this.loaded = true;
    else this.fail(breach);
  }

  /** What a source gave before it was stopped, or broke, is read to its end. Returns why there is no more. */
  #cutShort(cause: unknown): Error {
    this.#abort.signal.throwIfAborted();
    const { isStopped } = this;
    if (!isStopped && (!this.canStop || this.progress.bytes === 0 || cause instanceof LimitError)) throw cause;
    this.isPartial = true;
    this.reader?.cutShort(`This is only part of the log: loading stopped after ${amountOf(this.progress)}.`);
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
      if (this.reading === undefined || !isSliceOver()) continue;
      this.#checkMemory();
      if (this.trace === this.reader?.trace) this.reader?.commit();
      await nextSlice();
    }
  };

  async #showPreview(preview: Preview): Promise<void> {
    const trace = await preview.read((steps) => this.#perform(steps, true));
    if (trace === undefined) return;
    this.trace = trace;
    this.isLong = true;
    startSlice(DRAWING_SLICE);
    this.#onDrawable?.();
    this.notify();
    await afterNextPaint();
    startSlice();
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
        this.notify();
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
        this.notify();
        return this.#feed.sink();
      },
    };
  }
}
