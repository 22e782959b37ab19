import { lazyFormats } from '../../src/formats/lazy.ts';
import { messageOf, TraceError } from '../../src/model/error.ts';
import type { Trace } from '../../src/model/trace.ts';
import type { Format } from '../../src/read/format.ts';
import { InputReader } from '../../src/read/input-reader.ts';
import type { Connection } from '../../src/sources/source.ts';
import type { Progress } from './progress.ts';

export interface LoadOptions {
  format?: string;
  /** Tried before the built-in formats. */
  formats?: readonly Format[];
  /** Past this many, a live trace drops its oldest finished runs. */
  maxEvents?: number;
}

/** `deferred` waits to be scrolled near, and `live` is a connection that is open or being made again. */
type Activity = 'idle' | 'deferred' | 'loading' | 'live';

export function asTraceError(cause: unknown): TraceError {
  return cause instanceof TraceError ? cause : new TraceError(messageOf(cause), { cause });
}

/** How the reading of one input stands, and the reader that does it. An input may turn out to be live, so both kinds share this. */
export class Load {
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
  reader: InputReader | undefined;
  readonly options: LoadOptions;

  constructor(options: LoadOptions = {}) {
    this.options = options;
  }

  /** Rises whenever runs have left the trace or been replaced. */
  get removals(): number {
    return this.reader?.removals ?? 0;
  }

  /** Set while data in hand is being read. */
  get readingInHand(): Promise<void> | undefined {
    return this.drawable && this.reading;
  }

  newReader(): InputReader {
    const { format, formats = [] } = this.options;
    return new InputReader([...formats, ...lazyFormats], format);
  }

  openReader(): InputReader {
    if (this.reader === undefined) {
      this.reader = this.newReader();
      if (this.trace !== undefined) this.reader.adopt(this.trace);
    }
    return this.reader;
  }

  show(trace: Trace): void {
    this.trace = trace;
    this.loaded = true;
    this.notify();
  }

  /** What was read before the failure stays on show. */
  fail(cause: unknown): void {
    this.error = asTraceError(cause);
    this.notify();
  }

  notify(): void {
    for (const listener of [...this.listeners]) listener();
  }
}
