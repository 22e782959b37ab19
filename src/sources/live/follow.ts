import { TraceError } from '../../model/error.ts';
import type { LiveSink } from '../source.ts';
import type { Ending } from './ending.ts';
import { HttpStream } from './http.ts';
import { Intake } from './intake.ts';
import { readSocket } from './socket.ts';

/** In milliseconds. A connection that lasted, or brought something new, starts the waits afresh. */
const FIRST_WAIT = 500;
const LONGEST_WAIT = 30_000;
const LASTING = 5000;
const SECOND = 1000;

/** Doubles with each failure. The jitter keeps many pages from coming back at the same moment. */
export function backoff(failures: number, random = Math.random()): number {
  return Math.min(LONGEST_WAIT, FIRST_WAIT * 2 ** failures) * (1 - random / 4);
}

function sleep(time: number, signal: AbortSignal): Promise<void> {
  return new Promise((resume) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resume();
    };
    const timer = setTimeout(wake, time);
    signal.addEventListener('abort', wake);
  });
}

async function countDown(wait: number, { fault }: Ending, sink: LiveSink, signal: AbortSignal): Promise<void> {
  const until = performance.now() + wait;
  for (let left = wait; left > 0 && !signal.aborted; left = until - performance.now()) {
    sink.connection({ state: 'reconnecting', seconds: Math.ceil(left / SECOND) }, fault);
    await sleep(Math.ceil(left % SECOND) || SECOND, signal);
  }
  signal.throwIfAborted();
  sink.connection({ state: 'reconnecting', seconds: 0 }, fault);
}

/** Reads a WebSocket or, given its first response, a stream over HTTP, and connects again until it has ended for good. */
export async function follow(url: string, sink: LiveSink, signal: AbortSignal, response?: Response): Promise<void> {
  const intake = new Intake(sink);
  const http = response && new HttpStream(url, response);
  for (let failures = 0; ; failures++) {
    signal.throwIfAborted();
    const ending = await (http?.read(intake, signal) ?? readSocket(url, intake, signal));
    const isOver = !ending.retry || intake.hasEnded;
    intake.closed(isOver && !signal.aborted);
    if (isOver && !intake.hasEnded && ending.fault !== undefined) throw new TraceError(ending.fault);
    if (isOver) return;
    const { openedAt, hasNews } = intake;
    if (openedAt !== undefined && (hasNews || performance.now() - openedAt > LASTING)) failures = 0;
    intake.openedAt = undefined;
    // A server's own wait replaces the first of ours.
    const wait = Math.max(ending.wait ?? 0, failures === 0 && ending.wait !== undefined ? 0 : backoff(failures));
    await countDown(wait, ending, sink, signal);
  }
}
