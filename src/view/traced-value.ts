// A function trace writes a value that JSON lacks as an object that names its `$type`. This reads it for a tree.
import { isList, isObject } from '../json/values.ts';
import { preview } from './labels.ts';

export interface TracedValue {
  /** What is inside it. */
  value: unknown;
  /** `Map`, `Date`, the name of a class. */
  type?: string;
  /** For a value with nothing inside: `5n`, `NaN`, `undefined`. */
  literal?: string;
  /** The keys of a Map, whose values are in `value`. */
  keys?: string[];
  /** How many items or characters were not recorded. */
  cut?: number;
}

const SELF_EVIDENT = ['number', 'RegExp'];

export function tracedValue(stored: unknown): TracedValue {
  if (!isObject(stored)) return { value: stored };
  const { $type: type, $cut, ...fields } = stored;
  const cut = typeof $cut === 'number' ? $cut : undefined;
  if (typeof type !== 'string') return { value: cut ? fields : stored, cut };
  const { value } = fields;
  const names = Object.keys(fields).join();
  if (names === '') return { value, literal: type, cut };
  // An instance may have a field called `value`.
  const isWrapper =
    names === 'value' && /^(?:Map|Set|Date|URL|RegExp|number|bigint|string|circular|Buffer|\w*Array)$/.test(type);
  if (!isWrapper) return { value: fields, type, cut };
  if (type === 'string') return { value, cut };
  if (!isList(value)) {
    const text = preview(value);
    return {
      value: undefined,
      ...(type === 'bigint'
        ? { literal: `${text}n` }
        : { literal: text, type: SELF_EVIDENT.includes(type) ? undefined : type }),
    };
  }
  const isKeyed = type === 'Map' && value.every((entry) => isList(entry) && Object(entry[0]) !== entry[0]);
  if (!isKeyed) return { value, type, cut };
  const entries = value as unknown[][];
  return { value: entries.map((entry) => entry[1]), keys: entries.map(([key]) => preview(key, 1)), type, cut };
}
