import { isList } from '../../json/values.ts';
import { commonItems, gapOf, gapsBetween } from './common-items.ts';
import { Fingerprints, isContainer, type Member } from './fingerprints.ts';
import type { Tolerance } from './volatile.ts';

/** A place where two values differ. The side that has nothing there is undefined. */
export interface PathChange {
  /** From the top. An index is that in the new list, or in the old one for an item that was removed. */
  keys: (string | number)[];
  before: unknown;
  after: unknown;
  tolerance: Tolerance;
}

interface Place extends Omit<PathChange, 'keys'> {
  key?: string | number;
  parent?: Place;
}

/** `items[2].name`, or `headers["content-type"]`. */
export function pathOf(keys: PathChange['keys']): string {
  const steps = keys.map((key) => (/^[A-Za-z_$][\w$]*$/.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`));
  return steps.join('').replace(/^\./, '');
}

function keysOf(place: Place): PathChange['keys'] {
  const keys = [];
  for (let step: Place | undefined = place; step?.key !== undefined; step = step.parent) keys.push(step.key);
  return keys.reverse();
}

type MemberPair = [before: Member | undefined, after: Member | undefined];

function pairByName(before: Member[], after: Member[]): MemberPair[] {
  const pairs = new Map(before.map((member): [Member[3], MemberPair] => [member[3], [member, undefined]]));
  for (const member of after) pairs.set(member[3], [pairs.get(member[3])?.[0], member]);
  return [...pairs.values()];
}

/** An item that was put in does not make changes of all that follow it. */
function pairInOrder(before: Member[], after: Member[], prints: Fingerprints): MemberPair[] {
  const printsOf = (members: Member[]): number[] => members.map(([, value, own]) => prints.of(value, own));
  const pairs: MemberPair[] = [];
  for (const [gap] of gapsBetween(commonItems(printsOf(before), printsOf(after)), gapOf(before, after)))
    for (let left = gap.before, right = gap.after; left < gap.beforeEnd || right < gap.afterEnd; left++, right++)
      pairs.push([left < gap.beforeEnd ? before[left] : undefined, right < gap.afterEnd ? after[right] : undefined]);
  return pairs;
}

/** The deepest places at which two values differ, in the order in which they are written. The order of keys is ignored. */
export function* changedPaths(
  before: unknown,
  after: unknown,
  tolerance: Tolerance,
  prints = new Fingerprints(),
): Generator<PathChange> {
  const pending: Place[] = [{ before, after, tolerance }];
  const entered = new Set<object>();
  for (let place = pending.pop(); place !== undefined; place = pending.pop()) {
    const { before: left, after: right, tolerance: own } = place;
    if (prints.of(left, own) === prints.of(right, own)) continue;
    // Values that were built by a program may hold themselves.
    if (!isContainer(left) || !isContainer(right) || isList(left) !== isList(right) || entered.has(left)) {
      yield { keys: keysOf(place), before: left, after: right, tolerance: own };
      continue;
    }
    entered.add(left);
    const pair = isList(left) ? pairInOrder : pairByName;
    for (const [old, now] of pair(prints.membersOf(left, own), prints.membersOf(right, own), prints).reverse()) {
      const [key, , inner = own] = now ?? old ?? [];
      pending.push({ key, parent: place, before: old?.[1], after: now?.[1], tolerance: inner });
    }
  }
}
