import { closeSync, openSync, readSync } from 'node:fs';
import { formatBytes } from '../../view/quantities.ts';
import { Extent } from './extent.ts';
import { progress } from './progress.ts';
import { isTerminal, STDIN, wouldBlock } from './standard-streams.ts';

export const STDIN_PATH = '-';

const CHUNK_SIZE = 1 << 20;
const SMALLEST_CHUNK = 1 << 16;
const START_LENGTH = 64;

/** What a file, a pipe or standard input holds. */
export interface Bytes {
  size: number;
  /** The first few, which tell what kind of file it is. */
  start: Uint8Array;
  /** From the start. The last reading frees whatever had to be held in memory. */
  chunks(isLast: boolean): Generator<Uint8Array, void>;
}

function withDescriptor<Result>(path: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, 'r');
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function* chunksOfFile(path: string, size: number): Generator<Uint8Array, void> {
  const descriptor = openSync(path, 'r');
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_SIZE, size || SMALLEST_CHUNK));
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** A regular file, which is open only while it is being read. */
export function bytesOfFile(path: string, size: number): Bytes {
  const start = new Uint8Array(START_LENGTH);
  const length = withDescriptor(path, (descriptor) => readSync(descriptor, start));
  return { size, start: start.subarray(0, length), chunks: () => chunksOfFile(path, size) };
}

/** Fills buffers whole, however little a pipe gives at a time. Returns false if only a stream can wait for the rest. */
function drain(descriptor: number, take: (chunk: Uint8Array) => void): boolean {
  for (let size = SMALLEST_CHUNK; ; size = CHUNK_SIZE) {
    const chunk = Buffer.allocUnsafe(size);
    let filled = 0;
    try {
      for (let length = -1; filled < size; filled += length)
        if ((length = readSync(descriptor, chunk, filled, size - filled, null)) === 0) return true;
    } catch (error) {
      // How a pipe ends on Windows.
      if ((error as NodeJS.ErrnoException).code === 'EOF') return true;
      if (descriptor === STDIN && wouldBlock(error)) return false;
      throw error;
    } finally {
      if (filled > 0) take(chunk.subarray(0, filled));
    }
  }
}

/** What can be read only once is taken in whole, outside the heap, so that too much is refused before any is parsed. */
export async function bytesOfStream(path: string): Promise<Bytes> {
  const held: Uint8Array[] = [];
  const extent = new Extent();
  const take = (chunk: Uint8Array): void => {
    held.push(chunk);
    extent.add(chunk);
    extent.check();
    // Nothing is drawn over what the user is typing.
    if (held.length > 1 && !isTyped) progress.update(() => `Receiving: ${formatBytes(extent.size)}`);
  };
  const isTyped = path === STDIN_PATH && isTerminal(STDIN);
  if (path !== STDIN_PATH) withDescriptor(path, (descriptor) => drain(descriptor, take));
  else if (isTyped || !drain(STDIN, take)) for await (const chunk of process.stdin) take(chunk as Uint8Array);
  return {
    size: extent.size,
    start: Buffer.concat(held.slice(0, START_LENGTH), Math.min(START_LENGTH, extent.size)),
    *chunks(isLast): Generator<Uint8Array, void> {
      if (!isLast) return yield* held;
      held.reverse();
      for (let chunk = held.pop(); chunk !== undefined; chunk = held.pop()) yield chunk;
    },
  };
}

let standardInput: Promise<Bytes> | undefined;

export function bytesOfStdin(): Promise<Bytes> {
  return (standardInput ??= bytesOfStream(STDIN_PATH));
}
