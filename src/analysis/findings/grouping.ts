import type { EventKey } from '../../model/events.ts';
import { addTo } from '../../model/maps.ts';
import { formatInteger } from '../../view/quantities.ts';

export type Group<Item> = [Item, ...Item[]];

/** Items by a key of theirs, less those that have none. One finding for a group reads better than one for each. */
export function groupsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => string | undefined): Group<Item>[] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) addTo(groups, key, item);
  }
  return [...groups.values()] as Group<Item>[];
}

/** The items whose path passes a test, by file. */
export const byFile = <Item extends { path: string }>(
  items: readonly Item[],
  accepts: (path: string) => boolean,
): Group<Item>[] => groupsOf(items, ({ path }) => (accepts(path) ? path : undefined));

export const eventsOf = (items: readonly { event: EventKey }[]): EventKey[] => [
  ...new Set(items.map(({ event }) => event)),
];

/** Nothing, " twice" or " 3 times". */
export const howOften = (count: number): string =>
  count < 2 ? '' : count === 2 ? ' twice' : ` ${formatInteger(count)} times`;
