// Reads superjson's annotations: https://github.com/flightcontrolhq/superjson
// That package rebuilds Maps, Errors and cycles, which JSON cannot hold, and throws on a class that is not registered.
import { asList, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';

const TYPE_NAMES = new Map([
  ['map', 'Map'],
  ['set', 'Set'],
  ['regexp', 'RegExp'],
]);

function keysOf(path: string): string[] {
  if (!path.includes('\\')) return path.split('.');
  const keys = [''];
  for (const [token] of path.matchAll(/\\[\\.]|[^]/g)) {
    if (token === '.') keys.push('');
    else keys[keys.length - 1] += token.slice(-1);
  }
  return keys;
}

/** Edits a value without touching it: whatever lies on the way to an edit is copied, once. */
class Draft {
  readonly #copies = new Set<unknown>();

  own(value: unknown): unknown {
    if (typeof value !== 'object' || value === null || this.#copies.has(value)) return value;
    const copy = isList(value) ? [...value] : { ...value };
    this.#copies.add(copy);
    return copy;
  }

  /** Does nothing where the path leads nowhere. */
  edit(root: unknown, path: string, change: (value: unknown) => unknown): void {
    const keys = keysOf(path);
    let value = root;
    for (const [index, key] of keys.entries()) {
      if (typeof value !== 'object' || value === null || !Object.prototype.propertyIsEnumerable.call(value, key))
        return;
      const holder = value as JsonObject;
      value = this.own(holder[key]);
      holder[key] = index === keys.length - 1 ? change(value) : value;
    }
  }
}

/** A repeat is written out in full, unless it is where a cycle was cut. */
function repeatOf(original: unknown, path: unknown, value: unknown): unknown {
  const isCycle = value === null || String(path).startsWith(`${String(original)}.`);
  return isCycle ? { $type: 'circular', value: original } : value;
}

function typed(tag: unknown, value: unknown): unknown {
  const name = asString(isList(tag) ? tag[1] : tag) ?? '';
  const $type = TYPE_NAMES.get(name) ?? name;
  if (isObject(value) && !('$type' in value)) return { $type, ...value };
  return tag === 'undefined' ? { $type } : { $type, value };
}

/** What one of the tracer's notes makes of a value. See notes.ts. */
function noted([path, kind, detail]: readonly unknown[], value: unknown): unknown {
  if (kind === 'opaque') return { $type: String(detail) };
  if (kind === 'same') return repeatOf(detail, path, value);
  if (kind === 'tag') return typed(detail, value);
  if (kind !== 'cut' && kind !== 'instance' && kind !== 'class') return value;
  const $type = kind === 'class' ? `class ${String(detail)}` : detail;
  if (kind !== 'cut') return isObject(value) ? Object.assign({ $type, ...value }, { $type }) : { $type, value };
  return isObject(value)
    ? { ...value, $cut: detail }
    : { $type: isList(value) ? 'Array' : 'string', value, $cut: detail };
}

/**
 * The payload with each value that JSON lacks as an object that names its `$type`. An instance keeps its fields
 * beside that name; anything else has its stored form in `value`. `$cut` counts what was left out of a large one.
 */
export function decodeSuperjson(json: JsonObject, meta: JsonObject): JsonObject {
  const draft = new Draft();
  const root = draft.own(json) as JsonObject;

  const repeats = asObject(meta.referentialEqualities);
  for (const original in repeats)
    for (const path of asList(repeats[original]))
      draft.edit(root, asString(path) ?? '', (value) => repeatOf(original, path, value));

  const edits: [path: string, change: (value: unknown) => unknown][] = [];
  const pending: [base: string, annotations: unknown][] = [['', meta.values]];
  for (const [base, annotations] of pending) {
    if (!isObject(annotations)) continue;
    for (const path in annotations) {
      const [tag, inner] = asList(annotations[path]);
      if (asString(isList(tag) ? tag[1] : tag) !== undefined) edits.push([base + path, (value) => typed(tag, value)]);
      if (inner !== undefined) pending.push([`${base}${path}.`, inner]);
    }
  }
  const notes = asList(meta.notes).filter(isList);
  const isTag = (note: readonly unknown[]): number => Number(note[1] === 'tag');
  for (const note of notes.sort((left, right) => isTag(right) - isTag(left)))
    edits.push([String(note[0]), (value) => noted(note, value)]);
  // What is inside a value comes first, since an edit may wrap the value.
  for (const [path, change] of edits.sort(([left], [right]) => right.length - left.length))
    draft.edit(root, path, change);
  return root;
}
