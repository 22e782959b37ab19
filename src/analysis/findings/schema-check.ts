import { Validator } from '@cfworker/json-schema';
import { asList, isList, isObject, setOwn, type JsonObject } from '../../json/values.ts';
import { setOf } from '../activity/shell/words.ts';

/** Schemas come from the log. Patterns and `uniqueItems` could take any time at all, so they are not among these. */
const PLAIN = setOf(
  'required enum const minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems',
);
const ONE_SCHEMA = setOf('items additionalProperties');
const LISTED_SCHEMAS = setOf('anyOf allOf prefixItems');
const NAMED_SCHEMAS = setOf('properties $defs definitions');
const TYPES = setOf('array boolean integer null number object string');
/** References can multiply the work of one check without end. */
const MAX_REFERENCES = 2000;

/** A copy of a schema with the keywords that are safe to check, and with Gemini's and OpenAPI's dialect translated. */
function safeCopy(root: JsonObject, onReference: () => void): JsonObject {
  const pending: [from: JsonObject, to: JsonObject][] = [];
  const later = (schema: unknown): unknown => {
    if (!isObject(schema)) return schema !== false;
    const copy = {};
    pending.push([schema, copy]);
    return copy;
  };
  const result = later(root) as JsonObject;
  for (const [from, to] of pending) {
    for (const [given, value] of Object.entries(from)) {
      // Without their patterns, two branches of a `oneOf` might both fit.
      const key = given === 'oneOf' ? 'anyOf' : given;
      if (value === null) continue;
      if (PLAIN.has(key) && (key !== 'required' || isList(value))) to[key] = value;
      else if (ONE_SCHEMA.has(key) && from.patternProperties === undefined) to[key] = later(value);
      else if (LISTED_SCHEMAS.has(key)) to[key] = asList(value).map(later);
      else if (NAMED_SCHEMAS.has(key) && isObject(value)) {
        const named = (to[key] = {});
        for (const [name, schema] of Object.entries(value)) setOwn(named, name, later(schema));
      } else if (key === '$ref')
        Object.defineProperty(to, key, { enumerable: true, get: () => (onReference(), value) });
    }
    const types = [from.type].flat().map((type) => (typeof type === 'string' ? type.toLowerCase() : ''));
    if (types.every((type) => TYPES.has(type))) to.type = from.nullable === true ? [...types, 'null'] : types;
    if (from.nullable === true && isList(to.enum)) to.enum = [...to.enum, null];
  }
  return result;
}

/** Makes a function that says how a value breaks a schema, if it does. A schema that makes no sense passes all. */
export function checkerOf(schema: JsonObject): (value: unknown) => string | undefined {
  let references = 0;
  const countReference = (): void => {
    if (++references > MAX_REFERENCES) throw new RangeError('Too many references');
  };
  let validator: Validator | undefined;
  return (value) => {
    references = 0;
    try {
      validator ??= new Validator(safeCopy(schema, countReference), { draft: '2020-12', shortCircuit: true });
      const { errors } = validator.validate(value);
      // The errors run from the outside in. Of an `anyOf`, no one branch is the cause.
      const wrapping = /^(?:properties|items|prefixItems|allOf|\$ref)$/;
      const cause = errors.find(({ keyword }) => !wrapping.test(keyword)) ?? errors[0];
      if (cause === undefined) return undefined;
      const place = decodeURI(cause.instanceLocation.slice(2)).replaceAll('/', '.');
      const reason = cause.error
        .replace('does not match additional properties schema', 'is not allowed')
        .replace(/^Instance does not have/, 'Lacks the')
        .replace(/^Instance type/, 'The type')
        .replace(/^Instance/, 'The value');
      return place === '' ? reason : `${place}: ${reason}`;
    } catch {
      return undefined;
    }
  };
}
