import assert from 'node:assert/strict';
import { test } from 'node:test';
import { generate } from '../../../bench/generators.ts';
import { longLogs } from '../../../bench/inputs-long.ts';
import { shapes } from '../../../bench/shapes.ts';
import { builtInFormats, readTrace } from '../../../src/index.ts';
import { RunBuilder } from '../../../src/model/run-builder.ts';
import { finish } from '../../../src/model/steps.ts';
import { recordsIn } from '../../../src/read/framer.ts';
import { readOpening } from '../../../src/read/opening.ts';

const ROWS = 40;

function openingOf(records, id) {
  const format = builtInFormats.find((each) => each.id === id);
  return finish(readOpening(records, format, { RunBuilder }));
}

/** The first rows of the first run's tree. */
function topOf({ runs: [{ id, events }] }) {
  const children = new Map();
  for (const span of events.filter(({ kind }) => kind === 'span'))
    (children.get(span.parent) ?? children.set(span.parent, []).get(span.parent)).push(span);
  const rows = [id];
  const visit = (parent, depth) => {
    for (const span of (children.get(parent) ?? []).sort((left, right) => left.time - right.time))
      if (rows.length < ROWS) {
        rows.push(`${depth} ${span.id} ${span.name} ${span.service} ${span.time} ${span.duration}`);
        visit(span.key, depth + 1);
      }
  };
  visit(undefined, 0);
  return rows;
}

const generated = ['otlp', 'otel-console', 'jaeger', 'zipkin', 'langfuse', 'langsmith', 'openai-agents'];
const logs = {
  ...Object.fromEntries(generated.map((id) => [id, () => recordsIn(generate(id, 1000)).records])),
  'one trace, whose root comes last': () => recordsIn([...longLogs['one trace'](10_000)].join('')).records,
  'siblings, the latest first': () => [shapes.siblings(2000).reverse()],
  'a chain, the deepest first': () => [shapes.chain(2000).reverse()],
  'a tree without its root': () => [shapes.spanTree(2000).slice(0, -1).reverse()],
  'branches that run side by side': () => [
    shapes
      .siblings(2000)
      .map((span, index, all) => (index > 3 ? { ...span, parentId: all[1 + (index % 3)].id } : span)),
  ],
};

for (const [name, make] of Object.entries(logs))
  test(`the opening of a long log has the first rows of the whole: ${name}`, () => {
    const records = make();
    const whole = readTrace(records);
    const opening = openingOf(records, whole.format);
    assert.ok(opening.runs.reduce((sum, run) => sum + run.records.length, 0) < 300);
    assert.deepEqual(topOf(opening), topOf(whole));
  });

test('the opening of a conversation is its start, and a short log has none', () => {
  const long = { request: shapes.conversation(1000) };
  const { events } = openingOf([long], 'anthropic').runs[0];
  assert.ok(events.length > ROWS && events.length < 100);
  assert.deepEqual(events.slice(0, ROWS), readTrace(long).runs[0].events.slice(0, ROWS));
  assert.equal(openingOf([shapes.conversation(100)], 'anthropic'), undefined);
  assert.equal(openingOf([shapes.siblings(100)], 'zipkin'), undefined);
});
