import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { Framer } from '../../../src/read/framer.ts';
import { salvage } from '../../../src/read/salvage.ts';
import { check, cuts, piecesOf } from './chunks.ts';

const awkward = fc.string({ unit: fc.constantFrom(...'{}[]",:\\\n\r a\u2028é😀') });
const record = fc.record(
  {
    text: awkward,
    list: fc.array(awkward, { maxLength: 3 }),
    inner: fc.record({ count: fc.nat() }, { noNullPrototype: true }),
  },
  { noNullPrototype: true },
);
const records = fc.array(record, { minLength: 2, maxLength: 6 });

function frame(text: string, at?: number[]) {
  const found = { values: [] as unknown[], lines: [] as number[], badLines: [] as (number | undefined)[] };
  const framer = new Framer({
    record(value, line) {
      found.values.push(value);
      found.lines.push(line);
    },
    problem: ({ line }) => found.badLines.push(line),
  });
  if (at === undefined) framer.writeWhole(text);
  else for (const piece of piecesOf(text, at)) framer.write(piece as string);
  framer.end();
  return found;
}

describe('Framer', () => {
  it('finds the same values in any layout and any chunks', () => {
    const separator = fc.constantFrom('', ' ', '\n', '\r\n', '\n\n', ',\n', '\n\uFEFF');
    check(
      fc.property(records, fc.constantFrom('', '  ', '\t'), separator, cuts(600), (values, indent, between, at) => {
        const text = values.map((value) => JSON.stringify(value, undefined, indent)).join(between);
        assert.deepEqual([frame(text).values, frame(text).badLines], [values, []]);
        assert.deepEqual(frame(text, at), frame(text));
      }),
    );
  });

  it('reads server-sent events, whose data may take several lines', () => {
    check(
      fc.property(records, fc.nat(1), cuts(600), (values, indent, at) => {
        const data = (value: unknown) => JSON.stringify(value, undefined, indent).replaceAll('\n', '\r\ndata:');
        const events = values.map((value) => `: hello\r\nid: 1\r\nevent: x\r\ndata: ${data(value)}\r\n\r\n`);
        const found = frame(`${events.join('')}data: [DONE]\r\n`, at);
        assert.deepEqual([found.values, found.badLines], [values, []]);
      }),
    );
  });

  it('loses only the line that is cut off, wherever it is cut', () => {
    check(
      fc.property(records, fc.nat(), fc.nat(), (values, pick, length) => {
        const lines = values.map((value) => JSON.stringify(value));
        const bad = pick % lines.length;
        const found = frame(lines.with(bad, lines[bad]!.slice(0, 1 + (length % (lines[bad]!.length - 1)))).join('\n'));
        assert.deepEqual(found.values, values.toSpliced(bad, 1));
        assert.deepEqual(found.lines, lines.map((_, index) => index + 1).toSpliced(bad, 1));
        assert.deepEqual(found.badLines, [bad + 1]);
      }),
      2000,
    );
  });

  it('loses no good line among any number of cut-off and stray ones', () => {
    const bad = fc.constantFrom('{"a":', '{"a":[', '{"a":[1,', '{"a":"x', '{"a":1,', '[INFO] up', 'Done.', '{');
    check(
      fc.property(fc.array(fc.oneof(record, bad), { minLength: 2 }), (items) => {
        const found = frame(items.map((item) => (typeof item === 'string' ? item : JSON.stringify(item))).join('\n'));
        const isGood = (item: unknown) => typeof item === 'object' && item !== null && 'text' in item;
        assert.deepEqual(found.values.filter(isGood), items.filter(isGood));
        assert.equal(found.badLines.length > 0, !items.every(isGood));
      }),
      2000,
    );
  });

  it('frames any text the same whole and in chunks', () => {
    const token = fc.constantFrom('{', '}', '[', ']', '"a"', '"', ':', ',', '1', '\n', ' ', '\\', '{"a":1}', 'data: ');
    check(
      fc.property(fc.array(token, { maxLength: 14 }), cuts(30), (tokens, at) =>
        assert.deepEqual(frame(tokens.join(''), at), frame(tokens.join(''))),
      ),
      5000,
    );
  });

  it('reports a line whose start is cut off at a colon, which is a comment only in an event stream', () => {
    assert.deepEqual(frame(':"a"}\n{"b":1}\n:2}\n', []).badLines, [1, 3]);
    assert.deepEqual(frame(': hello\n\ndata: {"b":1}\n: bye\n', []).badLines, []);
  });

  it('counts the lines of a long indented value, and finds its end or its damage wherever that is', () => {
    const rows = Array.from({ length: 4000 }, (_, row) => ({ row, note: 'a "quoted" } bracket' }));
    const long = JSON.stringify(rows, undefined, 2);
    const next = long.split('\n').length + 1;
    const at = [10, 70_000, 70_001, 150_000];
    for (const text of [
      long,
      `${long.slice(0, -2)} ]\n`,
      long.replace('\n  {\n    "row": 3000', '\n{\n    "row": 3000'),
    ])
      assert.deepEqual(frame(`${text}\n{"b":1}`, at), { values: [rows, { b: 1 }], lines: [1, next], badLines: [] });
    const damaged = frame(long.replace('"row": 3000', '"row" 3000'), at);
    assert.deepEqual([damaged.values, damaged.badLines], [[rows.toSpliced(3000, 1)], [2 + 4 * 3000]]);
  });

  it('does not take a colon that starts a line of JSON for a comment', () => {
    assert.deepEqual(frame('{"a"\n: 1}', []).values, [{ a: 1 }]);
  });
});

describe('salvage', () => {
  it('keeps exactly the whole items of a document that is cut off', () => {
    check(
      fc.property(records, fc.nat(), (values, length) => {
        const upTo = (count: number) =>
          `{"id":1,"items":[${values
            .slice(0, count)
            .map((value) => JSON.stringify(value))
            .join()}`;
        const shortest = upTo(1).length;
        const text = upTo(values.length).slice(0, shortest + (length % (upTo(values.length).length - shortest)));
        const whole = values.filter((_, index) => upTo(index + 1).length <= text.length);
        assert.deepEqual(salvage(text)?.value, { id: 1, items: whole });
      }),
    );
  });

  it('drops one damaged item of an indented list, and names its line', () => {
    check(
      fc.property(records, fc.nat(), (values, pick) => {
        const bad = pick % values.length;
        const text = JSON.stringify(
          values.map((value, index) => (index === bad ? { broken: 1 } : value)),
          undefined,
          2,
        );
        const line = text.slice(0, text.indexOf('"broken"')).split('\n').length - 1;
        const found = frame(text.replace('"broken"', '"broken'));
        assert.deepEqual([found.values, found.badLines], [[values.toSpliced(bad, 1)], [line]]);
      }),
    );
  });
});
