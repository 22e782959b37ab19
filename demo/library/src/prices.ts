const DAY = 24 * 60 * 60 * 1000;

const centsPerDay = new Map([
  ['tent', 1800],
  ['stove', 450],
  ['lantern', 300],
]);

export function daysBetween(from: Date, to: Date): number {
  return Math.ceil((to.getTime() - from.getTime()) / DAY);
}

/** Each day after the third costs half. */
function chargedDays(days: number): number {
  return days <= 3 ? days : 3 + (days - 3) / 2;
}

export function priceOf(item: string, quantity: number, days: number): number {
  return (centsPerDay.get(item) ?? 0) * quantity * chargedDays(days);
}
