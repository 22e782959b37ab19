import { stringifyJson, textOf } from '../../json/stringify.ts';
import type { JsonObject } from '../../json/values.ts';
import type { TraceEvent } from '../../model/events.ts';
import { elideBinary } from '../../view/binary.ts';
import { plainText } from '../../view/plain-text.ts';
import type { Field, FieldName } from './fields.ts';
import { Fingerprints, isContainer } from './fingerprints.ts';
import { changedPaths, pathOf, type PathChange } from './json-paths.ts';
import type { Step } from './steps.ts';
import { diffWords, type Piece } from './words.ts';

/** One difference between two steps. A side that has nothing at the path is absent. */
export interface Change {
  field: FieldName;
  /** Within the field, such as `items[2].name`; empty for the field as a whole. */
  path: string;
  before?: unknown;
  after?: unknown;
  /** Both sides as text that is safe to print. */
  words: Piece[];
  /** The difference lies in what was masked, so both sides read the same. */
  masked?: true;
  /** The field has further changes, which were not listed. */
  more?: true;
}

/** Gives an event as it may be shown. */
export type Mask = (event: TraceEvent) => TraceEvent;

/** A step's fields as they are, and as they may be shown. */
export interface Seen {
  raw: Field[];
  shown: Field[];
}

/** For each field. */
const MAX_CHANGES = 200;

export function maskStep({ event, result, depth }: Step, mask: Mask): Step {
  return { event: mask(event), result: result && mask(result), depth };
}

function readable(value: unknown): string {
  return plainText(elideBinary(textOf(value)));
}

function wordsOf({ before, after, tolerance }: PathChange): Piece[] {
  if (typeof before === 'string' && typeof after === 'string') {
    const words = diffWords(readable(before), readable(after), tolerance);
    if (words.some(({ type }) => type !== 'same')) return words;
    // A carriage return or a colour code shows only when it is spelled out.
    return diffWords(readable(stringifyJson(before)), readable(stringifyJson(after)), tolerance);
  }
  // Quotes tell "3" from 3, and are noise where there is nothing to tell apart.
  const spell = (value: unknown): string =>
    readable(value !== '' && (before === undefined || after === undefined) ? value : stringifyJson(value));
  const words: Piece[] = [
    { type: 'removed', text: spell(before) },
    { type: 'added', text: spell(after) },
  ];
  return words.filter(({ text }) => text !== '');
}

function pathsOf(before: Field | undefined, after: Field | undefined): PathChange[] {
  // JSON that was broken and then mended is best compared as it was written.
  const asWritten = !isContainer(before?.value) || !isContainer(after?.value);
  const valueOf = (field: Field | undefined): unknown =>
    asWritten && field !== undefined ? (field.source ?? textOf(field.value)) : field?.value;
  const tolerance = (after ?? before)?.tolerance ?? 'exact';
  const paths: PathChange[] = [];
  for (const path of changedPaths(valueOf(before), valueOf(after), tolerance, new Fingerprints()))
    if (paths.push(path) > MAX_CHANGES) break;
  return paths;
}

function valueAt(root: unknown, keys: PathChange['keys']): unknown {
  let value = root;
  for (const key of keys)
    value = isContainer(value) && Object.hasOwn(value, key) ? (value as JsonObject)[key] : undefined;
  return value;
}

/** The changes that masking hid. A path is named only if the masked value has it, since a key can be a secret too. */
function maskedChanges(field: FieldName, raw: PathChange[], listed: Change[], shown: unknown): Change[] {
  const paths = new Set(listed.map(({ path }) => path));
  const at = (path: string, value: unknown): Change => {
    const words: Piece[] = [{ type: 'same', text: readable(value) }];
    return { field, path, before: value, after: value, words, masked: true };
  };
  const hidden = raw.flatMap(({ keys }) => {
    const value = valueAt(shown, keys);
    return paths.has(pathOf(keys)) || !textOf(value).includes('[REDACTED') ? [] : [at(pathOf(keys), value)];
  });
  return hidden.length + listed.length === 0 && raw.length > 0 ? [at('', shown)] : hidden;
}

function changesIn(field: FieldName, before: Seen, after: Seen): Change[] {
  const named = (fields: Field[]): Field | undefined => fields.find(({ name }) => name === field);
  const raw = pathsOf(named(before.raw), named(after.raw));
  if (raw.length === 0) return [];
  const isMasked = before.raw !== before.shown || after.raw !== after.shown;
  const paths = isMasked ? pathsOf(named(before.shown), named(after.shown)) : raw;
  const changes = paths.slice(0, MAX_CHANGES).map((path, index): Change => ({
    field,
    path: pathOf(path.keys),
    ...(path.before !== undefined && { before: path.before }),
    ...(path.after !== undefined && { after: path.after }),
    words: wordsOf(path),
    ...(index === MAX_CHANGES - 1 && paths.length > MAX_CHANGES && { more: true }),
  }));
  return isMasked ? changes.concat(maskedChanges(field, raw, changes, named(after.shown)?.value)) : changes;
}

/** Whether a field differs is decided before masking; how it differs, after. So no piece of a secret can show. */
export function changesBetween(before: Seen, after: Seen): Change[] {
  const names = new Set([...before.raw, ...after.raw].map(({ name }) => name));
  return [...names].flatMap((name) => changesIn(name, before, after));
}

/** `shown` is `step` after masking. */
export function seenAs(step: Step, shown: Step, fieldsOf: (step: Step) => Field[]): Seen {
  const raw = fieldsOf(step);
  return { raw, shown: shown.event === step.event && shown.result === step.result ? raw : fieldsOf(shown) };
}
