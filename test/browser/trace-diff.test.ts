import { expect } from '@open-wc/testing';
import { KEYS } from '../node/redact/secrets.ts';
import {
  all,
  asks,
  bakery,
  boundaryRun,
  button,
  call,
  click,
  isInView,
  longChat,
  mount,
  one,
  press,
  result,
  rows,
  rowWith,
  says,
  selectedRow,
  settle,
  textOf,
  until,
} from './support.ts';

const edited = (count, ...places) =>
  longChat(count).map((message, index) =>
    places.includes(index) ? { ...message, content: `Line ${index}, edited.` } : message,
  );
const diff = (data, againstData?, width = 900) => mount('<trace-diff></trace-diff>', { data, againstData }, width);
const verdict = (element) => textOf(one(element, '.toolbar [role=status]'));
const menus = (element) => all(element, 'select').map((menu) => textOf(menu.selectedOptions[0]));
const threeRuns = [
  ...boundaryRun('pear', ['NO_JSON', 'ok']),
  ...boundaryRun('apple', ['ok']),
  ...boundaryRun('fig', ['NO_JSON']),
];

async function pick(element, label, selectedIndex) {
  Object.assign(one(element, `select[aria-label="${label}"]`), { selectedIndex }).dispatchEvent(new Event('change'));
  await settle();
}

