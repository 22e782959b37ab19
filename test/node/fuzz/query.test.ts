import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { hasTerm, toggleTerm } from '../../../src/analysis/search/chips.ts';
import { parseQuery, termsOf, wordPattern } from '../../../src/analysis/search/query.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { check } from '../read/chunks.ts';
import { dice, drawFrom, LOGS, mutateText, pick } from './mutations.ts';

const QUERIES = ['tool:bash is:error', '-kind:model "no such file"', 'duration:>2.5s attempt:<=2', 'tool:"a \\" b" -c'];
const SYNTAX = [...'"\\-: \t\n<>=.*([{$^|µİ😀', '\ud83d', 'is:', 'tool:', 'kind:', 'constructor:', '__proto__', '1e9'];

const queries = dice.map((numbers) => {
  const { draw, hasMore } = drawFrom(numbers);
  let query = pick(draw, QUERIES);
  while (hasMore()) query = mutateText(query, draw, SYNTAX);
  return query;
});

const events = LOGS.flatMap(({ text }) => readTrace(text).runs.flatMap((run) => run.events.slice(0, 2)));
const withoutSpace = (text: string) => text.replace(/\s/g, '');

describe('a mutated query', () => {
  it('is split into terms with no character lost, and can be run and highlighted', () => {
    check(
      fc.property(queries, (text) => {
        assert.equal(withoutSpace(termsOf(text).reduce((all, { source }) => all + source, '')), withoutSpace(text));
        const { words, test } = parseQuery(text);
        for (const word of words) assert.match(word, new RegExp(`^${wordPattern(word)}$`, 'i'));
        for (const event of events) assert.equal(typeof test(event), 'boolean');
      }),
    );
  });

  it('takes a chip and gives it back, and still means the same', () => {
    check(
      fc.property(queries, (text) => {
        const chip = 'is:recovered';
        const added = toggleTerm(text, chip);
        assert.ok(hasTerm(added, chip), `${added} lacks the chip`);
        const [before, after] = [parseQuery(text), parseQuery(toggleTerm(added, chip))];
        assert.deepEqual(after.words, before.words);
        assert.deepEqual(events.map(after.test), events.map(before.test));
      }),
    );
  });
});
