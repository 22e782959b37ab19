// What a module that was loaded for a replay hands over about its insides.
import { entryOf } from '../../model/maps.ts';
import { declareClass, type ClassFacts } from '../runtime/classes.ts';

export type Callable = (this: unknown, ...args: unknown[]) => unknown;
export type Constructor = new (...args: unknown[]) => object;

/** An import and a class cannot be assigned to. */
export interface Binding {
  get: () => unknown;
  set?: (value: unknown) => void;
}

export type Bindings = Record<string, Binding | undefined>;

export type Route =
  | { class: string; member: string; kind: 'constructor' | 'method' | 'get' | 'set'; isStatic: boolean }
  | {
      closure: string[];
      /** Takes the values of `closure`, and an arrow's `this`. */
      make: (this: unknown, ...closure: unknown[]) => [Callable, Bindings];
      /** The top-level variable whose object has it as a method. */
      object?: string;
    };

export interface ExposedModule {
  variables: Bindings;
  functions: Record<string, Route | undefined>;
}

export const HOST = '__traceglassReplay';

export const modules = new Map<string, ExposedModule>();
export const classes = new Map<string, Map<string, Constructor>>();
/** By class and by prototype, the members as they were written, before anything could wrap them. */
export const members = new WeakMap<object, Record<PropertyKey, PropertyDescriptor>>();

/** A private member is loaded as a property with this key, so that an instance can be built without its constructor. */
export function privateKey(qualifiedName: string): symbol {
  return Symbol.for(`traceglass ${qualifiedName}`);
}

/** What the added code calls, as `globalThis[HOST]`. */
export const host = {
  privateKey,
  expose(file: string, module: ExposedModule): void {
    modules.set(file, module);
  },
  declareClass(file: string, target: Constructor, facts: ClassFacts, isTopLevel: boolean): void {
    declareClass(file, target, facts);
    for (const holder of [target, target.prototype as object])
      members.set(holder, Object.getOwnPropertyDescriptors(holder));
    if (isTopLevel) entryOf(classes, file, () => new Map<string, Constructor>()).set(facts.name, target);
  },
};
