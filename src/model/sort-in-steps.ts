import { isDue } from './pace.ts';
import type { Steps } from './steps.ts';

/** So many items are sorted natively, in about a millisecond. */
const BLOCK = 2048;

type Compare<Item> = (left: Item, right: Item) => number;

function* merged<Item>(left: Item[], right: Item[], compare: Compare<Item>): Steps<Item[]> {
  const items = new Array<Item>(left.length + right.length);
  for (let from = 0, to = 0; from + to < items.length;) {
    const takesRight =
      from === left.length || (to < right.length && compare(left[from] as Item, right[to] as Item) > 0);
    items[from + to] = (takesRight ? right[to++] : left[from++]) as Item;
    if (isDue()) yield;
  }
  return items;
}

/** A stable sort that can be paused. It returns the list that it was given if that is in order already. */
export function* sortInSteps<Item>(items: Item[], compare: Compare<Item>): Steps<Item[]> {
  let inOrder = 1;
  while (inOrder < items.length && compare(items[inOrder - 1] as Item, items[inOrder] as Item) <= 0)
    if (++inOrder % BLOCK === 0) yield;
  if (inOrder >= items.length) return items;
  if (items.length <= BLOCK) {
    if (items.length > BLOCK / 32) yield;
    return items.slice().sort(compare);
  }
  const half = items.length >> 1;
  const left = yield* sortInSteps(items.slice(0, half), compare);
  return yield* merged(left, yield* sortInSteps(items.slice(half), compare), compare);
}
