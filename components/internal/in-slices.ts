// All long work in a page shares one clock, so that pieces of it which meet in a task do not add up.
import type { Steps } from '../../src/model/steps.ts';

/** How long work may hold the main thread, in milliseconds. It leaves room for a collection within a 50 ms task. */
export const SLICE = 12;
/** One element is drawn in it, and those inside that take turns. */
export const DRAWING_SLICE = SLICE / 4;
/** A slice that ended so long before was that of another task. */
const LONG_AGO = 100;

let sliceEnd = 0;

export function startSlice(length = SLICE): void {
  sliceEnd = performance.now() + length;
}

export function isSliceOver(): boolean {
  return performance.now() >= sliceEnd;
}

/** Unlike a timer, a message is neither delayed by 4 ms nor throttled in a background tab. */
export function nextSlice(length?: number): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => {
      port1.close();
      resume(startSlice(length));
    };
    port2.postMessage(undefined);
  });
}

/** What to wait for, if the slice is over. */
export function pause(): Promise<void> | undefined {
  return isSliceOver() ? nextSlice() : undefined;
}

/** The same for drawing, which must not lose a frame to work that has long been done, and can outlast a slice. */
export function turnToDraw(): Promise<void> | undefined {
  if (performance.now() > sliceEnd + LONG_AGO) startSlice();
  return isSliceOver() ? nextSlice(DRAWING_SLICE) : undefined;
}

/** Does long work a slice at a time, so that the page goes on painting and taking input. */
export async function inSlices<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  for (startSlice(); ;) {
    const step = steps.next();
    if (step.done === true) return step.value;
    if (!isSliceOver()) continue;
    await nextSlice();
    signal?.throwIfAborted();
  }
}
