import { daysBetween, priceOf } from './prices.ts';
import { reserve } from './stock.ts';

export interface Receipt {
  number: number;
  cents: number;
  dueBack: Date;
}

let lastNumber = 1040;

/** Camping gear, hired from one day to another. */
export class Booking {
  readonly from: Date;
  readonly to: Date;
  readonly #items = new Map<string, number>();

  constructor(from: Date, to: Date) {
    this.from = from;
    this.to = to;
  }

  add(item: string, quantity = 1): void {
    this.#items.set(item, (this.#items.get(item) ?? 0) + quantity);
  }

  get cents(): number {
    const days = daysBetween(this.from, this.to);
    let total = 0;
    for (const [item, quantity] of this.#items) total += priceOf(item, quantity, days);
    return total;
  }

  async confirm(): Promise<Receipt> {
    const reservations: Promise<number>[] = [];
    for (const [item, quantity] of this.#items) reservations.push(reserve(item, quantity));
    await Promise.all(reservations);
    return { number: ++lastNumber, cents: this.cents, dueBack: this.to };
  }
}
