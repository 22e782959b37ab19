import type { Steps } from './steps.ts';

const ITEMS_A_STEP = 256;

/** Whether a loop should pause after the item at this index. */
export function endsStep(index: number): boolean {
  return index % ITEMS_A_STEP === ITEMS_A_STEP - 1;
}

/** Visits the items of a list from `start` on, pausing now and then. */
export function* eachInSteps<Item>(
  items: readonly Item[],
  visit: (item: Item, index: number) => unknown,
  start = 0,
): Steps {
  for (let index = start; index < items.length; index++) {
    visit(items[index] as Item, index);
    if (endsStep(index)) yield;
  }
}
