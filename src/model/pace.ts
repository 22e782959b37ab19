const ITEMS_PER_STEP = 64;
let left = ITEMS_PER_STEP;

/**
 * Whether to yield after this item. All loops share the count, so that many short ones pause as often as one long one.
 * A hot loop that yields is best indexed: there, `for...of` allocates an object for each item.
 */
export function isDue(): boolean {
  if (--left > 0) return false;
  left = ITEMS_PER_STEP;
  return true;
}
