export class OutOfStock extends Error {
  override name = 'OutOfStock';
  readonly missing: number;

  constructor(item: string, missing: number) {
    super(`${missing} more of ${item} than are on the shelf`);
    this.missing = missing;
  }
}

const shelf = new Map([
  ['tent', 2],
  ['stove', 3],
  ['lantern', 1],
]);

async function delay(milliseconds: number): Promise<void> {
  await new Promise(/* traceglass-ignore */ (done) => setTimeout(done, milliseconds));
}

/** Stands for a round trip to the warehouse. */
export async function reserve(item: string, quantity: number): Promise<number> {
  await delay(item.length);
  const left = (shelf.get(item) ?? 0) - quantity;
  if (left < 0) throw new OutOfStock(item, -left);
  shelf.set(item, left);
  return left;
}
