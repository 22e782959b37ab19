import { Booking, type Receipt } from './booking.ts';

async function hire(items: Record<string, number>, from: string, to: string): Promise<Receipt> {
  const booking = new Booking(new Date(from), new Date(to));
  for (const [item, quantity] of Object.entries(items)) booking.add(item, quantity);
  return await booking.confirm();
}

/** Two parties want the same gear, and there is one lantern. */
export async function weekend(): Promise<(Receipt | string)[]> {
  const first = await hire({ tent: 1, stove: 2, lantern: 1 }, '2026-06-05', '2026-06-10');
  try {
    return [first, await hire({ tent: 1, lantern: 2 }, '2026-06-06', '2026-06-08')];
  } catch (error) {
    return [first, String(error)];
  }
}
