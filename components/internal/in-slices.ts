import type { Steps } from '../../src/model/steps.ts';

/** How long work may hold the main thread, in milliseconds. It leaves room for a collection within a 50 ms task. */
export const SLICE = 12;

/** Unlike a timer, a message is neither delayed by 4 ms nor throttled in a background tab. */
export function nextTask(): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (): void => resume(port1.close());
    port2.postMessage(undefined);
  });
}

/** Does long work a slice at a time, so that the page goes on painting and taking input. */
export async function inSlices<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  for (let due = performance.now() + SLICE; ;) {
    const step = steps.next();
    if (step.done === true) return step.value;
    if (performance.now() < due) continue;
    await nextTask();
    signal?.throwIfAborted();
    due = performance.now() + SLICE;
  }
}
