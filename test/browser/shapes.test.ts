import { expect } from '@open-wc/testing';
import { setViewport } from '@web/test-runner-commands';
import { shapes } from '../../bench/shapes.ts';
import { readTrace } from '../../src/index.ts';
import { all, click, isInView, mount, one, otlp, rows, selectedRow, settle, textOf } from './support.ts';

const TABS = {
  sequence: 'trace-sequence',
  transcript: 'trace-transcript',
  waterfall: 'trace-waterfall',
  attempts: 'attempt-timeline',
};

/** For each shape: its size, and a tab with what that must say. */
const CASES = {
  runs: [3000, 'waterfall', '1 span'],
  tools: [500, 'sequence', /\d+ more/],
  largeResult: [1_000_000, 'transcript', /Show 999,\d+ more characters/],
  images: [3, 'transcript', 'image/bmp'],
  siblings: [6000, 'waterfall', '6,001 spans'],
  chain: [6000, 'waterfall', /L5,9\d\d/],
  repeatedCall: [3000, 'attempts', /Attempt 3,?000/],
};

describe('a log of an awkward shape', () => {
  before(() => setViewport({ width: 1280, height: 800 }));

  for (const [shape, [size, telling, words]] of Object.entries(CASES))
    it(`is drawn in every tab with few elements: ${shape}`, async () => {
      const viewer = await mount('<trace-viewer></trace-viewer>', { data: shapes[shape](size) }, 1200);
      for (const [tab, tag] of Object.entries(TABS)) {
        one(viewer, `#tab-${tab}`).click();
        await settle();
        const view = one(viewer, tag);
        await view.updateComplete;
        expect(rows(view).length, tab).to.be.within(1, 60);
        expect(all(viewer, '*').length, tab).to.be.below(2500);
        if (tab === telling) expect(textOf(view)).to.match(new RegExp(words));
      }
    });
});

describe('a long run', () => {
  for (const shape of ['conversation', 'spanTree'])
    it(`shows the selection in a tab's first frame, and keeps it in view once laid out: ${shape}`, async () => {
      const data = readTrace(shapes[shape](8000));
      const viewer = await mount('<trace-viewer view="findings"></trace-viewer>', { data }, 1200);
      const event = viewer.selectedEvent;
      expect(event.key).to.be.above(7000);
      for (const [tab, tag] of Object.entries(TABS)) {
        one(viewer, `#tab-${tab}`).click();
        await new Promise(requestAnimationFrame);
        const view = one(viewer, tag);
        const sketched = Number(selectedRow(view).ariaSetSize);
        expect(isInView(selectedRow(view)), tab).to.equal(true);
        await view.updateComplete;
        await settle();
        expect(Number(selectedRow(view).ariaSetSize), tab).to.be.at.least(sketched);
        expect(one(view, '[role=progressbar]'), tab).to.equal(undefined);
        expect(isInView(selectedRow(view)), tab).to.equal(true);
      }
      expect(viewer.selectedEvent).to.equal(event);
    });

  it('has a range without holes, where the log has its spans in another order than the tree', async () => {
    const data = otlp([
      ['b', 'root', 20, 30],
      ['d', 'root', 60, 70],
      ['a1', 'a', 2, 5],
      ['c', 'root', 40, 50],
      ['a', 'root', 1, 10],
      ['root', undefined, 0, 100],
    ]);
    const element = await mount('<trace-waterfall></trace-waterfall>', { data });
    await click(rows(element)[1]);
    rows(element)[4].dispatchEvent(new MouseEvent('click', { bubbles: true, composed: true, shiftKey: true }));
    await settle();
    expect(rows(element).map((row) => row.matches('.in-range'))).to.eql([false, true, true, true, true, false]);
  });
});
