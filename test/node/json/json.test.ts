import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { parseEmbeddedJson, parseJson, tryParseJson } from '../../../src/json/parse.ts';
import { stringifyJson } from '../../../src/json/stringify.ts';
import { check } from '../read/chunks.ts';

const unsafe = fc.tuple(fc.bigInt(2n ** 53n, 10n ** 40n), fc.constantFrom(1n, -1n)).map(([size, sign]) => size * sign);
const lookalike = fc
  .array(fc.oneof(unsafe, fc.constantFrom('"', '\\', ':', ',', '[', ' ')))
  .map((pieces) => pieces.join(''));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(unsafe, lookalike, fc.maxSafeInteger(), fc.constantFrom(null, true, 0.1234567890123456, 1e300, -2.5e-40)),
    fc.array(tie('value')),
    fc.dictionary(lookalike, tie('value'), { noNullPrototype: true }),
  ),
}));

describe('parseJson', () => {
  it('reads back what stringifyJson wrote, with large integers as bigints and their lookalikes as text', () => {
    check(
      fc.property(value, fc.nat(2), (each, indent) => assert.deepEqual(parseJson(stringifyJson(each, indent)), each)),
    );
  });

  it('changes to bigints exactly where doubles stop being safe', () => {
    assert.deepEqual(parseJson('[9007199254740991,9007199254740992,-9007199254740993]'), [
      9007199254740991,
      9007199254740992n,
      -9007199254740993n,
    ]);
  });

  it('leaves long fractions and exponents as doubles', () => {
    const text = '[12345678901234567890.5,1e21,0.12345678901234567890,1E-12345678901234567890]';
    assert.deepEqual(parseJson(text), JSON.parse(text));
  });

  it('finds a large integer at any offset, and mends no invalid JSON', () => {
    for (let offset = 0; offset < 40; offset++)
      assert.equal(parseJson(`${' '.repeat(offset)}9007199254740993`), 9007199254740993n);
    const long = ' '.repeat(200_000);
    assert.deepEqual(parseJson(`${long}[9007199254740993,"[12345678901234567890]"]`), [
      9007199254740993n,
      '[12345678901234567890]',
    ]);
    for (const text of ['{12345678901234567890:1}', '[012345678901234567890]', '["a,12345678901234567890]'])
      assert.throws(() => parseJson(long + text), SyntaxError);
  });

  it('treats __proto__ as a key like any other', () => {
    const text = '{"__proto__":{"id":90071992547409930}}';
    assert.equal(stringifyJson(parseJson(text)), text);
    assert.equal(Object.getPrototypeOf(parseJson(text)), Object.prototype);
  });

  it('has forms that give undefined for other text', () => {
    assert.deepEqual(
      [tryParseJson('{'), parseEmbeddedJson('12'), parseEmbeddedJson(' [1]')],
      [undefined, undefined, [1]],
    );
  });
});

describe('stringifyJson', () => {
  it('writes what JSON.stringify would, also when a bigint forces it to do the work itself', () => {
    check(
      fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.nat(4), (each, indent) =>
        assert.equal(stringifyJson([each, 7n], indent), JSON.stringify([each, 7], undefined, indent)),
      ),
    );
  });

  it('leaves out what JSON cannot hold', () => {
    assert.equal(stringifyJson({ a: 1n, b: undefined, c: Math.max, d: [Math.max, NaN] }), '{"a":1,"d":[null,null]}');
    assert.equal(stringifyJson(Math.max), '');
  });

  it('marks a cycle, but not a value that merely occurs twice', () => {
    const shared = {};
    const loop: unknown[] = [shared, shared];
    loop.push(loop);
    assert.equal(stringifyJson(loop), '[{},{},"[circular]"]');
  });

  it('takes 100,000 levels of nesting', () => {
    const text = `${'['.repeat(100_000)}90071992547409930${']'.repeat(100_000)}`;
    assert.equal(stringifyJson(parseJson(text)), text);
    assert.ok(stringifyJson(parseJson(text), 2).length < 2 * text.length);
  });
});

describe("Python's numbers that JSON lacks", () => {
  it('become strings, and the same words inside strings are left alone', () => {
    const text = '{"loss": NaN, "bounds": [-Infinity, Infinity], "note": "NaN \\" Infinity"}';
    assert.deepEqual(tryParseJson(text), { loss: 'NaN', bounds: ['-Infinity', 'Infinity'], note: 'NaN " Infinity' });
    assert.equal(tryParseJson('{"loss": NaN, "cut'), undefined);
  });
});
