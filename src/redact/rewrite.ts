import { isList, type JsonObject } from '../json/values.ts';

export interface Rewriter {
  /** The key to use in place of `key`. */
  key(key: string): string;
  /** The name of the value at `key`, given the name of its holder. The items of a list have the name of the list. */
  name(key: string, holder: JsonObject, holderName: string | undefined): string | undefined;
  /** The value to use in place of one that is no container. */
  leaf(value: unknown, name: string | undefined): unknown;
  /** The container to read in place of this one. */
  enter(container: object, name: string | undefined): object;
}

interface Frame {
  original: object;
  source: JsonObject;
  /** Absent for a list. */
  keys: string[] | undefined;
  length: number;
  next: number;
  name: string | undefined;
  /** The values of the copy, from the moment that one is needed. */
  values: unknown[] | undefined;
}

/** A date or a URL, whose content is not in its own keys. It counts as a leaf. */
export function writesItself(value: unknown): value is { toJSON(): unknown } {
  return typeof (value as { toJSON?: unknown } | null | undefined)?.toJSON === 'function';
}

function valuesOf({ source, keys }: Frame): unknown[] {
  return keys === undefined ? [...(source as unknown as unknown[])] : keys.map((key) => source[key]);
}

/** Two keys may be rewritten alike, and neither value may be lost. */
function objectOf(keys: string[], values: unknown[]): JsonObject {
  const entries = new Map<string, unknown>();
  for (const [index, key] of keys.entries())
    entries.set(entries.has(key) ? `${key} (${index + 1})` : key, values[index]);
  return Object.fromEntries(entries);
}

function close(frame: Frame, rewriter: Rewriter): unknown {
  const { keys, values, source } = frame;
  if (keys === undefined) return values ?? source;
  if (values === undefined && keys.every((key) => rewriter.key(key) === key)) return source;
  return objectOf(
    keys.map((key) => rewriter.key(key)),
    values ?? valuesOf(frame),
  );
}

/** Rewrites the keys and leaves of data of any depth. Only what changes, and what holds it, is copied. */
export function rewrite(root: unknown, rewriter: Rewriter): unknown {
  const open: Frame[] = [];
  const ancestors = new Set<object>();
  const enter = (original: object, name: string | undefined): Frame => {
    const source = rewriter.enter(original, name);
    const keys = isList(source) ? undefined : Object.keys(source);
    const length = (keys ?? (source as unknown[])).length;
    ancestors.add(original);
    return { original, source: source as JsonObject, keys, length, next: 0, name, values: undefined };
  };

  let frame = enter([root], undefined);
  for (;;) {
    let before: unknown;
    let after: unknown;
    if (frame.next < frame.length) {
      const key = frame.keys?.[frame.next];
      const name = key === undefined ? frame.name : rewriter.name(key, frame.source, frame.name);
      before = frame.source[key ?? frame.next];
      if (typeof before !== 'object' || before === null || writesItself(before)) after = rewriter.leaf(before, name);
      // Left in place, a reference to an ancestor would lead back to the data as it was.
      else if (ancestors.has(before)) after = '[circular]';
      else {
        open.push(frame);
        frame = enter(before, name);
        continue;
      }
    } else {
      before = frame.original;
      after = close(frame, rewriter);
      ancestors.delete(frame.original);
      const parent = open.pop();
      if (parent === undefined) return (after as unknown[])[0];
      frame = parent;
    }
    if (!Object.is(before, after)) (frame.values ??= valuesOf(frame))[frame.next] = after;
    frame.next++;
  }
}
