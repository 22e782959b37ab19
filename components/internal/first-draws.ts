import { nextTask, SLICE } from './in-slices.ts';

let began: number | undefined;

/**
 * An element's first drawing is by far its slowest, and a viewer has a dozen elements. Once the drawing in this task has
 * taken a slice, this returns a promise for the next task.
 */
export function turnToDraw(): Promise<void> | undefined {
  if (began === undefined) void nextTask().then(() => (began = undefined));
  return performance.now() - (began ??= performance.now()) > SLICE ? nextTask() : undefined;
}
