import type { EventKey } from '../../model/events.ts';
import { addTo } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import { finish, type Steps } from '../../model/steps.ts';
import { formatInteger } from '../../view/quantities.ts';

export type Group<Item> = [Item, ...Item[]];

/** Items by a key of theirs, less those that have none. One finding for a group reads better than one for each. */
export function* grouping<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string | undefined,
): Steps<Group<Item>[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) addTo(groups, key, item);
    if (isDue()) yield;
  }
  return [...groups.values()] as Group<Item>[];
}

export const groupsOf = <Item>(items: Iterable<Item>, keyOf: (item: Item) => string | undefined): Group<Item>[] =>
  finish(grouping(items, keyOf));

export function* filtering<Item>(items: readonly Item[], keeps: (item: Item) => boolean): Steps<Item[]> {
  const [kept = []] = yield* grouping(items, (item) => (keeps(item) ? '' : undefined));
  return kept;
}

/** The items whose path passes a test, by file. */
export const byFile = <Item extends { path: string }>(
  items: readonly Item[],
  accepts: (path: string) => boolean,
): Steps<Group<Item>[]> => grouping(items, ({ path }) => (accepts(path) ? path : undefined));

export const eventsOf = (items: readonly { event: EventKey }[]): EventKey[] => [
  ...new Set(items.map(({ event }) => event)),
];

/** Nothing, " twice" or " 3 times". */
export const howOften = (count: number): string =>
  count < 2 ? '' : count === 2 ? ' twice' : ` ${formatInteger(count)} times`;
