import { asString, isList, isObject, type JsonObject } from '../json/values.ts';
import type { DataMasker } from './data-masker.ts';

/** Each gateway has a header of its own. Elsewhere most of these words would be too vague to go by. */
const CREDENTIAL_NAME = /(?:key|token|secret|signature|credentials?|session(?:[-_]?id)?)$|auth(?!or)/i;
export const NAMED_LISTS = /headers$|query_?(?:string|params)$/i;
const QUERY_PARAMETER = /([?&])([^?&#=\s]+)=([^&#\s]+)/g;

type MaskField = (name: unknown, value: unknown) => unknown;

function mapValues(object: JsonObject, change: (key: string, value: unknown) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(key, value)]));
}

/** Loggers write fields as an object, or as a list of `{ name, value }`, of pairs, or of names and values in turn. */
function maskFields(fields: unknown, mask: MaskField): unknown {
  if (isObject(fields)) return mapValues(fields, mask);
  if (!isList(fields)) return fields;
  return fields.map((item, index) => {
    if (isList(item)) return item.map((part, place) => (place === 0 ? part : mask(item[0], part)));
    if (isObject(item)) return 'value' in item ? { ...item, value: mask(item.name ?? item.key, item.value) } : item;
    return index % 2 === 1 ? mask(fields[index - 1], item) : item;
  });
}

/** Masks every cookie and credential that was sent with a request or a response. `data` has masked the rest. */
export function maskSurroundings(surroundings: JsonObject, data: DataMasker): JsonObject {
  // As a password, so that it is counted, and a placeholder or an earlier mask stays.
  const hide = (value: unknown): unknown => data.mask({ password: value }).password;
  const maskUrl = (url: unknown): unknown =>
    asString(url)?.replace(QUERY_PARAMETER, (parameter, sign: string, name: string, value: string) =>
      CREDENTIAL_NAME.test(name) ? `${sign}${name}=${String(hide(value))}` : parameter,
    ) ?? url;
  // Headers such as `:path` repeat the URL.
  const maskField: MaskField = (name, value) =>
    typeof name === 'string' && CREDENTIAL_NAME.test(name) ? hide(value) : maskUrl(value);
  const maskPart = (key: string, part: unknown): unknown => {
    if (key === 'cookies') return maskFields(part, (_name, value) => hide(value));
    if (/ur[il]$/i.test(key)) return maskUrl(part);
    return NAMED_LISTS.test(key) ? maskFields(part, maskField) : part;
  };
  return mapValues(surroundings, (key, side) =>
    (key === 'request' || key === 'response') && isObject(side) ? mapValues(side, maskPart) : maskPart(key, side),
  );
}
