import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse, setViewport } from '@web/test-runner-commands';
import {
  all,
  asks,
  call,
  click,
  isInView,
  mount,
  one,
  press,
  result,
  rows,
  says,
  selectedRow,
  settle,
  textOf,
  until,
} from './support.ts';

const MILLION = 1_000_000;
const PADDING = 16;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const runOf = (id, events) => ({
  ...{ id, name: id, provider: 'test', system: null, status: 'success', statusRecorded: false, events },
  ...{ records: [], errors: [], attempts: [], agents: [], modelCalls: 0, toolCalls: 0 },
});
const traceOf = (runs) => ({ format: 'test', runs, diagnostics: [], wrappers: [], revision: 1 });
const say = (key) => ({
  kind: 'message',
  key,
  record: 0,
  role: key % 2 ? 'assistant' : 'user',
  text: `Line ${key + 1}.`,
});

const numberOf = (row) => Number(row.ariaPosInSet);

/** The rows follow each other, touch, and fill the view. */
function expectSeamless(element) {
  const drawn = rows(element);
  const boxes = drawn.map((row) => row.getBoundingClientRect());
  for (let at = 1; at < drawn.length; at++) {
    expect(numberOf(drawn[at])).to.equal(numberOf(drawn[at - 1]) + 1);
    expect(boxes[at].top).to.be.closeTo(boxes[at - 1].bottom, 1.5);
  }
  expect(boxes.at(-1).bottom).to.be.above(one(element, '.list').getBoundingClientRect().bottom - PADDING);
}

function expectAtEnd(element) {
  const last = rows(element).at(-1);
  expect(numberOf(last)).to.equal(Number(last.ariaSetSize)).and.at.least(MILLION);
  expect(isInView(last)).to.equal(true);
  expectSeamless(element);
}

async function dragToEnd(element) {
  const list = one(element, '.list');
  const { right, top, bottom, height } = list.getBoundingClientRect();
  expect(list.offsetWidth - list.clientWidth, 'a scrollbar to drag').to.be.above(4);
  const x = Math.round(right - (list.offsetWidth - list.clientWidth) / 2);
  const moveTo = (y) => sendMouse({ type: 'move', position: [x, Math.round(y)] });
  await moveTo(top + 20);
  await sendMouse({ type: 'down' });
  await moveTo(top + height / 2);
  await until(() => numberOf(rows(element)[0]) > 0.4 * MILLION);
  await settle();
  expect(numberOf(rows(element)[0])).to.be.below(0.6 * MILLION);
  expectSeamless(element);
  await moveTo(bottom + 5);
  await until(() => numberOf(rows(element).at(-1)) >= MILLION);
  await sendMouse({ type: 'up' });
  await settle();
}

async function expectWheelNotToLeap(element) {
  const row = rows(element)[4];
  const before = row.getBoundingClientRect().top;
  row.dispatchEvent(new WheelEvent('wheel', { deltaY: -60, bubbles: true, cancelable: true }));
  await settle();
  expect(row.getBoundingClientRect().top - before).to.be.closeTo(60, 15);
}

async function expectFoldNotToLeap(element) {
  one(element, '.list').scrollTop -= 1000;
  await settle();
  const row = rows(element).filter(({ ariaExpanded }) => ariaExpanded === 'true')[3];
  const before = row.getBoundingClientRect().top;
  await click(row.querySelector('.twist'));
  expect(row.ariaExpanded).to.equal('false');
  expect(row.getBoundingClientRect().top).to.be.closeTo(before, 3);
}

describe('a list of a million rows', () => {
  const chat = traceOf([runOf('chat', times(MILLION, say))]);
  const events = [say(0)];
  const inputs = {
    'trace-sequence': () => chat,
    'trace-waterfall': () => chat,
    'trace-transcript': () => chat,
    'attempt-timeline': () => chat,
    'run-list': (run = runOf('', events)) => traceOf(times(MILLION, (index) => ({ ...run, id: `run ${index}` }))),
  };
  before(() => setViewport({ width: 900, height: 700 }));

  for (const [tag, data] of Object.entries(inputs))
    it(`is gone through by scrollbar, End and wheel in <${tag}>`, async function () {
      this.timeout(90_000);
      const element = await mount(`<${tag}></${tag}>`, { data: data() });
      await dragToEnd(element);
      expectAtEnd(element);
      await press(element, 'Home');
      expect(numberOf(selectedRow(element))).to.be.below(4);
      await press(element, 'End');
      expectAtEnd(element);
      expect(selectedRow(element)).to.equal(rows(element).at(-1));
      await expectWheelNotToLeap(element);
      if (tag === 'trace-waterfall') await expectFoldNotToLeap(element);
    });

  it("is gone through by scrollbar, Home and End in a file's diff", async () => {
    const content = times(MILLION, (index) => `line ${index + 1}`).join('\n');
    const data = [asks('Count.'), says(call('a', 'Write', { file_path: '/a.txt', content })), result('a', 'Done')];
    const element = await mount('<trace-files></trace-files>', { data });
    await until(() => one(element, '.lines .line'));
    const lines = one(element, '.lines');
    const { right, top, bottom } = lines.getBoundingClientRect();
    const shows = (number) => {
      const box = all(element, '.lines .line')
        .find((line) => textOf(line) === `+ line ${number}`)
        ?.getBoundingClientRect();
      return box?.top >= top - 1 && box.bottom <= bottom + 1;
    };
    const x = Math.round(right - (lines.offsetWidth - lines.clientWidth) / 2);
    const moveTo = (y) => sendMouse({ type: 'move', position: [x, Math.round(y)] });
    await moveTo(top + 20);
    await sendMouse({ type: 'down' });
    await moveTo((top + bottom) / 2);
    await until(() => lines.scrollTop > 0.4 * lines.scrollHeight);
    await moveTo(bottom + 5);
    await until(() => shows(MILLION));
    await sendMouse({ type: 'up' });
    lines.focus();
    await sendKeys({ press: 'Home' });
    await until(() => shows(1));
    await sendKeys({ press: 'End' });
    await until(() => shows(MILLION));
  });

  it('leads to any item of a JSON list in a few steps', async () => {
    const args = times(MILLION, (index) => index);
    const data = traceOf([runOf('dump', [{ kind: 'tool_call', key: 0, record: 0, id: 'a', name: 'dump', args }])]);
    const element = await mount('<event-detail reveal></event-detail>', { data });
    element.select({ event: 0 });
    await settle();
    const items = () => all(element, '[role=treeitem]');
    expect(textOf(items().at(-1))).to.match(/^999999 ?999999$/);
    for (const label of ['Show more', 'Show 700,000 to', 'Show 760,000 to', 'Show 765,000 to', 'Show 765,400 to']) {
      items()
        .find((item) => textOf(item).startsWith(label))
        .click();
      await settle();
    }
    expect(items().filter((item) => /^765432 ?765432$/.test(textOf(item)))).to.have.length(1);
    expect(items().length).to.be.below(400);
  });
});
