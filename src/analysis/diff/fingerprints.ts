import { isList, type JsonObject } from '../../json/values.ts';
import { entryOf } from '../../model/maps.ts';
import { toleranceUnder, withoutVolatile, type Tolerance } from './volatile.ts';

/** 53 bits, from two multiplicative hashes. As keys of a Map, long texts of one length would all collide. */
export function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + code, 0x85ebca77) ^ low;
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

export function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !(value instanceof Date);
}

/** `name` is the key less what is volatile in it, so that entries that are filed under fresh ids go by their order. */
export type Member = readonly [key: string | number, value: unknown, tolerance: Tolerance, name: string | number];

/** Numbers that are equal for values that count as the same. It remembers containers, so they must not change. */
export class Fingerprints {
  readonly #known = new Map<Tolerance, Map<object, number>>();
  readonly #names = new Map<Tolerance, Map<string, Tolerance | null>>();

  /** What a container holds, less what is volatile by its name. */
  membersOf(container: object, tolerance: Tolerance): Member[] {
    if (isList(container)) return Array.from(container, (item, index) => [index, item ?? null, tolerance, index]);
    const names = entryOf(this.#names, tolerance, () => new Map<string, Tolerance | null>());
    const members: Member[] = [];
    let volatileKeys = 0;
    for (const key of Object.keys(container)) {
      const value = (container as JsonObject)[key];
      const own = entryOf(names, key, () => toleranceUnder(key, tolerance) ?? null);
      if (value === undefined || (own === null && !isContainer(value))) continue;
      const stable = withoutVolatile(key, tolerance);
      members.push([key, value, own ?? tolerance, stable === key ? key : `${stable}${volatileKeys++}`]);
    }
    return members;
  }

  of(value: unknown, tolerance: Tolerance): number {
    if (typeof value === 'string') return hashOf(`"${withoutVolatile(value, tolerance)}`);
    if (!isContainer(value)) return value instanceof Date ? this.of(value.toJSON(), tolerance) : hashOf(String(value));
    return this.#knownAt(tolerance).get(value) ?? this.#walk(value, tolerance);
  }

  #knownAt(tolerance: Tolerance): Map<object, number> {
    return entryOf(this.#known, tolerance, () => new Map<object, number>());
  }

  /** Children first. A container counts as 0 while it is open, which ends a cycle. */
  #walk(root: object, rootTolerance: Tolerance): number {
    const pending: { container: object; tolerance: Tolerance; members?: Member[] }[] = [
      { container: root, tolerance: rootTolerance },
    ];
    for (let top = pending.at(-1); top !== undefined; top = pending.at(-1)) {
      const { container, tolerance, members } = top;
      const known = this.#knownAt(tolerance);
      if (members !== undefined) {
        const parts = members.map(([, value, own, name]) => `${this.of(value, own)}:${name}`);
        known.set(container, hashOf(isList(container) ? `[${parts.join()}` : `{${parts.sort().join()}`));
        pending.pop();
      } else if (known.has(container)) pending.pop();
      else {
        known.set(container, 0);
        top.members = this.membersOf(container, tolerance);
        for (const [, value, own] of top.members)
          if (isContainer(value)) pending.push({ container: value, tolerance: own });
      }
    }
    return this.#knownAt(rootTolerance).get(root) ?? 0;
  }
}
