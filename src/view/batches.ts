import { eachInSteps } from '../model/each-in-steps.ts';
import type { Steps } from '../model/steps.ts';

/** A run with no more events than this is laid out in a few milliseconds, and so at once. */
export const MAX_AT_ONCE = 5000;

/** How many items are gone through between two pauses. */
export const BATCH = 2048;

/** Visits the numbers from `from` up to `to`, with a pause after each batch. */
export function* countUp(from: number, to: number, visit: (index: number) => unknown): Steps {
  for (let start = from; start < to; start += BATCH) {
    if (start > from) yield;
    visitBatch(start, Math.min(to, start + BATCH), visit);
  }
}

/** An engine optimises a loop in a plain function sooner than one in a generator. */
function visitBatch(from: number, to: number, visit: (index: number) => unknown): void {
  for (let index = from; index < to; index++) visit(index);
}

export function kept<Item, Kept extends Item>(
  items: readonly Item[],
  test: (item: Item) => item is Kept,
): Steps<Kept[]>;
export function kept<Item>(items: readonly Item[], test: (item: Item) => unknown): Steps<Item[]>;
export function* kept<Item>(items: readonly Item[], test: (item: Item) => unknown): Steps<Item[]> {
  const passed: Item[] = [];
  yield* eachInSteps(items, (item) => test(item) && passed.push(item));
  return passed;
}
