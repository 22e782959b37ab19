import { asList, asObject, isList, isObject, setOwn, type JsonObject } from '../../json/values.ts';

/** Protobuf's JSON writes 64-bit integers as strings. */
function integerOf(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const number = Number(value);
  if (Number.isSafeInteger(number)) return number;
  return /^-?\d{1,20}$/.test(value) ? BigInt(value) : value;
}

type Unfilled = [target: JsonObject | unknown[], entries: unknown[]];

/** An `AnyValue` as plain JSON. A list or object is returned empty, and queued to be filled. */
function valueOf(any: unknown, queue: Unfilled[]): unknown {
  if (!isObject(any)) return any;
  if (any.stringValue !== undefined) return any.stringValue;
  if (any.intValue !== undefined) return integerOf(any.intValue);
  for (const kind in any) {
    const value = any[kind];
    if (kind.startsWith('int')) return integerOf(value);
    if (!kind.startsWith('array') && !kind.startsWith('kvlist')) return value;
    const target = kind.startsWith('array') ? [] : {};
    queue.push([target, asList(asObject(value)?.values)]);
    return target;
  }
  return null;
}

function fill(target: JsonObject, pairs: unknown[], queue: Unfilled[]): void {
  for (const pair of pairs)
    if (isObject(pair) && typeof pair.key === 'string') setOwn(target, pair.key, valueOf(pair.value, queue));
}

/** A list of `{ key, value }` as an object. */
export function attributesOf(pairs: unknown): JsonObject | undefined {
  if (!isList(pairs) || pairs.length === 0) return asObject(pairs);
  const attributes: JsonObject = {};
  const queue: Unfilled[] = [];
  fill(attributes, pairs, queue);
  for (const [target, entries] of queue) {
    if (isList(target)) for (const entry of entries) target.push(valueOf(entry, queue));
    else fill(target, entries, queue);
  }
  return attributes;
}
