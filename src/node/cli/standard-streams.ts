// Node's stream objects take longer to load than a small log takes to read, so descriptors are used where they can be.
import { fstatSync, writeSync } from 'node:fs';

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

const ignore = (): void => undefined;

export function isTerminal(descriptor: number): boolean {
  return fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(descriptor);
}

/** A write that fails is reported to its caller. Unheard, the event would also end the process with a stack trace. */
export function quiet<Stream extends NodeJS.WriteStream>(stream: Stream): Stream {
  return stream.off('error', ignore).on('error', ignore);
}

/** Another program has made the descriptor non-blocking, and it is not ready. */
export function wouldBlock(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'EAGAIN';
}

/** Writes as much as the descriptor takes without the event loop, and returns the rest. */
function writeAtOnce(descriptor: number, text: string): Uint8Array {
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(descriptor, rest));
  } catch (error) {
    if (!wouldBlock(error)) throw error;
  }
  return rest;
}

export async function writeToStdout(chunks: Iterable<string>): Promise<void> {
  // A Windows console takes UTF-16, which only the stream writes.
  const needsStream = process.platform === 'win32' && isTerminal(STDOUT);
  for (const chunk of chunks) {
    const rest = needsStream ? chunk : writeAtOnce(STDOUT, chunk);
    if (rest.length === 0) continue;
    await new Promise<void>((resolve, reject) => {
      quiet(process.stdout).write(rest, (error) => (error ? reject(error) : resolve()));
    });
  }
}

/** Names the descriptor that stands for the user's standard error, in a process whose own is kept for crash reports. */
export const MESSAGES_VARIABLE = 'TRACEGLASS_MESSAGES_FD';

export const MESSAGES = Number(process.env[MESSAGES_VARIABLE] ?? STDERR);

/** Writes for the user, and not as a result. There is nowhere to report that this failed. */
export function writeMessage(text: string): void {
  try {
    const rest = MESSAGES === STDERR ? text : writeAtOnce(MESSAGES, text);
    if (rest.length > 0) quiet(process.stderr).write(rest);
  } catch {
    return;
  }
}
