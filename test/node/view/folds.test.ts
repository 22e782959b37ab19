import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { shapes } from '../../../bench/shapes.ts';
import { readTrace } from '../../../src/index.ts';
import { finish } from '../../../src/model/steps.ts';
import { sliceRun } from '../../../src/report/slice-run.ts';
import { keysBetween } from '../../../src/view/outline.ts';
import { markedPlaces, ShownPlaces } from '../../../src/view/shown-places.ts';
import { sketchOf } from '../../../src/view/sketch.ts';
import { Transcript } from '../../../src/view/transcript.ts';
import { treeOrder } from '../../../src/view/tree-order.ts';
import { Waterfall } from '../../../src/view/waterfall.ts';

test('the rows on show are the marked places that no fold on show hides', () => {
  const node = fc.record({ parent: fc.nat(), isFolded: fc.boolean(), isMarked: fc.boolean() });
  const holds = (nodes, isFiltered) => {
    const { sizes } = finish(treeOrder(Int32Array.from(nodes, ({ parent }, key) => (parent % (key + 1)) - 1)));
    const marks = Uint8Array.from(nodes, ({ isMarked }) => Number(isMarked || !isFiltered));
    const expected = [];
    for (let place = 0; place < nodes.length; place++)
      if (marks[place] && expected.push(place) && nodes[place].isFolded) place += sizes[place] - 1;
    const shown = new ShownPlaces(
      { length: nodes.length, sizeAt: (place) => sizes[place] },
      Int32Array.from(nodes.keys()).filter((place) => nodes[place].isFolded),
      isFiltered ? markedPlaces(marks) : undefined,
    );
    assert.deepEqual(
      Array.from({ length: shown.count }, (_, row) => shown.placeAt(row)),
      expected,
    );
    for (const place of nodes.keys())
      assert.equal(
        shown.rowOf(place),
        expected.findLastIndex((each) => each <= place),
      );
  };
  fc.assert(fc.property(fc.array(node, { maxLength: 25, size: 'max' }), fc.boolean(), holds), { seed: 9 });
});

test('a sketch has the first screen of the whole', () => {
  for (const shape of [shapes.conversation, shapes.spanTree, shapes.chain]) {
    const [run] = readTrace(shape(2000)).runs;
    for (const View of [Waterfall, Transcript]) {
      const [sketch, whole] = [sketchOf(run, undefined, View === Waterfall), undefined].map((some) =>
        finish(View.of(run, some)),
      );
      assert.ok(sketch.length < whole.length / 4);
      for (let place = 0; place < 100; place++) assert.equal(sketch.eventAt(place), whole.eventAt(place));
    }
  }
});

test('a range of the waterfall is exported as it is listed, and not as it was logged', () => {
  const [run] = readTrace(shapes.spanTree(31)).runs;
  const only = keysBetween(finish(Waterfall.of(run)), 7, 10);
  assert.deepEqual(only, [7, 8, 10, 19]);
  assert.deepEqual(
    sliceRun(run, 7, 19, { only }).events.map(({ id }) => id),
    only.map((key) => run.events[key].id),
  );
});
