// What can be known of an object's class without running any of the program's code.
import { types } from 'node:util';

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;

/** What the static block added to each instrumented class declares. */
export interface ClassFacts {
  name: string;
  /** The private fields, each with its `#`: those of instances, then those of the class. */
  fields: string[];
  staticFields: string[];
  /** It has `accessor` fields, which nothing but their getters can read. */
  hasAccessors?: boolean;
  /** It declares a static field, which may not exist until it is assigned to. */
  hasStatics?: boolean;
  read?: (target: object, index: number) => unknown;
}

export interface PrivateField {
  /** `#name`, or `Class#name` where a subclass has a field of the same name. */
  key: string;
  qualifiedName: string;
  read(target: object): unknown;
}

export interface ClassInfo {
  name: string;
  /** Known for an instrumented class. */
  file?: string;
  privateFields: PrivateField[];
  hasAccessors?: boolean;
  hasStatics?: boolean;
}

const declared = new WeakMap<object, ClassInfo>();
const byPrototype = new WeakMap<object, ClassInfo>();

export function declareClass(file: string, target: { prototype: object }, facts: ClassFacts): void {
  const { name, fields, staticFields, hasAccessors, hasStatics, read } = facts;
  const infoOf = (keys: string[], offset: number): ClassInfo => ({
    name,
    file,
    hasAccessors,
    hasStatics,
    privateFields: keys.map((key, index) => ({
      key,
      qualifiedName: name + key,
      read: (object) => read?.(object, offset + index),
    })),
  });
  declared.set(target.prototype, infoOf(fields, 0));
  declared.set(target, infoOf(staticFields, fields.length));
}

export function declaredClass(value: object): ClassInfo | undefined {
  return declared.get(value);
}

/** The object and its prototypes, as far as the first Proxy. */
function chainOf(start: object): object[] {
  const chain: object[] = [];
  for (let link: unknown = start; link !== null && !types.isProxy(link); link = getPrototypeOf(link))
    chain.push(link as object);
  return chain;
}

/** A property's value, own or inherited, unless it takes a getter or a Proxy to get it. */
export function peek(target: object, key: string): unknown {
  for (const link of chainOf(target)) {
    const property = getOwnPropertyDescriptor(link, key);
    if (property !== undefined) return property.value;
  }
  return undefined;
}

export function nameOf(value: unknown): string {
  const name = typeof value === 'function' ? peek(value, 'name') : undefined;
  return typeof name === 'string' ? name : '';
}

export function classOf(prototype: object): ClassInfo {
  let info = byPrototype.get(prototype);
  if (info !== undefined) return info;
  const own = declared.get(prototype);
  const privateFields: PrivateField[] = [];
  const lineage = chainOf(prototype).flatMap((link) => declared.get(link) ?? []);
  for (const field of lineage.flatMap((link) => link.privateFields)) {
    const isTaken = privateFields.some(({ key }) => key === field.key);
    privateFields.push(isTaken ? { ...field, key: field.qualifiedName } : field);
  }
  info = {
    name: own?.name ?? (nameOf(peek(prototype, 'constructor')) || 'Object'),
    file: own?.file,
    privateFields,
    hasAccessors: lineage.some((link) => link.hasAccessors),
  };
  byPrototype.set(prototype, info);
  return info;
}
