import { TraceError } from '../../model/error.ts';
import type { StoreOptions } from './store.ts';

export const DAY = 86_400_000;
/** The clocks of traced machines may be ahead of the reader's. */
const SKEW = DAY / 24;

/** Gives the time to list, up to the moment of asking, in epoch milliseconds. */
export function periodOf({ days = 30 }: StoreOptions): () => [from: number, to: number] {
  if (!(days > 0)) throw new TraceError('The number of days to list must be above 0.');
  return () => [Math.max(1, Math.floor(Date.now() - days * DAY)), Date.now() + SKEW];
}
