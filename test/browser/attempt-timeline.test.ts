import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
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
  result,
  rows,
  rowWith,
  says,
  selectedRow,
  settle,
  textOf,
  until,
} from './support.ts';

const timeline = (data, width) => mount('<attempt-timeline></attempt-timeline>', { data }, width);
const texts = (element, selector) => all(element, selector).map((row) => textOf(row).replaceAll(' ', ''));
const retried = (before, after) => [
  asks('Go.'),
  says(call('a', 'sh', { command: before })),
  result('a', 'Denied', true),
  says(call('b', 'sh', { command: after })),
  result('b', 'Denied', true),
];
const repaired = boundaryRun('a', ['PARSE_ERROR', 'VALIDATION_ERROR', 'ok']);

describe('<attempt-timeline>', () => {
  // It comes first, while what compares attempts has yet to be fetched.
  it('opens on the selection, below the changes that push it down', async () => {
    const element = await mount('<attempt-timeline></attempt-timeline>', {}, 400);
    element.style.setProperty('--trace-max-height', '120px');
    element.addEventListener('trace-load', () => element.select({ event: repaired.length - 1 }));
    element.data = repaired;
    await until(() => textOf(element).includes('Changed since attempt 2'));
    await settle();
    expect(isInView(selectedRow(element))).to.equal(true);
  });

  it('shows each attempt with its cause, repair and wait, then the outcome', async () => {
    const element = await timeline(repaired);
    expect(texts(element, '.attempt')).to.eql([
      'Attempt1PARSE_ERROR300ms',
      'Attempt2VALIDATION_ERROR300ms',
      'Attempt3passed300ms',
    ]);
    expect(all(element, '.said').map(textOf)).to.eql(['waited 200 ms', 'waited 400 ms']);
    expect(rowWith(element, 'verification failed total must be a number')).to.exist;
    expect(rowWith(element, 'repair generated Use a number.')).to.exist;
    expect(textOf(rows(element).at(-1)))
      .to.contain('run succeeded')
      .and.contain('2 recovered errors');
    expect(textOf(element)).not.to.contain('inferred');
  });

  it('puts attempts side by side only where there is room', async () => {
    const tops = async (width) =>
      new Set(all(await timeline(repaired, width), '.attempt').map((row) => row.offsetTop)).size;
    expect([await tops(1100), await tops(600)]).to.eql([1, 3]);
  });

  it('labels inferred attempts, and tells recovered, unrecovered and fatal errors apart', async () => {
    expect(texts(await timeline(bakery), '.group')).to.eql([
      'stockrecovered2attempts,inferred',
      'ordernotrecoverednottriedagain',
    ]);
    expect(texts(await timeline(bakery.messages.slice(0, -1)), '.group')[1]).to.contain('fatal');
    expect(rowWith(await timeline(bakery), 'Repair I misspelled it.')).to.exist;
  });

  it('shows a run without failures as one attempt', async () => {
    expect(texts(await timeline(longChat(4)), '.attempt')).to.eql(['Attempt1completed']);
  });

  it('steps over headings with the arrow keys', async () => {
    const element = await timeline(repaired);
    one(element, '.list').focus();
    for (let key = 0; key < 8; key++) {
      await sendKeys({ press: 'ArrowDown' });
      await settle();
      expect(element.selectedEvent.key).to.equal(key);
    }
  });

  it('goes to the failure when a heading is clicked, and does not call that disabled', async () => {
    const element = await timeline(repaired);
    await click(one(element, '.attempt'));
    expect(element.selectedEvent.isError).to.equal(true);
    expect(all(element, '.row[aria-disabled]')).to.eql([]);
  });

  it('shows what changed between attempts, by path and by word', async () => {
    const element = await timeline(repaired);
    await until(() => one(element, '.change'));
    const [first, second] = all(element, '.changes');
    expect(all(first, '.caption').map(textOf)).to.eql(['output.total', 'error', 'Same prompt']);
    expect(all(first, 'del, ins').map(textOf)).to.eql(['1', '2', 'PARSE_ERROR', 'VALIDATION_ERROR']);
    expect(textOf(second)).to.contain('Changed since attempt 2');
  });

  it('says when nothing changed, and opens a long change', async () => {
    const same = await timeline(retried('make', 'make'));
    await until(() => textOf(same).includes('Nothing changed since attempt 1'));
    const long = await timeline(retried('make', `make ${'x'.repeat(3000)}END`));
    expect(textOf(one(long, '.changes'))).not.to.contain('END');
    await click(button(long, 'Show more'));
    expect(textOf(one(long, '.changes'))).to.contain('END');
  });

  it('masks a credential that changed, and says that it did', async () => {
    const key = KEYS.github_token;
    const element = await timeline(retried(`gh auth login ${key}`, `gh auth login ${key.slice(0, -3)}Abc`));
    await until(() => textOf(element).includes('a masked value changed'));
    expect(element.shadowRoot.innerHTML).not.to.contain(key.slice(4, 12));
  });

  it('follows the filter and the replay', async () => {
    const element = await timeline(repaired);
    element.filter = 'VALIDATION_ERROR';
    await until(() => texts(element, '.attempt').join() === 'Attempt2VALIDATION_ERROR300ms');
    element.controller.store.update({ filter: undefined, cursor: 7 });
    await until(() => texts(element, '.attempt').join() === 'Attempt1PARSE_ERROR300ms,Attempt2running');
    expect(textOf(element)).not.to.contain('try 2');
  });

  it('marks findings', async () => {
    const element = await timeline(retried('rm -rf ~', 'rm -rf ~'));
    await until(() => one(element, '.event .finding'));
  });
});
