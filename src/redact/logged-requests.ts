import { isList, isObject } from '../json/values.ts';
import { MAX_WRAPPER_DEPTH } from '../read/limits.ts';
import type { DataMasker } from './data-masker.ts';
import { maskSurroundings, NAMED_LISTS } from './surroundings.ts';

const PART_OF_EXCHANGE = /^(?:request|response|messages|(?:request_|response_)?body)$/;

/** Masks what surrounds each request that a raw record is or wraps, as a HAR file does. Any other is returned as it is. */
export function maskLoggedRequests(value: unknown, data: DataMasker, depth = 0): unknown {
  // What a message holds is the conversation itself.
  const mayWrap = isList(value) || (isObject(value) && (depth === 0 || value.role === undefined));
  if (!mayWrap || depth > MAX_WRAPPER_DEPTH) return value;
  const before: unknown[] = Object.values(value);
  const after = before.map((item) => maskLoggedRequests(item, data, depth + 1));
  const isSame = after.every((item, index) => item === before[index]);
  if (isList(value)) return isSame ? value : after;
  const keys = Object.keys(value);
  const holder = isSame ? value : Object.fromEntries(keys.map((key, index) => [key, after[index]]));
  const isExchange = keys.some((key) => PART_OF_EXCHANGE.test(key) || NAMED_LISTS.test(key));
  return isExchange ? maskSurroundings(holder, data) : holder;
}
