// Writes values as superjson does, straight to text, and without running a getter, a Proxy trap or a `toJSON`.
import { types } from 'node:util';
import { pathTo } from '../../formats/libtrace/notes.ts';
import { Annotations, stringify } from './annotations.ts';
import * as builtIn from './built-ins.ts';
import { classOf, declaredClass, nameOf, peek, type ClassInfo } from './classes.ts';

const { getOwnPropertyDescriptor, getPrototypeOf, hasOwn, is, isFrozen, keys } = Object;
const { ownKeys } = Reflect;
const { isArray } = Array;
const URL_PROTOTYPE = URL.prototype;
const SELF_EVIDENT = new Set<unknown>(
  [Array, Map, Set, Date, RegExp, URL, Error].map(({ prototype }) => prototype as unknown),
);

/** Also bounds the recursion here. */
const MAX_DEPTH = 32;
/** A string counts as one value for each of these. */
const CHARACTERS_PER_VALUE = 100;
const ERROR_KEYS = ['name', 'message', 'stack'];

interface Visit {
  first: string;
  isReachable: boolean;
  /** The path of the visit that is still going on, if any. */
  open: string | undefined;
}

/** Encodes the values of one line. */
export class Encoder {
  readonly annotations = new Annotations();
  readonly #maxValues: number;
  #left = 0;
  #seen: Map<object, Visit> | undefined;
  #cuts = 0;
  /** Inside an Error or a repeat, whose contents superjson has replaced by the time it links repeats. */
  #isReachable = true;
  #depth = 0;

  constructor(maxValues: number) {
    this.#maxValues = maxValues;
  }

  /** Each argument, variable and result has the whole allowance, so a huge one costs the others nothing. */
  encode(value: unknown, parent: string, key: string | number): string {
    this.#left = this.#maxValues;
    return this.#value(value, parent, key);
  }

  /** What is encoded from now on belongs to a later moment, and repeats nothing. */
  forget(): void {
    this.#seen = undefined;
  }

