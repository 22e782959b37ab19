import type { Steps } from '../../src/model/steps.ts';
import type { Run } from '../../src/model/trace.ts';
import type { Masker } from '../../src/redact/masker.ts';
import { MAX_AT_ONCE } from '../../src/view/batches.ts';
import type { Census } from '../../src/view/census.ts';
import { sharedCensus } from '../../src/view/run-census.ts';
import { inSlices, nextSlice } from './in-slices.ts';

const MASKED_AT_ONCE = 256;

const underWay = new WeakMap<Run, Promise<void>>();

function* goThrough(run: Run, census: Census, masker: Masker | undefined): Steps {
  yield* census.catchUp();
  while (masker?.readAhead(run, MASKED_AT_ONCE)) yield;
}

/**
 * Before any row of a run is drawn, the whole must be counted, and searched for the secret files that the masks hide.
 * This does that in slices, once for all views. It returns undefined if what is left can be done as they draw.
 */
export function readAhead(run: Run, isLoading: boolean, masker: Masker | undefined): Promise<void> | undefined {
  const census = sharedCensus(run, isLoading);
  if (run.events.length <= MAX_AT_ONCE || Math.max(census.backlog, masker?.readAhead(run, 0) ?? 0) <= MAX_AT_ONCE)
    return undefined;
  const read = async (): Promise<void> => {
    await inSlices(goThrough(run, census, masker));
    // Drawing gets a task of its own, unless a reader would use the gap to get ahead again.
    if (!isLoading) await nextSlice();
    underWay.delete(run);
  };
  if (!underWay.has(run)) underWay.set(run, read());
  return underWay.get(run);
}
