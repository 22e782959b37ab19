export const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  1e300,
  2n ** 64n,
  '',
  'text',
  [],
  [null],
  {},
  { toString: 1, valueOf: 1 },
];

/** Every place in a value that holds another value. */
export function slotsOf(root: object) {
  const holders = [root as Record<string, unknown>];
  const slots: [holder: Record<string, unknown>, key: string][] = [];
  for (const holder of holders) {
    for (const [key, value] of Object.entries(holder)) {
      slots.push([holder, key]);
      if (typeof value === 'object' && value !== null) holders.push(value as Record<string, unknown>);
    }
  }
  return slots;
}
