/** A copy in which part 2 comes before part 10, on every machine. */
export function inNameOrder<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  const padded = (name: string): string => `${name.replace(/\d+/g, (digits) => digits.padStart(20, '0'))}\0${name}`;
  return items
    .map((item) => ({ item, key: padded(nameOf(item)) }))
    .sort((left, right) => (left.key < right.key ? -1 : 1))
    .map(({ item }) => item);
}
