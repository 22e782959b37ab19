import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { exportOf, spanShapes } from '../../../bench/span-shapes.ts';
import { stats } from '../../../src/analysis/stats.ts';
import { sortInSteps } from '../../../src/model/sort-in-steps.ts';
import { finish, type Steps } from '../../../src/model/steps.ts';
import { readTrace, TraceReader } from '../../../src/read-trace.ts';
import { check } from '../read/chunks.ts';
import { agent, batch, chat, span, storyOf, tool } from './otlp-logs.ts';
import { spansOf } from './span-trees.ts';

const COUNT = 800;
const CALLS = { toolCalls: COUNT - 1, toolResults: COUNT - 1 };
const AT_ONCE = { messages: 1, toolCalls: COUNT - 2, toolResults: COUNT - 2 };

const expected: Record<keyof typeof spanShapes, object> = {
  traces: { runs: COUNT, messages: 2 * COUNT },
  'interleaved traces': { runs: COUNT / 10, tokens: 10 * COUNT },
  siblings: { maxDepth: 2, messages: 2 * (COUNT - 1) },
  'siblings out of order': CALLS,
  'a chain': { maxDepth: COUNT, tokens: 10 },
  'a chain, children first': { maxDepth: COUNT, tokens: 10 },
  'a chain of agents': { maxDepth: COUNT, messages: 2 },
  'a chain of failures': { errorSpans: COUNT, failures: 1 },
  'one cycle': { maxDepth: COUNT, diagnostics: 1 },
  'many cycles': { maxDepth: 2, diagnostics: COUNT / 2 },
  orphans: { maxDepth: 1, diagnostics: COUNT },
  'one call repeated': { ...CALLS, attempts: 0 },
  'one call failing again and again': { ...CALLS, attempts: COUNT - 1 },
  'one request failing again and again': { messages: 1, attempts: COUNT - 1 },
  'one span sent again and again': { spans: 1 },
  '500 tools at once': AT_ONCE,
  '500 tools at once, without ids': AT_ONCE,
  'an attribute of 500 bytes for each span': { messages: 2 },
};

const pausesIn = (steps: Steps<unknown>) => [...steps].length;

describe('spans in awkward shapes', () => {
  for (const [name, make] of Object.entries(spanShapes))
    it(`reads ${name}, pausing as it goes`, () => {
      const reader = new TraceReader();
      assert.ok(pausesIn(reader.adding(exportOf(make(COUNT)))) >= COUNT / 100);
      assert.ok(pausesIn(reader.ending()) >= COUNT / 100);
      const counts = stats(reader.trace, { redact: false });
      const found = { ...counts, tokens: counts.usage.input, failures: reader.trace.runs[0]?.errors.length };
      const wanted = { runs: 1, spans: COUNT, diagnostics: 0, ...expected[name as keyof typeof expected] };
      assert.deepEqual(found, { ...found, ...wanted });
    });

  it('merges what each copy of a span adds, and keeps a log that is sent again once', () => {
    const copy = (attributes: object, ...names: string[]) => ({
      ...span('job', 0, 9, attributes),
      events: names.map((name) => ({ name })),
    });
    const { runs } = readTrace(batch([copy({ a: 1, b: 1 }, 'x', 'y'), copy({ b: 2 }, 'z', 'z'), copy({ c: 3 }, 'x')]));
    const [merged] = runs.flatMap(spansOf);
    assert.deepEqual(merged?.attributes, { a: 1, b: 2, c: 3 });
    assert.equal(merged?.logs?.map(({ name }) => name).join(''), 'yzzx');
  });

  it('keeps every field of a resource that holds no spans, one with an empty name included', () => {
    const { resourceSpans } = batch([span('job', 0, 9)]);
    assert.deepEqual(readTrace({ resourceSpans: [{ '': 'note' }, ...resourceSpans] }).wrappers, [{ '': 'note' }]);
  });

  it('sorts in steps as the native sort does, keeping equal items in order', () => {
    check(
      fc.property(fc.nat(7000), fc.integer({ min: 1, max: 9999 }), (length, stride) => {
        const items = Array.from({ length }, (_, index) => ({ index, rank: (index * stride) % 101 }));
        const byRank = (left: { rank: number }, right: { rank: number }) => left.rank - right.rank;
        assert.equal(JSON.stringify(finish(sortInSteps(items, byRank))), JSON.stringify(items.toSorted(byRank)));
      }),
      15,
    );
  });
});

describe('spans that come after the input has ended', () => {
  const question = { role: 'user', content: 'Why?' };
  const early = [span('job/ask', 1, 2, chat([question], { role: 'assistant', content: 'I will look.' }))];
  const late = [span('job/look', 3, 4, tool('look', { at: 1 }, 'Found')), span('job', 0, 5, agent('helper'))];

  it('join their run as if it had stayed open, with every key and stray record in its place', () => {
    const read = (pause: 'flush' | 'end') => {
      const reader = new TraceReader();
      reader.add(batch([...early, { stray: true }]));
      assert.equal(reader[pause]().diagnostics.length, 2);
      reader.add(batch(late));
      const { runs, diagnostics } = reader.end();
      return { runs, diagnostics };
    };
    const { runs, diagnostics } = read('end');
    assert.deepEqual({ runs, diagnostics }, read('flush'));
    assert.deepEqual([runs.flatMap(storyOf).length, diagnostics.length], [5, 1]);
  });
});
