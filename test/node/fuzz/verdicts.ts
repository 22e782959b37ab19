import { TraceError } from '../../../src/model/error.ts';
import type { Trace } from '../../../src/model/trace.ts';
import { assertLinksHold } from '../formats/invariants.ts';
import type { Log } from './mutations.ts';

/** A `TraceError` is an answer to bad input. Any other error is a crash. */
export function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof TraceError) return undefined;
    throw error;
  }
}

/** An export states its own links, and an excerpt has no records to link to, so only what a reader built is checked. */
export function assertSound(trace: Trace | undefined, { isExport }: Log): void {
  if (!isExport) trace?.runs.forEach(assertLinksHold);
}
