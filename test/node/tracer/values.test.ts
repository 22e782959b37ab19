import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import superjson from 'superjson';
import { decodeSuperjson } from '../../../src/formats/libtrace/superjson.ts';
import { replaySource } from '../../../src/node/replay/generated-source.ts';
import { observe } from '../../../src/node/replay/observe.ts';
import { Reviver } from '../../../src/node/replay/reviver.ts';
import { LineValues } from '../../../src/node/replay/stored.ts';
import { Encoder } from '../../../src/node/runtime/encoder.ts';
import { openTree, visibleRows } from '../../../src/view/json-tree.ts';
import { check } from '../read/chunks.ts';

function lineOf(value: unknown, maxValues = 1e6) {
  const encoder = new Encoder(maxValues);
  return `{"json":{"value":${encoder.encode(value, '', 'value')}${encoder.annotations.endOfLine()}`;
}

function viewOf(value: unknown, maxValues?: number) {
  const { json, meta = {} } = JSON.parse(lineOf(value, maxValues));
  return decodeSuperjson(json, meta).value;
}

const parsed = (value: unknown) => superjson.parse<{ value: unknown }>(lineOf(value)).value;
const storedOf = (value: unknown) => new LineValues(JSON.parse(lineOf(value))).at(['value']);
const reviver = () => new Reviver({ classNamed: () => assert.fail(), fieldOf: () => assert.fail() });

const values = (key: fc.Arbitrary<string>) =>
  fc
    .anything({
      key,
      withBigInt: true,
      withMap: true,
      withSet: true,
      withTypedArray: true,
      maxDepth: 3,
      stringUnit: 'binary',
    })
    .chain((value) => fc.constantFrom(value, [value, value], { at: new Date(5), value, pattern: /a\/[.]/gu }));
const SAFE_KEYS = fc.constantFrom('a', 'b.c', 'd\\', '', '0', '"', '$', 'value');
const ANY_KEYS = fc.oneof(SAFE_KEYS, fc.constantFrom('__proto__', 'constructor', 'prototype'));

describe('recorded values', () => {
  it('are what superjson reads back', () => {
    check(fc.property(values(SAFE_KEYS), (value) => assert.deepEqual(parsed(value), value)));
  });

  it('stay readable under the keys that superjson refuses, and are rebuilt whole', () => {
    check(
      fc.property(values(ANY_KEYS), (value) => {
        parsed(value);
        assert.deepEqual(reviver().revive(storedOf(value)), value);
      }),
    );
  });

  it('can be put back into whatever the program holds by then', () => {
    check(
      fc.property(values(ANY_KEYS), values(ANY_KEYS), (value, live) =>
        assert.deepEqual(observe(reviver().revive(storedOf(value), live)), observe(value)),
      ),
    );
  });

  it('are data in a generated file', () => {
    check(
      fc.property(values(ANY_KEYS), (value) => {
        const call = { args: [storedOf(value)] };
        const literal = /^const call: RecordedCall = ([^]*);\n\nexport/m.exec(replaySource(call as never, 'lib'))?.[1];
        assert.equal(runInNewContext(`JSON.stringify(${literal})`), JSON.stringify(call));
      }),
      30,
    );
  });

  it('keep cycles and shared objects', () => {
    const shared = { set: new Set<unknown>(), map: new Map<unknown, unknown>(), self: {} };
    shared.self = shared;
    shared.set.add(shared).add(null);
    shared.map.set(shared, shared);
    for (const copy of [
      parsed([shared, shared]),
      reviver().revive(storedOf([shared, shared])),
    ] as (typeof shared)[][]) {
      const [first, second] = copy;
      assert.ok(
        first === second &&
          first.self === first &&
          first.set.has(first) &&
          first.set.has(null) &&
          first.map.get(first) === first,
      );
    }
  });

  it('stay readable whatever points at what, and wherever they are cut', () => {
    const kinds = fc.array(fc.constantFrom('object', 'array', 'map', 'set', 'error'), { minLength: 1, maxLength: 6 });
    check(
      fc.property(
        kinds,
        fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { maxLength: 14, size: 'max' }),
        fc.integer({ min: 1, max: 30 }),
        (kinds, edges, limit) => {
          const nodes = kinds.map(
            (kind) => ({ object: {}, array: [], map: new Map(), set: new Set(), error: new Error() })[kind],
          );
          for (const [index, [from, to]] of edges.entries()) {
            const [node, target] = [nodes[from % nodes.length], nodes[to % nodes.length]];
            if (node instanceof Map) node.set(index % 2 ? target : index, target);
            else if (node instanceof Set) node.add(target);
            else if (Array.isArray(node)) node.push(target);
            else Object.assign(node, { [`k${index}`]: target });
          }
          const encoder = new Encoder(limit);
          const args = nodes.map((node, index) => encoder.encode(node, 'args', index));
          superjson.parse(`{"json":{"args":[${args.join()}]${encoder.annotations.endOfLine()}`);
          assert.deepEqual(observe(reviver().revive(storedOf(nodes[0]))), observe(nodes[0]));
        },
      ),
    );
  });

  it('name classes, and what cannot be written', () => {
    class Late extends RangeError {
      code = 7n;
    }
    assert.deepEqual(
      viewOf([
        new Late('late'),
        Math.max,
        Symbol('s'),
        Promise.resolve(),
        new Date(NaN),
        {
          get a() {
            return 1;
          },
        },
      ]),
      [
        { $type: 'Late', name: 'RangeError', message: 'late', code: { $type: 'bigint', value: '7' } },
        { $type: 'function max' },
        { $type: 'Symbol(s)' },
        { $type: 'Promise' },
        { $type: 'Date', value: 'Invalid Date' },
        { a: { $type: 'getter' } },
      ],
    );
  });

  it('are cut when huge, deep or wide, and say so', () => {
    assert.deepEqual(viewOf(Array(1e6).fill(1), 3), { $type: 'Array', value: [1, 1], $cut: 999_998 });
    assert.deepEqual(viewOf(new Set([1, 2n, 3]), 3), {
      $type: 'Set',
      value: [1, { $type: 'bigint', value: '2' }],
      $cut: 1,
    });
    assert.deepEqual(viewOf('x'.repeat(250), 2), { $type: 'string', value: 'x'.repeat(200), $cut: 50 });
    let nested: unknown[] = [];
    for (let depth = 0; depth < 100_000; depth++) nested = [nested, nested];
    assert.ok(lineOf(nested, 1000).length < 200_000);
  });

  it('show in a tree as what they were, with what changed', () => {
    const before = viewOf({
      stock: new Map([
        ['tent', 2],
        ['stove', 3],
      ]),
      at: new Date(0),
      same: 1n,
    });
    const after = viewOf({
      stock: new Map([
        ['lamp', 1],
        ['tent', 1],
        ['stove', 3],
      ]),
      at: new Date(0),
      same: 1n,
    });
    const rows = visibleRows(openTree(after, { other: before }));
    assert.deepEqual(
      rows.map(({ node: { key, traced, difference } }) =>
        [key, traced?.type, traced?.literal, difference].filter(Boolean).join(' '),
      ),
      ['stock Map changed', '"lamp" alone', '"tent" changed', '"stove"', 'at Date 1970-01-01T00:00:00.000Z', 'same 1n'],
    );
  });
});
