import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { becomes, numberedLines, recording, recordsOf, TOKEN, was } from '../node/screens/recordings.ts';
import {
  all,
  bakery,
  button,
  click,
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

const FILES = '<trace-files></trace-files>';
const data = recording(
  ...[was('src/price.js', 'one\n'), becomes('src/price.js', 'two\n')],
  ...[was('notes.md'), becomes('notes.md', `<b>use</b> ${TOKEN}\n`)],
  becomes('src/price.js', 'three\n'),
  ...[was('.env'), becomes('.env', 'COLOUR=teal\n')],
);
const diffOf = (element) => all(element, '.line:not(.heading)').map(textOf);

async function mountFiles(properties, width, markup = FILES) {
  const element = await mount(markup, properties, width);
  await until(() => rows(element).length > 0);
  return element;
}

describe('<trace-files>', () => {
  it('reaches the last line of a diff that is taller than a browser can lay out', async () => {
    const data = recording(was('big.txt'), becomes('big.txt', numberedLines(50_000)));
    const element = await mount('<trace-files></trace-files>', { data });
    await until(() => one(element, '.lines'));
    const scroller = one(element, '.lines');
    // As tall as two million lines, and much quicker to read.
    scroller.style.setProperty('--_line', '800px');
    const lineAt = (y) => all(element, '.sheet > div').find((line) => line.getBoundingClientRect().bottom >= y);
    const shows = (pattern) =>
      until(() => pattern.test(lineAt(scroller.getBoundingClientRect().bottom - 20)?.textContent));
    scroller.scrollTop = scroller.scrollHeight / 2;
    await shows(/line 2(?:499|500)\d\b/);
    scroller.focus();
    await sendKeys({ press: 'End' });
    await shows(/line 50000\b/);
  });

  it('says when no file was changed', async () => {
    const element = await mount(FILES, { data: bakery });
    await until(() => textOf(element).includes('No files changed'));
  });

  for (const [theme, width] of [
    ['light', 900],
    ['dark', 320],
  ]) {
    it(`is accessible in the ${theme} theme, at ${width} pixels`, async () => {
      const element = await mountFiles({ data, theme }, width);
      await click(rowWith(element, 'price.js'));
      const [list, lines] = ['.list', '.lines'].map((part) => one(element, part).getBoundingClientRect());
      expect(width > 680 ? lines.left >= list.right : lines.top >= list.bottom).to.equal(true);
      expect(button(element, 'Next edit').getBoundingClientRect().right).to.be.at.most(
        element.getBoundingClientRect().right,
      );
      await expect(element).to.be.accessible();
    });
  }

  it('lists files with their counts and findings, and shows neither credentials nor a secret file', async () => {
    const element = await mountFiles({ data });
    const [secret, ...others] = rows(element).map(textOf);
    expect(secret).to.match(/^A \.env Finding, high: .*secret$/);
    expect(others).to.eql(['A notes.md +1', 'M price.js src +1 −1']);
    expect(diffOf(element)).to.eql(['+ <b>use</b> [REDACTED:github_token]']);
    element.reveal = true;
    await until(() => diffOf(element)[0].includes(TOKEN));
    await press(element, 'Home');
    expect(textOf(element)).to.contain('Contents withheld').and.not.contain('teal');
  });

  it('shows the net change, and steps through the edits, selecting each', async () => {
    const element = await mountFiles({ data });
    await press(element, 'End');
    expect(diffOf(element)).to.eql(['- one', '+ three']);
    await press(element, 'ArrowRight');
    expect([diffOf(element), element.selectedEvent.content]).to.eql([['- one', '+ two'], 'two\n']);
    await click(button(element, 'Next edit'));
    expect([diffOf(element), element.selectedEvent.content]).to.eql([['- two', '+ three'], 'three\n']);
    expect(textOf(one(element, '.pager'))).to.equal('2 of 2 edits');
    await click(button(element, 'Next edit'));
    expect(diffOf(element)).to.eql(['- one', '+ three']);
  });

  it('follows the selection, the cursor, the filter and a run that grows', async () => {
    const source = await mountFiles(
      { data },
      900,
      `<trace-source>${FILES}<trace-player></trace-player></trace-source>`,
    );
    const [element, player] = source.children;
    source.select({ event: 0 });
    await settle();
    expect(textOf(selectedRow(element))).to.contain('price.js');
    player.seek(1);
    await until(() => rows(element).length === 1);
    expect(diffOf(element)).to.eql(['- one', '+ two']);
    player.seek(0);
    await until(() => textOf(element).includes('No files changed yet'));
    player.seek();
    source.filter = 'notes';
    await until(() => textOf(element).includes('1 of 3 files'));
    source.filter = '';
    source.push(recordsOf([becomes('src/price.js', 'four\n')], 20));
    source.select({ event: 0 });
    await until(() => diffOf(element).join() === '- one,+ four');
  });

  it('draws little of 5,000 files and a diff of 100,000 lines, and reaches the end of both', async () => {
    const many = Array.from({ length: 5000 }, (_, index) => becomes(`src/${1000 + index}.js`, 'a\n'));
    const element = await mountFiles({ data: recording(becomes('a.txt', numberedLines(100_000)), ...many) });
    const scroller = one(element, '.lines');
    scroller.scrollTop = scroller.scrollHeight;
    await until(() => diffOf(element).at(-1) === '+ line 100000');
    const last = all(element, '.line').at(-1);
    expect(last.dataset.numbers.trim()).to.equal('100000');
    expect(last.getBoundingClientRect().bottom).to.be.closeTo(scroller.getBoundingClientRect().bottom, 20);
    expect(all(element, '*').length).to.be.below(1500);
    await press(element, 'End');
    await until(() => rowWith(element, '5999.js'));
    expect(diffOf(element)).to.eql(['+ a']);
  });
});
