import { expect, oneEvent } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import {
  asks,
  bakery,
  button,
  click,
  longChat,
  mount,
  one,
  otlp,
  rows,
  says,
  settle,
  textOf,
  until,
} from './support.ts';

const alone = '<trace-search></trace-search>';
const count = (search) => textOf(one(search, '.count'));

async function type(search, text) {
  await until(() => one(search, 'input'));
  search.focus();
  await sendKeys({ type: text });
  await until(() => one(search, 'input').value.endsWith(text) && one(search, '.count').ariaBusy !== 'true');
}

async function enter(search, key = 'Enter') {
  await sendKeys({ press: key });
  await search.updateComplete;
}

describe('<trace-search>', () => {
  it('filters the views on its source, counts, and goes round the matches', async () => {
    const source = await mount(`<trace-source>${alone}<trace-sequence></trace-sequence></trace-source>`, {
      data: bakery,
    });
    const [search, sequence] = source.children;
    await until(() => rows(sequence).length > 0);
    const before = rows(sequence).length;
    await type(search, 'declined');
    await until(() => count(search) === '2 matches' && rows(sequence).length < before);
    const selected = oneEvent(source, 'trace-select');
    await enter(search);
    expect([(await selected).detail.event.text, count(search)]).to.eql(['Card declined', '1 of 2']);
    await sendKeys({ down: 'Shift' });
    await enter(search);
    await sendKeys({ up: 'Shift' });
    expect([search.selectedEvent.text, count(search)]).to.eql(['The card was declined.', '2 of 2']);
    await enter(search, 'Escape');
    await until(() => count(search) === '' && rows(sequence).length === before);
  });

  it('moves on to other runs that have matches', async () => {
    const data = [[asks('apple')], [asks('pear')], [asks('fig'), says({ type: 'text', text: 'a pear' })]];
    const search = await mount(alone, { data });
    await type(search, 'pear');
    await until(() => count(search) === 'In 2 other runs');
    for (const text of ['pear', 'a pear', 'pear']) {
      await enter(search);
      await until(() => search.selectedEvent?.text === text);
    }
    await type(search, 's');
    await until(() => count(search) === 'No matches');
  });

  it('takes spans in the order in which they began', async () => {
    const data = otlp([
      ['job-late', 'job-root', 5, 6],
      ['job-early', 'job-root', 1, 2],
      ['job-root', undefined, 0, 9],
    ]);
    const search = await mount(alone, { data });
    await type(search, 'job');
    for (const name of ['job-root', 'job-early', 'job-late']) {
      await enter(search);
      expect(search.selectedEvent.name).to.equal(name);
    }
  });

  it('reaches a match far down a long run, and finds what arrives later', async () => {
    const search = await mount(alone, { data: [...longChat(30_000), asks('needle')] });
    const input = Object.assign(one(search, 'input'), { value: 'needle' });
    input.dispatchEvent(new Event('input'));
    input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    await until(() => count(search) === '1 of 1');

    const growing = await mount(alone);
    growing.push(asks('needle'));
    await type(growing, 'needle');
    growing.push(says({ type: 'text', text: 'Another needle' }));
    await until(() => count(growing) === '2 matches');
  });

  it('explains a wrong term, and searches for the rest', async () => {
    const search = await mount(alone, { data: bakery });
    await type(search, 'east is:x');
    await until(() => count(search) === '2 matches');
    expect(textOf(one(search, '#problem'))).to.contain('error, recovered or unfinished');
    await expect(search).to.be.accessible();
  });

  it('has chips, and fits in 320 pixels', async () => {
    const search = await mount(alone, { data: bakery, theme: 'dark' }, 320);
    await click(button(search, 'Filters'));
    for (const label of ['stock', 'order', 'Errors', 'stock']) await click(button(one(search, '.panel'), label));
    expect([one(search, 'input').value, count(search)]).to.eql(['is:error tool:order', '1 match']);
    expect(button(search, 'order').ariaPressed).to.equal('true');
    await expect(search).to.be.accessible();
    await click(button(search, 'Filters'));
    await settle();
    expect(one(search, '.bar').scrollWidth).to.be.at.most(320);
  });
});
