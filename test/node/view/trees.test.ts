import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { finish } from '../../../src/model/steps.ts';
import { ticksOf, zoomed } from '../../../src/view/axis.ts';
import { clipped } from '../../../src/view/clip.ts';
import { changeOf, patchLines } from '../../../src/view/edits.ts';
import { treeOrder } from '../../../src/view/tree-order.ts';

test('any set of parents, cycles included, gives every node one place inside its parent', () => {
  const parents = fc
    .integer({ min: 1, max: 30 })
    .chain((count) => fc.array(fc.integer({ min: -1, max: count - 1 }), { minLength: count, maxLength: count }));
  const holds = (parentOf) => {
    const order = finish(treeOrder(Int32Array.from(parentOf), Float64Array.from(parentOf.keys()).reverse()));
    assert.deepEqual([...order.nodes.toSorted()], [...parentOf.keys()]);
    for (const [place, parent] of order.parents.entries()) {
      if (parent < 0) continue;
      assert.equal(order.nodes[parent], parentOf[order.nodes[place]]);
      assert.ok(parent < place && place + order.sizes[place] <= parent + order.sizes[parent]);
    }
  };
  fc.assert(fc.property(parents, holds), { seed: 3 });
});

test('ticks are round, and distinct at any zoom', () => {
  const labels = (from, to) => ticksOf({ from, to }, 5, true).map(({ label }) => label);
  assert.deepEqual(labels(-5, 100.4), ['0', '50 ms', '100 ms']);
  assert.deepEqual(labels(0, 130_000), ['0', '30 s', '1 m', '1 m 30 s', '2 m']);
  assert.deepEqual(labels(61_000, 61_002), ['61 s', '61.0005 s', '61.001 s', '61.0015 s', '61.002 s']);
});

test('zooming keeps its focus still and stays inside the extent', () => {
  const extent = { from: 0, to: 100 };
  assert.deepEqual(zoomed(extent, extent, 2, 0.2), { from: 10, to: 60 });
  assert.deepEqual(zoomed(extent, { from: 80, to: 100 }, 0.1), extent);
});

test('a text is clipped by lines or, if they are long, by characters', () => {
  assert.deepEqual(clipped('a\nb\nc\nd\ne\n', 2), { shown: 'a\nb', left: '3 more lines' });
  assert.deepEqual(clipped('a\nb\nc', 2), { shown: 'a\nb\nc', left: '' });
  assert.equal(clipped('x'.repeat(1000), 2).left, '800 more characters');
});

test('a unified diff names its file once, and a removed SQL comment is no file name', () => {
  const diff =
    'diff --git a/q.sql b/q.sql\nindex 1a..2b 100644\n--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- old\n+select 1\n';
  assert.deepEqual(
    patchLines(diff).map(({ type, text }) => `${type} ${text}`),
    ['heading q.sql', 'heading @@ -1 +1 @@', 'removed -- old', 'added select 1'],
  );
  const firstLine = (path) => changeOf({ kind: 'file_change', change: 'modified', path, diff })[0].text;
  assert.deepEqual(['q.sql', 'other.sql'].map(firstLine), ['@@ -1 +1 @@', 'q.sql']);
});
