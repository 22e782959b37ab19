import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { becomes, numberedLines, prints, recording, recordsOf, TOKEN } from '../node/screens/recordings.ts';
import { all, bakery, mount, one, rows, settle, textOf, until } from './support.ts';

const TERMINAL = '<trace-terminal></trace-terminal>';
const screenOf = (element) => rows(element).map(textOf).filter(Boolean).join('|');
const shows = (element, text) => until(() => screenOf(element).endsWith(text));
const isAtEnd = ({ scrollTop, clientHeight, scrollHeight }) => scrollTop + clientHeight >= scrollHeight - 1;

describe('<trace-terminal>', () => {
  it('says when a run has no output', async () => {
    expect(textOf(await mount(TERMINAL, { data: bakery }))).to.contain('No terminal output');
  });

  it("follows the player's cursor both ways, through a full-screen program", async () => {
    const data = recording(
      prints('10% ', 40, 6),
      prints('\r100%\r\n'),
      prints('\x1b[?1049h\x1b[3;5Hmenu '),
      prints('\x1b[?1049lbye'),
    );
    const source = await mount(`<trace-source>${TERMINAL}<trace-player></trace-player></trace-source>`, { data });
    const [terminal, player] = source.children;
    for (const [cursor, screen] of [
      [undefined, '100%|bye'],
      [3, 'menu'],
      [1, '10%'],
      [2, '100%'],
      [0, ''],
    ]) {
      player.seek(cursor);
      await until(() => screenOf(terminal) === screen);
      expect(textOf(terminal).includes('Full screen')).to.equal(screen === 'menu');
    }
  });

  for (const theme of ['light', 'dark']) {
    it(`keeps any colours legible in the ${theme} theme`, async () => {
      const codes = [
        '30',
        '37',
        '97',
        '2',
        '7',
        '7;33',
        '30;42',
        '97;107',
        '38;5;226',
        '38;5;17',
        '2;38;2;255;255;255',
        '48;2;9;9;9',
      ];
      const text = `${codes.map((code) => `\x1b[${code}mword\x1b[0m`).join(' ')} \x1b[1;3;4mend`;
      const element = await mount(TERMINAL, { data: recording(prints(text, 80, 4)), theme });
      await shows(element, 'end');
      const styles = all(element, '[part=row] span').map((span) => getComputedStyle(span));
      expect(styles.at(-2).backgroundColor).to.equal('rgb(9, 9, 9)');
      expect(styles.at(-1)).to.include({ fontWeight: '700', fontStyle: 'italic', textDecorationLine: 'underline' });
      await expect(element).to.be.accessible();
    });
  }

  it('gives sequences and markup no effect outside the picture', async () => {
    const { title } = document;
    const text = '\x1b]0;Other\x07\x1b]52;c;aGk=\x07\x1b]8;;javascript:void 0\x07link\x1b]8;;\x07 <b>end</b>';
    const element = await mount(TERMINAL, { data: recording(prints(text)) });
    await until(() => screenOf(element) === 'link <b>end</b>');
    expect([document.title, all(element, 'a, b')]).to.eql([title, []]);
  });

  it('masks credentials unless told to reveal them', async () => {
    const data = recording(
      becomes('.env', 'DB_PASSWORD=plum7Harbour42\n'),
      prints(`got plum7Harbour42\nuse ${TOKEN}\n`),
    );
    const element = await mount(TERMINAL, { data });
    await shows(element, 'use [REDACTED:github_token]');
    expect(screenOf(element)).not.to.contain('plum7');
    element.reveal = true;
    await shows(element, TOKEN);
    element.reveal = false;
    await element.updateComplete;
    expect(textOf(element)).not.to.contain(TOKEN);
  });

  it('draws little of a long log, says that it was cut, and scrolls by keyboard', async () => {
    const element = await mount(TERMINAL, { data: recording(prints(numberedLines(100_000))) });
    await shows(element, 'line 100000');
    const scroller = one(element, '.lines');
    expect(isAtEnd(scroller)).to.equal(true);
    expect(rows(element).length).to.be.below(300);
    expect(textOf(one(element, '[part=footer]'))).to.contain('last 5,000 lines');
    scroller.focus();
    await sendKeys({ press: 'Home' });
    await until(() => scroller.scrollTop === 0 && screenOf(element).startsWith('line 94952|'));
    // The scrollback is full, so new lines push the reader's up.
    scroller.scrollTop = 100 * rows(element)[0].clientHeight;
    element.push(recordsOf([prints(numberedLines(30))], 2));
    await until(() => scroller.scrollTop === 70 * rows(element)[0].clientHeight);
  });

  it('stays at the end of a live run, unless the reader has scrolled up', async () => {
    const element = await mount(TERMINAL, { data: recording(prints(numberedLines(60))) });
    await shows(element, 'line 60');
    const scroller = one(element, '.lines');
    element.push(recordsOf([prints('more\nand more\n')], 2));
    await shows(element, 'and more');
    expect(isAtEnd(scroller)).to.equal(true);
    scroller.scrollTop = 40;
    element.push(recordsOf([prints('last\n')], 3));
    await shows(element, 'last');
    await settle();
    expect(scroller.scrollTop).to.equal(40);
  });

  it("scrolls to the filter's words and to the selected output, and lets the reader leave", async () => {
    const round = `Testing\n${numberedLines(300)}${'x'.repeat(195)} timed out\n${numberedLines(300)}`;
    const element = await mount(TERMINAL, { data: recording(prints(round), becomes('a.txt', 'a'), prints(round)) });
    await shows(element, 'line 300');
    const scroller = one(element, '.lines');
    const marks = (row, text) =>
      until(() => {
        const mark = one(element, '.bookmark');
        const { top } = mark?.getBoundingClientRect() ?? {};
        const line = rows(element).find((each) => Math.abs(each.getBoundingClientRect().top - top) < 1);
        const isInView = mark?.offsetTop >= scroller.scrollTop && top < scroller.getBoundingClientRect().bottom;
        return (
          line && isInView && Math.round(mark.offsetTop / line.clientHeight) === row && textOf(line).includes(text)
        );
      });
    const [, second] = element.selectedRun.events.filter(({ kind }) => kind === 'output');
    element.select({ event: second.key });
    await marks(603, 'Testing');
    element.filter = '"timed out"';
    await marks(904, 'time');
    expect(textOf(one(element, '[role=status]'))).to.equal('2 of 2 matching lines');
    one(element, '[aria-label="Next matching line"]').click();
    await marks(301, 'time');
    scroller.scrollTop = 40;
    element.push(recordsOf([prints('timed out\n')], 4));
    await until(() => textOf(one(element, '[role=status]')) === '1 of 3 matching lines');
    expect(scroller.scrollTop).to.equal(40);
  });

  it('scrolls sideways when narrow, with wide characters in their columns', async () => {
    const data = recording(prints(`日本🚀⠋\x1b[1m|\x1b[0m\r\n1234567\x1b[1m|\x1b[0m${'.'.repeat(70)}`, 80, 4));
    const element = await mount(TERMINAL, { data }, 360);
    await shows(element, '...');
    const [upper, lower] = all(element, '.bold').map((bar) => bar.getBoundingClientRect().left);
    expect(upper).to.be.closeTo(lower, 1);
    expect(one(element, '.lines').scrollWidth).to.be.above(element.offsetWidth);
    expect(element.offsetWidth).to.equal(360);
  });
});