  /** `gap` stands for what is not written. In a Set and among a Map's keys, nulls would merge. */
  #value(value: unknown, parent: string, key: string | number, gap = 'null'): string {
    this.#left--;
    switch (typeof value) {
      case 'number':
        if (value - value === 0 && !is(value, -0)) return `${value}`;
        return this.#tagged(pathTo(parent, key), 'number', value === 0 ? '"-0"' : `"${value}"`);
      case 'string':
        return value.length < CHARACTERS_PER_VALUE ? stringify(value) : this.#long(value, pathTo(parent, key));
      case 'boolean':
        return value ? 'true' : 'false';
      case 'undefined':
        return this.#tagged(pathTo(parent, key), 'undefined', 'null');
      case 'bigint':
        return this.#tagged(pathTo(parent, key), 'bigint', `"${value}"`);
      case 'symbol':
        return this.#opaque(pathTo(parent, key), String(value), gap);
      default:
        return value === null ? 'null' : this.#reference(value as object, pathTo(parent, key), gap);
    }
  }

  #tagged(path: string, tag: string | string[], json: string): string {
    this.annotations.tag(path, tag);
    return json;
  }

  #opaque(path: string, label: string, json: string): string {
    this.annotations.note(path, 'opaque', label);
    return json;
  }

  #cut(path: string, omitted: number): void {
    if (omitted <= 0) return;
    this.#cuts++;
    this.annotations.note(path, 'cut', omitted);
  }

  #long(text: string, path: string): string {
    const kept = text.slice(0, Math.max(this.#left + 1, 1) * CHARACTERS_PER_VALUE);
    this.#left -= Math.floor(kept.length / CHARACTERS_PER_VALUE);
    this.#cut(path, text.length - kept.length);
    return stringify(kept);
  }

  #reference(value: object, path: string, gap: string): string {
    if (types.isProxy(value)) return this.#opaque(path, 'Proxy', '{}');
    if (typeof value === 'function' && !declaredClass(value))
      return this.#opaque(path, `function ${nameOf(value)}`.trimEnd(), gap);
    const seen = (this.#seen ??= new Map<object, Visit>());
    const earlier = seen.get(value);
    const isReachable = this.#isReachable;
    if (earlier) this.annotations.repeat(path, earlier.open ?? earlier.first, isReachable && earlier.isReachable);
    if (earlier?.open !== undefined) return gap;
    const visit = earlier ?? { first: path, isReachable, open: path };
    const cuts = this.#cuts;
    seen.set(value, visit);
    visit.open = path;
    this.#isReachable &&= earlier === undefined;
    this.#depth++;
    const json = this.#object(value, path);
    this.#depth--;
    this.#isReachable = isReachable;
    visit.open = undefined;
    // A later copy may be whole, and must not be replaced by this one.
    if (earlier === undefined && this.#cuts > cuts) seen.delete(value);
    return json;
  }

  get #hasRoom(): boolean {
    return this.#left > 0 && this.#depth <= MAX_DEPTH;
  }

  #object(value: object, path: string): string {
    const { annotations } = this;
    const statics = typeof value === 'function' ? declaredClass(value) : undefined;
    if (statics !== undefined) {
      annotations.note(path, 'class', statics.name, statics.file);
      return `{${this.#fields(value, path, keys(value), statics).slice(1)}}`;
    }
    if (value === globalThis) return this.#opaque(path, 'globalThis', '{}');
    const prototype = getPrototypeOf(value) as object | null;
    if (prototype === null) {
      if (types.isModuleNamespaceObject(value)) return this.#opaque(path, 'Module', '{}');
      annotations.note(path, 'bare');
    }
    if (isFrozen(value)) annotations.note(path, 'frozen');
    if (prototype === null || prototype === Object.prototype) return this.#record(value, path);
    const info = classOf(prototype);
    if (!isArray(value) && builtIn.UNREADABLE.some((test) => test(value))) return this.#opaque(path, info.name, '{}');
    const isTyped = types.isTypedArray(value);
    if (!SELF_EVIDENT.has(prototype) && !(isTyped && builtIn.typedName(value) === info.name))
      annotations.note(path, 'instance', info.name, info.file);
    if (isTyped) return this.#typedArray(value, path);
    if (types.isNativeError(value) || prototype === builtIn.DOM_EXCEPTION.prototype)
      return annotations.within(path, 'Error', () => this.#error(value, path, info));
    if (isArray(value)) return this.#array(value, path);
    const json = this.#builtIn(value, prototype, path);
    if (json === undefined) return this.#record(value, path, info);
    if (prototype !== URL_PROTOTYPE && keys(value).length + info.privateFields.length > 0)
      annotations.note(path, 'partial');
    return json;
  }

  #builtIn(value: object, prototype: object, path: string): string | undefined {
    if (types.isMap(value)) return this.annotations.within(path, 'map', () => this.#map(value, path));
    if (types.isSet(value)) return this.annotations.within(path, 'set', () => this.#set(value, path));
    if (types.isRegExp(value)) {
      const { lastIndex } = value;
      if (typeof lastIndex === 'number' && lastIndex > 0) this.annotations.note(path, 'lastIndex', lastIndex);
      return this.#tagged(path, 'regexp', stringify(builtIn.patternOf(value)));
    }
    if (types.isDate(value))
      return this.#tagged(
        path,
        'Date',
        is(builtIn.timeOf(value), NaN) ? '"Invalid Date"' : `"${builtIn.isoOf(value)}"`,
      );
    try {
      return prototype === URL_PROTOTYPE ? this.#tagged(path, 'URL', stringify(builtIn.hrefOf(value))) : undefined;
    } catch {
      return undefined;
    }
  }

  #property(holder: object, path: string, key: string | number): string {
    const property = getOwnPropertyDescriptor(holder, key);
    if (property === undefined || hasOwn(property, 'value')) return this.#value(property?.value, path, key);
    this.#left--;
    return this.#opaque(pathTo(path, key), 'getter', 'null');
  }

  #record(value: object, path: string, info?: ClassInfo): string {
    const names = keys(value);
    if (info?.hasAccessors || (names.length <= this.#left && ownKeys(value).length > names.length))
      this.annotations.note(path, 'partial');
    return `{${this.#fields(value, path, names, info).slice(1)}}`;
  }

  #fields(value: object, path: string, names: string[], info?: ClassInfo): string {
    let json = '';
    let omitted = names.length;
    for (const name of names) {
      if (!this.#hasRoom) break;
      json += `,${stringify(name)}:${this.#property(value, path, name)}`;
      omitted--;
    }
    for (const field of info?.privateFields ?? []) {
      let held: unknown;
      try {
        held = field.read(value);
      } catch {
        // The constructor has not reached it yet.
        continue;
      }
      if (this.#hasRoom) json += `,${stringify(field.key)}:${this.#value(held, path, field.key)}`;
      else omitted++;
    }
    this.#cut(path, omitted);
    return json;
  }

  /** Reading `stack`, even its descriptor, would run `Error.prepareStackTrace`. */
  #error(error: object, path: string, info: ClassInfo): string {
    this.#isReachable = false;
    const isDom = getPrototypeOf(error) === builtIn.DOM_EXCEPTION.prototype;
    const text = (key: 'name' | 'message', fallback: string): string => {
      const value = isDom ? builtIn.DOM_EXCEPTION[key](error) : peek(error, key);
      return this.#value(typeof value === 'string' ? value : fallback, path, key);
    };
    const names = keys(error).filter((name) => !ERROR_KEYS.includes(name));
    for (const name of ['cause', 'errors']) if (hasOwn(error, name) && !names.includes(name)) names.push(name);
    return `{"name":${text('name', info.name)},"message":${text('message', '')}${this.#fields(error, path, names, info)}}`;
  }

  #list(path: string, size: number, item: (index: number) => string): string {
    let json = '';
    let index = 0;
    for (; index < size && this.#hasRoom; index++) json += index === 0 ? item(0) : `,${item(index)}`;
    this.#cut(path, size - index);
    return `[${json}]`;
  }

  #array(array: unknown[], path: string): string {
    // Holes, or properties beside the items.
    if (array.length <= this.#left && keys(array).length !== array.length) this.annotations.note(path, 'partial');
    return this.#list(path, array.length, (index) => this.#property(array, path, index));
  }

  #set(set: object, path: string): string {
    const values = builtIn.setValues(set)[Symbol.iterator]();
    return this.#list(path, builtIn.setSize(set), (index) => this.#value(values.next().value, path, index, '{}'));
  }

  #map(map: object, path: string): string {
    const entries = builtIn.mapEntries(map)[Symbol.iterator]();
    return this.#list(path, builtIn.mapSize(map), (index) => {
      const [key, value] = entries.next().value as [unknown, unknown];
      const entry = pathTo(path, index);
      return `[${this.#value(key, entry, 0, '{}')},${this.#value(value, entry, 1)}]`;
    });
  }

  #typedArray(array: NodeJS.TypedArray, path: string): string {
    const json = this.#list(path, builtIn.typedLength(array), (index) => {
      const item = array[index] as number | bigint;
      this.#left--;
      return is(item, -0) ? '"-0"' : Number.isFinite(item) ? `${item}` : `"${item}"`;
    });
    return this.#tagged(path, ['typed-array', builtIn.typedName(array)], json);
  }
}
