import { asId, asList, asString, isObject, setOwn, type JsonObject } from '../../json/values.ts';

export function attributesOf(tags: unknown): JsonObject {
  const attributes: JsonObject = {};
  for (const tag of asList(tags))
    if (isObject(tag) && typeof tag.key === 'string') setOwn(attributes, tag.key, tag.value);
  return attributes;
}

/** A reference into another trace is a link, not a parent. */
export function parentOf(span: JsonObject): string | undefined {
  let predecessor: unknown;
  for (const reference of asList(span.references)) {
    if (!isObject(reference) || (span.traceID && reference.traceID && reference.traceID !== span.traceID)) continue;
    if (reference.refType !== 'FOLLOWS_FROM') return asId(reference.spanID);
    predecessor ??= reference.spanID;
  }
  const id = asId(predecessor ?? span.parentSpanID);
  return id && /[^0]/.test(id) ? id : undefined;
}

export function errorOf(tags: JsonObject): string | undefined {
  if (tags.error !== true && tags.error !== 'true' && tags['otel.status_code'] !== 'ERROR') return undefined;
  return asString(tags['otel.status_description'] ?? tags['error.message']) ?? '';
}
