import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { abridge } from '../../../src/analysis/diff/abridge.ts';
import { commonItems } from '../../../src/analysis/diff/common-items.ts';
import { foldRows } from '../../../src/analysis/diff/folds.ts';
import { changedPaths, pathOf } from '../../../src/analysis/diff/json-paths.ts';
import { diffWords } from '../../../src/analysis/diff/words.ts';
import { SEEDED } from '../render/conversations.ts';

const seeded = { ...SEEDED, numRuns: 150 };
const SIGNS = { same: ['', ''], gap: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };
const spelled = (pieces) => pieces.map(({ type, text }) => SIGNS[type].join(text)).join('');
const paths = (before, after) => [...changedPaths(before, after, 'exact')].map(({ keys }) => pathOf(keys));

function assertInOrder(before, after) {
  const matches = commonItems(before, after);
  for (const [index, [left, right]] of matches.entries()) {
    assert.equal(before[left], after[right]);
    assert.ok(index === 0 || (left > matches[index - 1][0] && right > matches[index - 1][1]));
  }
  return matches.length;
}

describe('common items', () => {
  it('finds as many as there are', () => {
    const items = fc.array(fc.nat(4), { maxLength: 25 });
    const most = (before, after) =>
      before
        .reduce(
          (above, item) =>
            after.reduce(
              (row, other, at) => [...row, item === other ? above[at] + 1 : Math.max(above[at + 1], row[at])],
              [0],
            ),
          Array(after.length + 1).fill(0),
        )
        .at(-1);
    fc.assert(
      fc.property(items, items, (before, after) => assertInOrder(before, after) === most(before, after)),
      seeded,
    );
  });

  it('keeps the larger part when a long stretch has moved', () => {
    const items = [...Array(3000).keys()];
    assert.equal(assertInOrder(items, [...items.slice(1000), ...items.slice(0, 1000)]), 2000);
  });

  it('finds most of them in long lists without landmarks', () => {
    const [before, after] = [1, 2].map((seed) => fc.sample(fc.noBias(fc.nat(3)), { seed, numRuns: 1500 }));
    // Random lists of four symbols have about 65% in common.
    assert.ok(assertInOrder(before, after) > 0.6 * 1500);
  });
});

describe('words', () => {
  it('marks words, not letters or lines', () => {
    assert.equal(spelled(diffWords('npm test -- café', 'npm test -- cafés now')), 'npm test -- [-café-]{+cafés now+}');
    assert.equal(spelled(diffWords('a\nb\nc\n', 'a\nx\nb\nc\n')), 'a\n{+x\n+}b\nc\n');
    assert.equal(spelled(diffWords('今天天气很好', '今天天气不好')), '今天天气[-很-]{+不+}好');
  });

  it('replaces a text that shares only chance words', () => {
    assert.equal(diffWords('Open the pod bay doors', 'Nobody expects the inquisition').length, 2);
  });

  it('does not mark what is volatile beside a real change', () => {
    assert.equal(spelled(diffWords('3 passed in 2s', '4 passed in 5s', 'observed')), '[-3-]{+4+} passed in 2s');
  });

  it('always spells both texts, in whole characters', () => {
    const text = fc.string({
      unit: fc.constantFrom('a', 'b', ' ', '\n', '😀', '😁', '5ms', '7 ms', 'x'.repeat(150), '😀'.repeat(120)),
      size: 'medium',
      maxLength: 30,
    });
    fc.assert(
      fc.property(text, text, text, text, (start, left, right, end) => {
        const pieces = diffWords(start + left + end, start + right + end, 'observed');
        const side = (skipped, of) => pieces.map((piece) => (piece.type === skipped ? '' : of(piece))).join('');
        assert.equal(
          side('added', ({ text }) => text),
          start + left + end,
        );
        assert.equal(
          side('removed', ({ text, after }) => after ?? text),
          start + right + end,
        );
        assert.ok([...pieces, ...abridge(pieces, 80).pieces].every(({ text }) => text.isWellFormed()));
      }),
      seeded,
    );
  });

  it('finds one word in a huge line, and shows only its surroundings', () => {
    const filler = 'lorem ipsum '.repeat(300_000);
    const shown = spelled(abridge(diffWords(`${filler}old ${filler}`, `${filler}new ${filler}`), 400).pieces);
    assert.match(shown, /^… [a-z ]{30,60}\[-old-\]\{\+new\+\}[a-z ]{30,60} …$/);
  });

  it('says how much of a huge change it leaves out', () => {
    const { pieces, isCut } = abridge(diffWords('a '.repeat(600_000), 'b\n'.repeat(600_000)), 400);
    assert.ok(isCut && spelled(pieces).length < 1000);
    assert.match(spelled(pieces), /1,199,\d+ more characters/);
  });
});

describe('paths', () => {
  it('names the deepest places, whatever the order of keys', () => {
    const before = { user: { name: 'Ada', tags: ['a', 'b'] }, 'content-type': 1, gone: null };
    const after = { 'content-type': '1', user: { tags: ['a', 'c'], name: 'Ada' }, fresh: 2n ** 64n };
    assert.deepEqual(paths(before, after), ['user.tags[1]', '["content-type"]', 'gone', 'fresh']);
  });

  it('sees an inserted item as one change', () => {
    assert.deepEqual(paths([{ n: 1 }, { n: 2 }], [{ n: 0 }, { n: 1 }, { n: 2 }]), ['[0]']);
  });

  it('finds a path exactly when values differ', () => {
    const value = fc.jsonValue({ maxDepth: 3 }).map((each) => JSON.parse(JSON.stringify(each)));
    fc.assert(
      fc.property(value, value, (left, right) => {
        assert.deepEqual(paths(left, structuredClone(left)), []);
        assert.equal(paths(left, right).length === 0, isDeepStrictEqual(left, right));
      }),
      seeded,
    );
  });

  it('takes any depth, and values that hold themselves', () => {
    const nested = (leaf) => JSON.parse(`${'['.repeat(20_000)}${leaf}${']'.repeat(20_000)}`);
    assert.deepEqual(paths(nested(1), nested(2)), ['[0]'.repeat(20_000)]);
    const loop = (n) => {
      const value = { n, self: {} };
      return (value.self = value);
    };
    assert.equal(paths(loop(1), loop(2))[0], 'n');
  });
});

it('folds what is far from any difference', () => {
  const rows = [...'=====~=======~=~==='].map((sign) => ({
    type: sign === '=' ? ('same' as const) : ('changed' as const),
  }));
  const drawn = (isOpen?) =>
    foldRows(rows, 2, isOpen)
      .map(({ index, count }) => count ?? (rows[index].type === 'same' ? '=' : '~'))
      .join('');
  assert.equal(drawn(), '3==~==3==~=~===');
  assert.equal(
    drawn((index) => index === 0),
    '=====~==3==~=~===',
  );
});
