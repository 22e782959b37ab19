// Recorded values as the data in a generated file: JSON, with `{ $: kind }` for what JSON lacks.
import { pathTo, type Note } from '../../formats/libtrace/notes.ts';
import { asList, asObject, isList, isObject, type JsonObject } from '../../json/values.ts';
import { addTo } from '../../model/maps.ts';
import { TraceError } from '../../model/error.ts';

export type Stored = null | boolean | number | string | Stored[] | Tagged | { [key: string]: Stored };

export type Tagged = {
  /** One of superjson's tags, or `object`, `array`, `class`, `opaque` or `cycle`. */
  $: string;
  /** Null for an object without a prototype. */
  class?: string | null;
  file?: string;
  frozen?: true;
  lastIndex?: number;
  /** Shared by the copies of one object. */
  id?: number;
  value?: Stored;
};

/** A part of a value that the trace does not hold, or that cannot be built from it alone. */
export interface Flaw {
  path: string;
  kind: 'opaque' | 'cut' | 'partial' | 'instance';
  /** What is opaque, or the name of the class. */
  label: string;
  file?: string;
  /** For a field of an instance. */
  member?: { key: string; class: string; file: string | undefined };
}

/** Twice what the tracer writes, since each entry of a Map is two levels. */
const MAX_DEPTH = 100;

export function isTagged(value: Stored): value is Tagged {
  return isObject(value) && '$' in value;
}

function simplest(tagged: Tagged): Stored {
  const { $: kind, value = null } = tagged;
  return (kind === 'object' || kind === 'array') && Object.keys(tagged).length === 2 && !isTagged(value)
    ? value
    : tagged;
}

function mapMembers(value: Stored, change: (member: Stored) => Stored): Stored {
  if (Array.isArray(value)) return value.map(change);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, change(member)]));
}

/** Without what only building it needs. */
export function comparable(stored: Stored): Stored {
  if (!isTagged(stored)) return mapMembers(stored, comparable);
  const { id, file, frozen, value, ...rest } = stored;
  return value === undefined ? rest : simplest({ ...rest, value: mapMembers(value, comparable) });
}

/** The values of one line. */
export class LineValues {
  readonly json: JsonObject;
  readonly #tags = new Map<string, unknown>();
  readonly #notes = new Map<string, Note[]>();
  readonly #originals = new Map<string, string>();
  readonly #ids = new Map<string, number>();

  /** Ids count on from `firstId`, so that those of several lines can be used together. */
  constructor({ json, meta }: JsonObject, firstId = 1) {
    const { values, referentialEqualities, notes } = asObject(meta) ?? {};
    this.json = asObject(json) ?? {};
    const pending: [string, unknown][] = [['', values]];
    for (const [base, annotations] of pending) {
      for (const [path, annotation] of Object.entries(asObject(annotations) ?? {})) {
        const [tag, inner] = asList(annotation);
        this.#tags.set(base + path, tag);
        pending.push([`${base}${path}.`, inner]);
      }
    }
    for (const [original, paths] of Object.entries(asObject(referentialEqualities) ?? {}))
      for (const path of asList(paths)) this.#originals.set(String(path), original);
    for (const note of asList(notes).filter(isList) as Note[]) {
      if (note[1] === 'tag') this.#tags.set(note[0], note[2]);
      else if (note[1] === 'same') this.#originals.set(note[0], note[2]);
      else addTo(this.#notes, note[0], note);
    }
    // A cycle inside a repeat points at the repeat, which is one step from the original.
    for (const [path, near] of this.#originals) {
      const original = this.#originals.get(near) ?? near;
      const id = this.#ids.get(original) ?? this.#ids.size + firstId;
      this.#ids.set(original, id).set(path, id);
    }
  }

  get idCount(): number {
    return this.#ids.size;
  }

  /** The value under these keys. What it lacks is added to `flaws`. */
  at(keys: (string | number)[], flaws: Flaw[] = []): Stored {
    const convert = (json: unknown, path: string, depth: number, member?: Flaw['member']): Stored => {
      if (depth > MAX_DEPTH) throw new TraceError('its values are nested too deeply');
      const tagged = this.#describe(json, path, flaws, member);
      const id = this.#ids.get(path);
      if (id !== undefined) tagged.id = id;
      if (['undefined', 'opaque', 'cycle'].includes(tagged.$)) return tagged;
      const owner = tagged.class ? { class: tagged.class, file: tagged.file } : undefined;
      let value = json as Stored;
      if (isList(json)) value = json.map((item, index) => convert(item, pathTo(path, index), depth + 1));
      else if (isObject(json))
        value = Object.fromEntries(
          Object.entries(json).map(([key, item]) => [
            key,
            convert(item, pathTo(path, key), depth + 1, owner && { ...owner, key }),
          ]),
        );
      return simplest({ ...tagged, value });
    };
    const json = keys.reduce<unknown>((holder, key) => (holder as JsonObject | null | undefined)?.[key], this.json);
    return json === undefined ? { $: 'undefined' } : convert(json, keys.reduce<string>(pathTo, ''), 0);
  }

  #describe(json: unknown, path: string, flaws: Flaw[], member: Flaw['member']): Tagged {
    const original = this.#originals.get(path);
    if (original !== undefined && (json === null || path.startsWith(`${original}.`))) return { $: 'cycle' };
    const tagged: Tagged = { $: isList(json) ? 'array' : 'object' };
    const tag = this.#tags.get(path);
    if (typeof tag === 'string') tagged.$ = tag;
    else if (isList(tag)) {
      // libtrace itself marks an instance so.
      if (tag[0] === 'class') flaws.push({ path, kind: 'instance', label: String(tag[1]) });
      else tagged.$ = String(tag[0]);
      tagged.class = String(tag[1]);
    }
    for (const note of this.#notes.get(path) ?? []) {
      if (note[1] === 'bare') tagged.class = null;
      else if (note[1] === 'frozen') tagged.frozen = true;
      else if (note[1] === 'lastIndex') tagged.lastIndex = note[2];
      else if (note[1] === 'cut' || note[1] === 'partial') flaws.push({ path, kind: note[1], label: '' });
      else if (note[1] === 'opaque') {
        flaws.push({ path, kind: 'opaque', label: note[2], member });
        return { $: 'opaque', value: note[2].replace(/^function .*/s, 'function') };
      } else if (note[1] === 'instance' || note[1] === 'class') {
        flaws.push({ path, kind: 'instance', label: note[2], file: note[3] ?? undefined });
        if (note[1] === 'class') tagged.$ = 'class';
        tagged.class = note[2];
        if (note[3]) tagged.file = note[3];
      }
    }
    return tagged;
  }
}
