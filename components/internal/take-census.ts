import type { Run } from '../../src/model/trace.ts';
import { MAX_GROWTH } from '../../src/view/arrivals.ts';
import { sharedCensus } from '../../src/view/run-census.ts';
import { inSlices, nextTask } from './in-slices.ts';

const underWay = new WeakMap<object, Promise<void>>();

/** Counts a long run in slices, once for all its views. Undefined if what is left can be counted as they draw. */
export function takeCensus(run: Run | undefined, isLoading: boolean): Promise<void> | undefined {
  const census = run && sharedCensus(run, isLoading);
  if (census === undefined || census.backlog <= MAX_GROWTH) return undefined;
  const count = async (): Promise<void> => {
    await inSlices(census.catchUp());
    await nextTask();
    underWay.delete(census);
  };
  if (!underWay.has(census)) underWay.set(census, count());
  return underWay.get(census);
}
