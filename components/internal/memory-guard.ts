import { LimitError } from '../../src/read/limits.ts';

/** The rest is left for drawing, searching and the page itself. */
const SHARE = 0.7;
/** In bytes. A load that has taken less is not what filled the tab. */
const SMALL = 100e6;

const heap = (): { usedJSHeapSize: number; jsHeapSizeLimit: number } | undefined =>
  (performance as { memory?: ReturnType<typeof heap> }).memory;

/**
 * Returns a check that throws when a load is about to exhaust the tab's memory, which a log of very small records can do
 * within the limit on size. Only Chromium tells. `outside` bytes are counted as used, yet are not on the heap.
 */
export function guardMemory(outside = 0): () => void {
  let least = Infinity;
  return () => {
    const { usedJSHeapSize = 0, jsHeapSizeLimit = Infinity } = heap() ?? {};
    least = Math.min(least, usedJSHeapSize);
    if (usedJSHeapSize > Math.max(least + SMALL, outside + SHARE * jsHeapSizeLimit))
      throw new LimitError('The log needs more memory than this browser gives a tab. Split it into smaller files.');
  };
}
