// Reads built-in objects through the engine's own methods, which no subclass or later patch can stand in for.
import { types } from 'node:util';

type Reader<Result> = (target: object) => Result;

function reader<Result>(prototype: object, key: PropertyKey): Reader<Result> {
  const { get, value } = Object.getOwnPropertyDescriptor(prototype, key) as { get?: () => Result; value: () => Result };
  return (target) => Reflect.apply(get ?? value, target, []);
}

const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype) as object;

export const timeOf = reader<number>(Date.prototype, 'getTime');
export const isoOf = reader<string>(Date.prototype, 'toISOString');
export const mapSize = reader<number>(Map.prototype, 'size');
export const mapEntries = reader<Iterable<[unknown, unknown]>>(Map.prototype, 'entries');
export const setSize = reader<number>(Set.prototype, 'size');
export const setValues = reader<Iterable<unknown>>(Set.prototype, 'values');
export const typedLength = reader<number>(TYPED_ARRAY, 'length');
export const typedName = reader<string>(TYPED_ARRAY, Symbol.toStringTag);
export const hrefOf = reader<string>(URL.prototype, 'href');

const sourceOf = reader<string>(RegExp.prototype, 'source');
const FLAGS = Object.entries({
  d: 'hasIndices',
  g: 'global',
  i: 'ignoreCase',
  m: 'multiline',
  s: 'dotAll',
  u: 'unicode',
  v: 'unicodeSets',
  y: 'sticky',
}).map(([letter, key]) => ({ letter, isSet: reader<boolean>(RegExp.prototype, key) }));

export function patternOf(regexp: object): string {
  return `/${sourceOf(regexp)}/${FLAGS.map(({ letter, isSet }) => (isSet(regexp) ? letter : '')).join('')}`;
}

export const DOM_EXCEPTION = {
  prototype: DOMException.prototype,
  name: reader<string>(DOMException.prototype, 'name'),
  message: reader<string>(DOMException.prototype, 'message'),
};

/** Objects whose contents cannot be read, or not without changing them. */
export const UNREADABLE: ((value: object) => boolean)[] = [
  types.isPromise,
  types.isWeakMap,
  types.isWeakSet,
  types.isGeneratorObject,
  types.isMapIterator,
  types.isSetIterator,
  types.isAnyArrayBuffer,
  types.isDataView,
  types.isBoxedPrimitive,
];
