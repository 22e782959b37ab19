import { amountOf, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import type { Usage } from '../../model/usage.ts';
import { after } from '../spans/instant.ts';
import type { Instant, LogInput } from '../spans/span-input.ts';
import { parsed } from '../spans/values.ts';

/** An object, whether written as one or as JSON in a string. */
export function objectIn(value: unknown): JsonObject | undefined {
  return asObject(parsed(value));
}

export function endOf(start: Instant | undefined, microseconds: unknown): Instant | undefined {
  if (start === undefined || microseconds === undefined || microseconds === null) return undefined;
  return after(start, (amountOf(microseconds) ?? 0) / 1e3);
}

export function logsIn(list: unknown, logOf: (item: JsonObject) => LogInput): LogInput[] | undefined {
  return isList(list) && list.length > 0 ? list.filter(isObject).map(logOf) : undefined;
}

/** The error of a span with this OpenTelemetry status, whose code is a number or a name. */
export function errorOfStatus(code: unknown, message: unknown): string | undefined {
  return code === 2 || (typeof code === 'string' && /error$/i.test(code)) ? (asString(message) ?? '') : undefined;
}

export function unlessZero(usage: Usage | undefined): Usage | undefined {
  return usage?.total ? usage : undefined;
}

/** Copies those of the named fields that say something. */
export function copyFields(source: JsonObject, keys: readonly string[], target: JsonObject = {}): JsonObject {
  for (const key of keys) {
    const value = source[key];
    if (!isBlank(value)) target[key] = value;
  }
  return target;
}

export function isBlank(value: unknown): boolean {
  if (typeof value !== 'object') return value === undefined || value === '';
  if (Array.isArray(value)) return value.length === 0;
  for (const _ in value) return false;
  return true;
}
