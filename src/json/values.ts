export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value);
}

export function asObject(value: unknown): JsonObject | undefined {
  return isObject(value) ? value : undefined;
}

export function asList(value: unknown): unknown[] {
  return isList(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

/** Ids are strings by most specifications and numbers in many files. */
export function asId(value: unknown): string | undefined {
  if (typeof value === 'string') return value === '' ? undefined : value;
  return typeof value === 'number' || typeof value === 'bigint' ? String(value) : undefined;
}

/** The object less the given keys, or undefined when nothing is left. */
export function without(object: JsonObject, keys: readonly string[]): JsonObject | undefined {
  let kept: JsonObject | undefined;
  for (const key of Object.keys(object)) if (!keys.includes(key)) setOwn((kept ??= {}), key, object[key]);
  return kept;
}

/** Servers write decimals as strings, and zero where they know nothing. */
export function amountOf(value: unknown): number | undefined {
  return asNumber(typeof value === 'string' ? Number(value) : value) || undefined;
}

/** Sets a key that came from a log, which may be `__proto__`. */
export function setOwn(target: object, key: string | number, value: unknown): void {
  if (key !== '__proto__') (target as JsonObject)[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}
