import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { KEYS } from '../node/redact/secrets.ts';
import {
  asks,
  bakery,
  says,
  call,
  all,
  boundaryRun,
  button,
  click,
  isInView,
  mount,
  one,
  press,
  rows,
  rowWith,
  selectedRow,
  settle,
  textOf,
  until,
} from './support.ts';

const data = [
  ...boundaryRun('pear', ['NO_JSON', 'ok']),
  ...boundaryRun('apple', ['NO_JSON', 'NO_JSON', 'NO_JSON'], 9000),
  ...boundaryRun('fig', ['ok'], 5000),
];
const names = (element) => rows(element).map((row) => /pear|apple|fig/.exec(textOf(row))[0]);

describe('<run-list>', () => {
  it('shows status, gravest finding, model, attempts and duration', async () => {
    const element = await mount('<run-list></run-list>', { data });
    await until(() => textOf(rowWith(element, 'apple')).includes('Finding'));
    expect([...rowWith(element, 'apple').children].map(textOf)).to.eql([
      '',
      'appleFinding, high: retries exhausted',
      'failed',
      'model-apple',
      'Attempts 3',
      'Duration 1.5 s',
    ]);
  });

  it('has a column only if some run has something for it', async () => {
    const element = await mount('<run-list></run-list>');
    const heads = () => all(element, '.columns button');
    element.data = [asks('Hello.'), says({ type: 'text', text: 'Hi.' })];
    await until(() => heads().length > 0);
    expect(heads().map(textOf)).to.eql(['Run', 'Status', 'Attempts']);
    element.data = data;
    await until(() => rows(element).length === 3);
    expect(heads().map(textOf)).to.eql(['Run', 'Status', 'Model', 'Attempts', 'Duration']);
    const rightOf = (node) => node.getBoundingClientRect().right;
    expect(rightOf(rows(element)[0].lastElementChild)).to.be.closeTo(rightOf(heads().at(-1)), 8);
  });

  it('warns of a run that ends with an answer over an error that stayed, as the viewer does', async () => {
    const recovered = { messages: [...bakery.messages.slice(0, 5), says({ type: 'text', text: 'We have flour.' })] };
    for (const [log, label, tone] of [
      [bakery, 'has errors', 'warning'],
      [recovered, 'completed', 'success'],
    ]) {
      for (const width of [320, 760]) {
        const list = await mount('<run-list></run-list>', { data: log }, width);
        expect(textOf(rows(list)[0])).to.contain(label);
        expect(one(list, '.status')).to.have.class(tone);
      }
      const viewer = await mount('<trace-viewer></trace-viewer>', { data: log });
      expect(one(viewer, '.identity .badge')).to.have.class(tone).and.trimmed.text(label);
      expect(viewer.selectedRun.status).to.equal('success');
    }
  });

  it('sorts by a column, both ways', async () => {
    const element = await mount('<run-list></run-list>', { data });
    expect(names(element)).to.eql(['pear', 'apple', 'fig']);
    await click(button(element, 'Attempts'));
    expect(names(element)).to.eql(['apple', 'pear', 'fig']);
    await click(button(element, 'Attempts'));
    expect(names(element)).to.eql(['fig', 'pear', 'apple']);
  });

  it('sorts from a menu where it is narrow', async () => {
    const element = await mount('<run-list></run-list>', { data }, 320);
    Object.assign(one(element, 'select'), { value: 'started' }).dispatchEvent(new Event('change'));
    await settle();
    expect(names(element)).to.eql(['pear', 'fig', 'apple']);
  });

  it('selects a run', async () => {
    const element = await mount('<run-list></run-list>', { data });
    await click(rowWith(element, 'fig'));
    expect(element.selectedRun.id).to.equal('fig');
  });

  it('goes straight to one of many runs', async () => {
    const many = Array.from({ length: 5000 }, (_, index) => boundaryRun(`r${index}`, ['ok'])).flat();
    const element = await mount('<run-list run="r4321"></run-list>', { data: many });
    expect(textOf(selectedRow(element))).to.contain('r4321');
    expect(isInView(selectedRow(element))).to.equal(true);
    expect(all(element, '*').length).to.be.below(500);
  });

  const table = (element) => all(element, 'tr').map((row) => [...row.children].map(textOf).join('|'));
  const ticked = (element) => rows(element).map(({ ariaChecked }) => ariaChecked === 'true');

  it('compares the runs that are ticked, and leaves the selection alone', async () => {
    const element = await mount('<run-list></run-list>', { data });
    for (const name of ['fig', 'apple']) await click(one(rowWith(element, name), '.tick'));
    await until(() => one(element, 'table'));
    expect(table(element)).to.include.members([
      '|fig|apple',
      'Status|succeeded|failed',
      'Duration|300 ms|1.5 s +1.2 s',
      'Attempts|1|3 +2',
    ]);
    expect(element.selectedRun.id).to.equal('pear');
    await expect(element).to.be.accessible();
    await click(button(element, 'Stop comparing'));
    expect(table(element)).to.eql([]);
  });

  it('ticks with Space, Shift and Control', async () => {
    const element = await mount('<run-list></run-list>', { data });
    for (const key of [' ', 'End', ' ']) await press(element, key);
    expect(ticked(element)).to.eql([true, false, true]);
    await press(element, 'Escape');
    await sendKeys({ down: 'Shift' });
    await press(element, 'ArrowUp');
    await sendKeys({ up: 'Shift' });
    expect(ticked(element)).to.eql([false, true, true]);
    await press(element, 'Escape');
    rows(element)[0].dispatchEvent(new MouseEvent('click', { ctrlKey: true, bubbles: true }));
    await settle();
    expect(ticked(element)).to.eql([true, true, false]);
  });

  it('lists the runs that match the filter, with their counts', async () => {
    const element = await mount('<run-list filter="kind:step verification failed"></run-list>', { data });
    await until(() => names(element).join() === 'pear,apple');
    expect(all(element, '.matches').map(textOf)).to.eql(['Matches: 1', 'Matches: 3']);
    element.filter = 'quince';
    await until(() => textOf(element).includes('No matches'));
  });

  it('keeps its order as runs arrive', async () => {
    const element = await mount('<run-list sort="attempts" descending></run-list>');
    element.push([...boundaryRun('pear', ['NO_JSON', 'ok']), ...boundaryRun('fig', ['ok'])]);
    await until(() => names(element).join() === 'pear,fig');
    element.push(boundaryRun('apple', ['NO_JSON', 'NO_JSON', 'ok']));
    await until(() => names(element).join() === 'apple,pear,fig');
  });

  it('masks names, and marks the findings of every run', async () => {
    const risky = (prompt) =>
      JSON.stringify({ messages: [asks(prompt), says(call('a', 'sh', { command: 'rm -rf ~' }))] });
    const element = await mount('<run-list></run-list>', {
      data: `${risky(`Use ${KEYS.github_token}`)}\n${risky('Tidy up.')}`,
    });
    await until(() => all(element, '.finding').length === 2);
    expect(textOf(element)).to.contain('Use [REDACTED');
  });
});