describe('<trace-diff>', () => {
  it('opens on the first difference, steps to the next, and opens folds', async () => {
    const element = await diff(longChat(3000), edited(3000, 1500, 2500));
    expect(verdict(element)).to.equal('2 changed, 2,998 the same');
    expect(all(selectedRow(element), 'ins').map(textOf)).to.eql([', edited']);
    expect(all(element, '.fold').map(textOf)).to.eql([
      'Show 1,498 equal steps',
      'Show 995 equal steps',
      'Show 497 equal steps',
    ]);
    await click(one(element, '.fold'));
    expect(rows(element).length).to.be.below(80);
    await click(button(element, 'Next difference'));
    await press(element, 'n');
    await until(() => textOf(selectedRow(element) ?? element).includes('Line 2500') && isInView(selectedRow(element)));
    expect(element.selectedEvent.key).to.equal(2500);
    expect(button(element, 'Next difference').ariaDisabled).to.equal('true');
  });

  it('opens a fold by keyboard', async () => {
    const element = await diff(longChat(12), edited(12, 11));
    await press(element, 'Home');
    await press(element, 'Enter');
    expect(rows(element).length).to.equal(12);
  });

  it('is side by side where it is wide, and stacked where it is narrow', async () => {
    const tops = async (width) =>
      new Set(
        all(await diff(longChat(2), edited(2, 1), width), '.words').map((side) => side.getBoundingClientRect().top),
      ).size;
    expect([await tops(900), await tops(340)]).to.eql([1, 2]);
  });

  it('gives a run the status that the list of runs gives it', async () => {
    const gaveUp = [
      asks('Go.'),
      says(call('a', 'sh', {})),
      result('a', 'Denied', true),
      says({ type: 'text', text: 'No.' }),
    ];
    expect(textOf(one(await diff(longChat(2), gaveUp), '.figures'))).to.contain('Status completed → has errors');
  });

  it('is accessible', async () => {
    for (const theme of ['light', 'dark']) {
      const element = await diff(bakery, [...bakery.messages.slice(0, 7), asks('Order rye.')]);
      element.theme = theme;
      await settle();
      await expect(element).to.be.accessible();
      element.remove();
    }
  });

  it('shares the selection of either side, and keeps its sides', async () => {
    const element = await diff(threeRuns);
    expect(menus(element)).to.eql(['1. pear', 'Whole run', '2. apple', 'Whole run']);
    expect(textOf(one(element, '.figures'))).to.contain('Duration 800 ms → 300 ms (−500 ms)');
    await click(one(rowWith(element, 'run succeeded'), '[data-side="1"]'));
    expect([element.selectedRun.id, element.selectedEvent.type]).to.eql(['apple', 'run.succeeded']);
    element.select({ run: 'pear', event: 4 });
    await settle();
    expect(textOf(selectedRow(element))).to.contain('repair generated');
    expect(menus(element)[0]).to.equal('1. pear');
    element.select({ run: 'fig' });
    await settle();
    expect(menus(element)[0]).to.equal('3. fig');
  });

  it('picks runs and attempts from its menus', async () => {
    const element = await diff(threeRuns);
    await pick(element, 'Run B', 2);
    await click(button(element, 'Swap'));
    expect(element.controller.store.view.compared).to.eql(['fig', 'pear']);
    await pick(element, 'Attempt B', 2);
    expect(menus(element)).to.eql(['1. pear', 'Attempt 1', '1. pear', 'Attempt 2']);
    expect(all(element, '.caption').map(textOf)).to.contain('output.total');
  });

  it('takes its sides from attributes, and says what is missing', async () => {
    const element = await mount('<trace-diff run="apple" against-run="fig"></trace-diff>', { data: threeRuns });
    expect(menus(element)).to.eql(['2. apple', 'Whole run', '3. fig', 'Whole run']);
    element.againstRun = 'plum';
    await settle();
    expect(textOf(element)).to.contain('There is no run "plum"');
    expect(menus(await diff(bakery)).filter((_, index) => index % 2)).to.eql(['Attempt 1: stock', 'Attempt 2: stock']);
  });

  it('loads a second log from a URL, and reports one that it cannot read', async () => {
    const element = await diff(longChat(4));
    expect(textOf(element)).to.contain('Nothing to compare');
    element.against = URL.createObjectURL(new Blob([JSON.stringify(longChat(4))]));
    await until(() => textOf(element).includes('No differences in 4 steps'));
    element.againstData = '{';
    await until(() => one(element, '[role=alert]'));
  });

  it('compares with a file that the reader picks, until it is closed', async () => {
    const element = await diff(longChat(4));
    const transfer = new DataTransfer();
    transfer.items.add(new File([JSON.stringify(edited(4, 2))], 'later.json'));
    Object.assign(one(element, 'input'), { files: transfer.files }).dispatchEvent(new Event('change'));
    await until(() => one(element, '.changed'));
    expect(menus(element)[1]).to.equal('later.json: Line 0.');
    await click(button(element, 'Close the file'));
    expect(textOf(element)).to.contain('Nothing to compare');
  });

  it('follows the filter, the replay and a growing trace', async () => {
    const element = await diff(longChat(20), edited(21, 3));
    element.filter = 'edited';
    await until(() => rows(element).length === 1);
    element.controller.store.update({ filter: undefined, cursor: 3 });
    await until(() => rows(element).length > 0 && !one(element, '.changed'));
    element.controller.store.update({ cursor: undefined });
    element.push(longChat(21).slice(20));
    await until(() => verdict(element) === '1 changed, 20 the same');
  });

  it('shows no piece of a secret that changed, unless it is told to', async () => {
    const key = KEYS.github_token;
    const element = await diff([asks(`Use ${key}`)], [asks(`Use ${key.slice(0, -3)}Abc`)]);
    expect(textOf(element)).to.contain('a masked value changed');
    expect(element.shadowRoot.innerHTML).not.to.contain(key.slice(4, 12));
    element.reveal = true;
    await settle();
    expect(textOf(one(element, 'del'))).to.equal(key);
  });

  it('opens in a viewer on the runs that are ticked', async () => {
    const viewer = await mount('<trace-viewer></trace-viewer>', { data: threeRuns }, 1300);
    for (const index of [2, 1]) await click(all(viewer, '.tick')[index]);
    await click(button(viewer, 'Differences'));
    await until(() => one(viewer, '.pickers'));
    expect(menus(one(viewer, 'trace-diff'))).to.eql(['3. fig', 'Whole run', '2. apple', 'Whole run']);
  });
});
