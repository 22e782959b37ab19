import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { generate } from '../../../bench/generators.ts';
import { TraceReader } from '../../../src/index.ts';
import { finish } from '../../../src/model/steps.ts';
import { GrowingTree } from '../../../src/view/growing-tree.ts';
import { Sequence } from '../../../src/view/sequence.ts';
import { Transcript } from '../../../src/view/transcript.ts';
import { Waterfall } from '../../../src/view/waterfall.ts';

const places = ({ length }) => Array.from({ length }, (_, place) => place);

test('a tree that grows and is re-hung ends up as one laid out at once', () => {
  const node = fc.record({ parent: fc.nat(30), rank: fc.nat(6), endsBatch: fc.boolean() });
  const holds = (nodes) => {
    let known = 0;
    // Nodes hang from later ones, as spans do, or from earlier ones, but never in a cycle.
    const level = (key) => (key * 7) % 31;
    const parentOf = (key) =>
      nodes[key].parent < known && level(nodes[key].parent) < level(key) ? nodes[key].parent : -1;
    const shape = { parentOf, rankOf: (key) => nodes[key].rank };
    const layout = (tree) =>
      places(tree).map((place) => [tree.keys, tree.parents, tree.depths, tree.sizes].map((field) => field[place]));
    const grown = new GrowingTree(shape);
    for (const [key, { endsBatch }] of nodes.entries()) {
      if (!endsBatch) continue;
      const before = known;
      known = key + 1;
      finish(grown.update(places({ length: known }).filter((each) => each >= before || parentOf(each) >= before)));
      const whole = new GrowingTree(shape);
      finish(whole.update(places({ length: known })));
      assert.deepEqual(layout(grown), layout(whole));
    }
  };
  fc.assert(fc.property(fc.array(node, { maxLength: 30, size: 'max' }), holds), { seed: 5, numRuns: 300 });
});

const VIEWS = {
  sequence: {
    build: (run) => finish(Sequence.of(run, 24)),
    row: (view, place) => [view.row(place), view.partnerOf(place)],
  },
  transcript: {
    build: (run) => finish(Transcript.of(run)),
    row: (view, place) => [view.eventAt(place), view.depthAt(place), view.sizeAt(place)],
  },
  waterfall: { build: (run) => finish(Waterfall.of(run)), row: (view, place) => view.node(place) },
};

/** Feeds a log line by line, and returns how often each view could not grow. */
function followLog(text, compare) {
  const reader = new TraceReader();
  const built = new Map();
  const rebuilds = { sequence: 0, transcript: 0, waterfall: 0 };
  for (const line of text.split('\n').filter((each) => each.trim() !== '')) {
    reader.add(line);
    for (const run of reader.flush().runs) {
      if (!built.has(run)) built.set(run, {});
      for (const [name, { build }] of Object.entries(VIEWS)) {
        const views = built.get(run);
        if (views[name]?.grow() !== true) [views[name], rebuilds[name]] = [build(run), rebuilds[name] + 1];
        compare?.(run, name, views[name]);
      }
    }
  }
  return rebuilds;
}

test('views that grow with a log show what views of the whole would', () => {
  const logs = readdirSync('test/fixtures', { recursive: true }).filter((path) => path.endsWith('.jsonl'));
  assert.ok(logs.length > 10);
  for (const path of logs) {
    followLog(readFileSync(`test/fixtures/${path}`, 'utf8'), (run, name, grown) => {
      const { build, row } = VIEWS[name];
      const rows = (view) => [
        places(view).map((place) => row(view, place)),
        run.events.map(({ key }) => view.placeOf(key)),
      ];
      assert.deepEqual(rows(grown), rows(build(run)), `${name} of ${path}`);
    });
  }
});

test('an agent log of a thousand events is laid out only a few times', () => {
  const rebuilds = followLog(generate('claude-code', 1000));
  for (const count of Object.values(rebuilds)) assert.ok(count < 20, JSON.stringify(rebuilds));
});
