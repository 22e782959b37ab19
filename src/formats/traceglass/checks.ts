// A schema library copies each object that it checks, which takes longer than parsing the export.
import { isList, isObject } from '../../json/values.ts';

/** The keys that lead to a fault. */
export type Place = readonly (string | number)[];

/** Gives undefined for a sound value. */
export type Check = (value: unknown) => Place | undefined;

export type Fields = Record<string, Check>;

const HERE: Place = [];

export const text: Check = (value) => (typeof value === 'string' ? undefined : HERE);
export const flag: Check = (value) => (typeof value === 'boolean' ? undefined : HERE);
export const number: Check = (value) => (typeof value === 'number' && !Number.isNaN(value) ? undefined : HERE);
export const index: Check = (value) => (Number.isInteger(value) && (value as number) >= 0 ? undefined : HERE);

export function where(isSound: (value: unknown) => boolean): Check {
  return (value) => (isSound(value) ? undefined : HERE);
}

export function oneOf(...choices: unknown[]): Check {
  return where((value) => choices.includes(value));
}

export function listOf(check: Check): Check {
  return (list) => {
    if (!isList(list)) return HERE;
    for (let position = 0; position < list.length; position++) {
      const place = check(list[position]);
      if (place !== undefined) return [position, ...place];
    }
    return undefined;
  };
}

/** Fields that are not named may hold anything. */
export function object(required: Fields, optional: Fields = {}): Check {
  const needed = Object.keys(required);
  const fields = new Map(
    Object.entries({ ...optional, ...required }).map(([key, check]) => [key, { check, isNeeded: key in required }]),
  );
  return (value) => {
    if (!isObject(value)) return HERE;
    let found = 0;
    for (const key in value) {
      const item = value[key];
      const field = fields.get(key);
      if (field === undefined || item === undefined) continue;
      const place = field.check(item);
      if (place !== undefined) return [key, ...place];
      if (field.isNeeded) found++;
    }
    return found === needed.length ? undefined : needed.filter((key) => value[key] === undefined).slice(0, 1);
  };
}

/** An object whose `key` says which check applies. */
export function variant(key: string, checks: Fields): Check {
  const byName = new Map<unknown, Check>(Object.entries(checks));
  return (value) => (isObject(value) ? (byName.get(value[key]) ?? ((): Place => [key]))(value) : HERE);
}
