/** An entry of `meta.notes`: what the tracer knows about the value at a path, and superjson has no way to say. */
export type Note =
  /** An instance of a class, or a class with its static fields. Only an instrumented class has a file. */
  | [path: string, kind: 'instance' | 'class', name: string, file: string | undefined | null]
  /** Not written: a function, a symbol, a getter, a Proxy, a Promise. */
  | [path: string, kind: 'opaque', label: string]
  | [path: string, kind: 'cut', omitted: number]
  /** Where a regular expression will go on. */
  | [path: string, kind: 'lastIndex', index: number]
  /** It has no prototype; it is frozen; it has properties that were not written. */
  | [path: string, kind: 'bare' | 'frozen' | 'partial']
  /** An annotation and a repeat, at a path that superjson would refuse. */
  | [path: string, kind: 'tag', tag: string | string[]]
  | [path: string, kind: 'same', original: string];

/** superjson's path to a member. */
export function pathTo(parent: string, key: string | number): string {
  const step =
    typeof key === 'string' && (key.includes('.') || key.includes('\\')) ? key.replace(/[\\.]/g, '\\$&') : key;
  return parent === '' ? `${step}` : `${parent}.${step}`;
}
