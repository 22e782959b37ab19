// Builds recorded values again.
import { Buffer } from 'node:buffer';
import { isDeepStrictEqual, types } from 'node:util';
import { isList } from '../../json/values.ts';
import { classOf, declaredClass } from '../runtime/classes.ts';
import { privateKey, type Constructor } from './exposed.ts';
import { observe } from './observe.ts';
import { BUILT_IN_CLASSES } from './recorded-call.ts';
import { comparable, isTagged, type Stored, type Tagged } from './stored.ts';

type Fields = Record<string, Stored>;
type Target = Record<PropertyKey, unknown>;

export interface Program {
  classNamed(name: string, file: string | undefined): Constructor;
  /** An arrow function that a class gives each instance as a field. */
  fieldOf(instance: object, owner: Tagged, key: string): unknown;
}

const TYPED_ARRAY = /^(?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array$/;
const globalClass = (name: string): Constructor =>
  (globalThis as unknown as Record<string, Constructor>)[name] as Constructor;

function typedArray({ class: name, value }: Tagged): unknown {
  const items = value as (number | string)[];
  if (name === 'Buffer') return Buffer.from(items as number[]);
  if (!name || !TYPED_ARRAY.test(name)) throw new TypeError(`Cannot build a ${name}.`);
  return new (globalClass(name))(items.map((item) => (name.startsWith('Big') ? BigInt(item) : Number(item))));
}

const LEAVES: Partial<Record<string, (tagged: Tagged, text: string) => unknown>> = {
  undefined: () => undefined,
  bigint: (_, text) => BigInt(text),
  number: (_, text) => Number(text),
  Date: (_, text) => new Date(text),
  URL: (_, text) => new URL(text),
  regexp: ({ lastIndex = 0 }, text) =>
    Object.assign(new RegExp(text.slice(1, text.lastIndexOf('/')), text.slice(text.lastIndexOf('/') + 1)), {
      lastIndex,
    }),
  'typed-array': typedArray,
};

const CONTAINERS: Partial<Record<string, () => object>> = {
  object: () => ({}),
  array: () => [],
  map: () => new Map(),
  set: () => new Set(),
  Error: () => new Error(),
};

export class Reviver {
  readonly #program: Program;
  readonly #byId = new Map<number, unknown>();
  readonly #filled = new Set<object>();

  constructor(program: Program) {
    this.#program = program;
  }

  /**
   * Given the value that the program has there now, it fills that in if it can. That keeps what else points at it,
   * and the parts that a trace does not hold.
   */
  revive(stored: Stored, live?: unknown): unknown {
    if (typeof stored !== 'object' || stored === null) return stored;
    const tagged: Tagged = isTagged(stored) ? stored : { $: isList(stored) ? 'array' : 'object', value: stored };
    const { $: kind, id, value } = tagged;
    if (id !== undefined && this.#byId.has(id)) return this.#byId.get(id);
    if (kind === 'opaque' || kind === 'cycle') return live;
    const built = this.#build(tagged);
    const isReusable = kind in CONTAINERS && isSameKind(live, built) && this.#canTake(live, stored);
    const result = isReusable ? live : built;
    if (id !== undefined) this.#byId.set(id, result);
    if (kind === 'map' || kind === 'set') this.#fillCollection(result as Map<unknown, unknown>, value as Stored[]);
    else if (kind === 'class' || kind in CONTAINERS) this.#fill(result as Target, value as Fields, tagged);
    // Private fields are properties here, and would freeze with the rest.
    if (tagged.frozen && Object.getOwnPropertySymbols(result).length === 0) Object.freeze(result);
    return result;
  }

  /** An object that is filled already stands for another value. One that is frozen has to be right as it is. */
  #canTake(live: object, stored: Stored): boolean {
    if (this.#filled.has(live)) return false;
    this.#filled.add(live);
    return Object.isExtensible(live) || isDeepStrictEqual(observe(live), comparable(stored));
  }

  #build(tagged: Tagged): unknown {
    const { $: kind, class: name, file, value } = tagged;
    if (kind === 'class') return this.#program.classNamed(name ?? '', file);
    const built = CONTAINERS[kind]?.() ?? LEAVES[kind]?.(tagged, value as string);
    if (name === undefined || kind === 'typed-array') return built;
    const owner =
      name === null
        ? undefined
        : !file && BUILT_IN_CLASSES.has(name)
          ? globalClass(name)
          : this.#program.classNamed(name, file);
    return Object.setPrototypeOf(built, (owner?.prototype as object | undefined) ?? null);
  }

  #fillCollection(collection: Map<unknown, unknown> | Set<unknown>, items: Stored[]): void {
    // Through the built-in methods, since a subclass's own may need fields that it does not have yet.
    if (types.isSet(collection)) {
      const old = [...Set.prototype.values.call(collection)];
      Set.prototype.clear.call(collection);
      for (const [index, item] of items.entries()) Set.prototype.add.call(collection, this.revive(item, old[index]));
      return;
    }
    const old = new Map<unknown, unknown>(Map.prototype.entries.call(collection));
    const oldKeys = [...old.keys()];
    Map.prototype.clear.call(collection);
    for (const [index, [storedKey = null, item = null]] of (items as Stored[][]).entries()) {
      const key = this.revive(storedKey, oldKeys[index]);
      Map.prototype.set.call(collection, key, this.revive(item, old.get(key)));
    }
  }

  #fill(target: Target, fields: Fields, owner: Tagged): void {
    const prototype = Object.getPrototypeOf(target) as object | null;
    const info = owner.$ === 'class' ? declaredClass(target) : prototype && classOf(prototype);
    const keys = Object.keys(fields);
    // The order of keys can decide a result.
    const isInOrder = Object.keys(target).every((key, index) => key === keys[index]);
    const old = Object.getOwnPropertyDescriptors(target) as Record<PropertyKey, PropertyDescriptor | undefined>;
    if (!isInOrder) for (const key of Object.keys(target)) Reflect.deleteProperty(target, key);
    if (Array.isArray(target)) Reflect.set(target, 'length', keys.length);
    for (const [name, stored] of Object.entries(fields)) {
      const field = info?.privateFields.find(({ key }) => key === name);
      const key = field ? privateKey(field.qualifiedName) : name;
      const before = Object.hasOwn(old, key) ? old[key] : undefined;
      const isOpaque = isTagged(stored) && stored.$ === 'opaque';
      const isHidden = owner.$ === 'Error' && ['name', 'message', 'cause', 'errors'].includes(name);
      if (isOpaque && before !== undefined) {
        Reflect.defineProperty(target, key, before);
        continue;
      }
      const value = isOpaque ? this.#program.fieldOf(target, owner, name) : this.revive(stored, before?.value);
      Reflect.defineProperty(target, key, { value, enumerable: !isHidden, writable: true, configurable: true });
    }
  }
}

function isSameKind(live: unknown, built: unknown): live is object {
  return typeof live === 'object' && live !== null && Object.getPrototypeOf(live) === Object.getPrototypeOf(built);
}
