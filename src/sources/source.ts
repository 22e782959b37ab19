import type { Problem } from '../read/problem.ts';

export interface Connection {
  state: 'connecting' | 'live' | 'reconnecting' | 'ended';
  /** While reconnecting: until the next try, or 0 during it. */
  seconds?: number;
}

/** Where a live source delivers its records, each once. */
export interface LiveSink {
  /** `fault` says why a connection is being made again. */
  connection(connection: Connection, fault?: string): void;
  /** `size` is about how many characters it took. */
  record(record: unknown, size: number): void;
  problem(problem: Problem): void;
  /** So many characters have come, replays included. */
  received(size: number): void;
  /** A source that can wait does so after each chunk, so that the page can paint. */
  breathe(): Promise<void> | undefined;
}

/** Where a source delivers what it reads. */
export interface SourceSink {
  /** The source has answered, and says how many bytes are to come if it knows. */
  opened(size?: number): void;
  /** What follows is another file of the same trace. */
  nextFile(name: string): Promise<void>;
  /** The next bytes of a stream, cut anywhere. The source waits for the promise before it reads on. */
  chunk(bytes: Uint8Array): Promise<void>;
  /** The source has no end in sight, and delivers to the returned sink instead. */
  goLive(): LiveSink;
}

export interface Source {
  /** Names the place in messages. It holds no credentials. */
  label: string;
  /** Is known to be live before it is opened, and so must not wait to be scrolled to. */
  live: boolean;
  /** What it has delivered when its signal is aborted is the start of a log, and worth showing. */
  canStop?: boolean;
  /** Resolves when there is no more. */
  read(sink: SourceSink, signal: AbortSignal): Promise<void>;
}

/** Larger chunks are handed over in pieces, so that the page can paint between them. */
const PIECE_SIZE = 1 << 20;

export async function pump(
  stream: ReadableStream<Uint8Array>,
  sink: Pick<SourceSink, 'chunk'>,
  signal: AbortSignal,
): Promise<void> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      for (let start = 0; start < next.value.length; start += PIECE_SIZE) {
        signal.throwIfAborted();
        await sink.chunk(next.value.subarray(start, start + PIECE_SIZE));
      }
    }
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
