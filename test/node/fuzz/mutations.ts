// Damage to the fixtures, of the kinds that producers, editors and broken disks do, and some that nobody does.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { builtInFormats } from '../../../src/formats/index.ts';
import { stringifyJson } from '../../../src/json/stringify.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { recordsIn } from '../../../src/read/framer.ts';
import { toJson } from '../../../src/render/json.ts';
import { fixtureNames, fixtureUrl } from '../formats/fixtures.ts';
import { ODD_VALUES, slotsOf } from '../formats/slots.ts';

/** Gives a whole number below its limit. */
export type Draw = (limit: number) => number;

export interface Log {
  name: string;
  text: string;
  isExport?: boolean;
}

const written: Log[] = builtInFormats
  .filter(({ id }) => id !== 'traceglass')
  .flatMap(({ id }) =>
    fixtureNames(id).map((name) => ({ name: `${id}/${name}`, text: readFileSync(fixtureUrl(id, name), 'utf8') })),
  );
const exported = written
  .filter((_, index) => index % 10 === 0)
  .map(({ name, text }) => ({
    name: `export of ${name}`,
    text: toJson(readTrace(text), { redact: false }),
    isExport: true,
  }));
export const LOGS = [...written, ...exported];

export const pick = <Item>(draw: Draw, items: readonly Item[]) => items[draw(items.length)] as Item;

/** A failure shows these numbers, and shrinks to the fewest mutations. */
export const dice = fc.array(fc.noBias(fc.nat()), { minLength: 8, maxLength: 60, size: 'max' });

export function drawFrom(numbers: number[]): { draw: Draw; hasMore: () => boolean } {
  let used = 0;
  return { draw: (limit) => (numbers[used++] ?? 0) % limit, hasMore: () => used < numbers.length };
}

const NAMES = ['__proto__', 'constructor', 'toString', 'length', 'hasOwnProperty', '', '0', '-1', '4294967294'];
const NUMBERS = [0.5, -0, -1e300, 2 ** 31, 2 ** 32 - 2, 2 ** 53, 8.64e15 + 1, 1e21, 5e-324];
const TEXTS = ['{', '{"a":', '[]', 'null', '"', '\ud800', '\0', '\n', '\x1b[', '%', '1e999', '0000-00-00T00:00:00Z'];

type Holder = Record<string, unknown>;
type Slot = [holder: Holder, key: string];
type Mutation = (slot: Slot, slots: Slot[], draw: Draw) => void;

const valueAt = ([holder, key]: Slot) => (Object.hasOwn(holder, key) ? structuredClone(holder[key]) : null);
const put = ([holder, key]: Slot, value: unknown) =>
  void Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });

export const recordsOf = ({ text }: Log) => recordsIn(text)?.records ?? [];

function inSomeList(change: (list: unknown[], draw: Draw) => unknown): Mutation {
  return (_, slots, draw) => {
    const lists = slots.flatMap(([holder]) => (Array.isArray(holder) ? [holder as unknown[]] : []));
    if (lists.length > 0) change(pick(draw, lists), draw);
  };
}

const MUTATIONS: Mutation[] = [
  (slot, _, draw) => put(slot, structuredClone(pick(draw, ODD_VALUES))),
  (slot, _, draw) => put(slot, pick(draw, typeof valueAt(slot) === 'number' ? NUMBERS : [...NAMES, ...TEXTS])),
  ([holder, key]) => void (Array.isArray(holder) || delete holder[key]),
  (slot, _, draw) => void (Array.isArray(slot[0]) || put([slot[0], pick(draw, NAMES)], valueAt(slot))),
  (slot, slots, draw) => put(slot, valueAt(pick(draw, slots))),
  (slot) => put(slot, stringifyJson(valueAt(slot))),
  (slot) => put(slot, [valueAt(slot)]),
  // Another record's value for the same field, such as its type or its time.
  (slot, slots, draw) =>
    put(
      slot,
      valueAt(
        pick(
          draw,
          slots.filter(([, key]) => key === slot[1]),
        ),
      ),
    ),
  // Ids that collide, and parents that form a loop.
  (_, slots, draw) => {
    const ids = slots.filter(([, key]) => /id$/i.test(key));
    if (ids.length > 0) put(pick(draw, ids), valueAt(pick(draw, ids)));
  },
  (_, slots, draw) => {
    const holdsJson = slots.filter(([holder, key]) => typeof holder[key] === 'string' && /^[[{]/.test(holder[key]));
    if (holdsJson.length === 0) return;
    const slot = pick(draw, holdsJson);
    const inner = recordsOf({ name: '', text: valueAt(slot) as string });
    mutateValues(inner, draw);
    put(slot, inner.map((value) => stringifyJson(value)).join('\n'));
  },
  inSomeList((list, draw) => list.splice(draw(list.length), 1)),
  inSomeList((list, draw) => list.splice(draw(list.length), 0, structuredClone(pick(draw, list)))),
  inSomeList((list, draw) => list.splice(draw(list.length), 0, ...list.splice(draw(list.length), 1))),
  inSomeList((list) => list.reverse()),
  inSomeList((list, draw) => list.splice(draw(list.length), 0, pick(draw, recordsOf(pick(draw, LOGS))))),
];

function mutateValues(records: unknown[], draw: Draw): void {
  const slots = slotsOf(records);
  if (slots.length > 0) pick(draw, MUTATIONS)(pick(draw, slots), slots, draw);
}

const SYNTAX = ['{', '}', '[', ']', '"', '\\', ',', ':', '\n', '\r', '\n\n', 'data: ', '\uFEFF', '9'.repeat(20), 'é😀'];

export function mutateText(text: string, draw: Draw, pieces: readonly string[] = SYNTAX): string {
  const at = draw(text.length + 1);
  const end = at + pick(draw, [0, 1, 1, 5, 80]);
  const from = draw(text.length + 1);
  const inserted = pick(draw, ['', pick(draw, pieces), pick(draw, pieces), text.slice(from, from + 40)]);
  return text.slice(0, at) + inserted + text.slice(end);
}

/** A fixture's records after some mutations. */
export function mutatedLog(numbers: number[]): { log: Log; records: unknown[]; draw: Draw } {
  const { draw, hasMore } = drawFrom(numbers.slice(4));
  const own = drawFrom(numbers).draw;
  const log = pick(own, LOGS);
  const records = recordsOf(log);
  while (hasMore() && records.length > 0) mutateValues(records, draw);
  return { log, records, draw: own };
}

export const asLines = (records: unknown[]) => records.map((record) => `${stringifyJson(record)}\n`).join('');
