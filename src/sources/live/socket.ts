import { LOST, UNREACHABLE, type Ending } from './ending.ts';
import type { Intake } from './intake.ts';

/** A normal closure, and one that gives no code. */
const FINISHED = [1000, 1005];
const POLICY_VIOLATION = 1008;
const FIRST_APPLICATION_CODE = 4000;

function endingOf({ code, reason }: CloseEvent): Ending {
  if (FINISHED.includes(code)) return { retry: false };
  if (code !== POLICY_VIOLATION && code < FIRST_APPLICATION_CODE) return LOST;
  return { fault: `The server closed the connection: ${reason || `code ${code}`}.`, retry: false };
}

/** Each frame is one record, an array of records, or lines of them. Nothing is sent. */
export function readSocket(url: string, intake: Intake, signal: AbortSignal): Promise<Ending> {
  return new Promise((resolve) => {
    const socket = new WebSocket(url);
    let opened = false;
    // Closing a socket that is still connecting writes to the console, so that one closes when it opens.
    const stop = (): void => void (opened && socket.close());
    socket.binaryType = 'arraybuffer';
    socket.onopen = (): void => {
      opened = true;
      if (signal.aborted) socket.close();
      else intake.opened();
    };
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>): void => {
      if (!signal.aborted) intake.frame(typeof data === 'string' ? data : new Uint8Array(data));
    };
    socket.onclose = (event): void => {
      signal.removeEventListener('abort', stop);
      resolve(opened ? endingOf(event) : UNREACHABLE);
    };
    signal.addEventListener('abort', stop);
  });
}
