import { isDue } from './pace.ts';
import type { Steps } from './steps.ts';

/** Visits the items of a list from `start` on, pausing now and then. */
export function* eachInSteps<Item>(
  items: readonly Item[],
  visit: (item: Item, index: number) => unknown,
  start = 0,
): Steps {
  for (let index = start; index < items.length; index++) {
    visit(items[index] as Item, index);
    if (isDue()) yield;
  }
}
