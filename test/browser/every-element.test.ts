import { expect, oneEvent } from '@open-wc/testing';
import { readTrace } from '../../src/index.ts';
import {
  all,
  asks,
  bakery,
  boundaryRun,
  click,
  longChat,
  mount,
  one,
  rows,
  rowWith,
  settle,
  skewedSpans,
  textOf,
  until,
} from './support.ts';

const deepText = (element) =>
  [element, ...all(element, '*')]
    .filter((each) => each.shadowRoot)
    .map(textOf)
    .join(' ');
const urlOf = (value) => URL.createObjectURL(new Blob([JSON.stringify(value)]));

const VIEWS = [
  'trace-sequence',
  'run-list',
  'attempt-timeline',
  'trace-waterfall',
  'trace-transcript',
  'event-detail',
  'run-inspector',
  'trace-viewer',
];
/** Their own tests give each a trace that suits it. */
const OTHERS = ['trace-findings', 'trace-diff', 'trace-files', 'trace-terminal', 'trace-search', 'trace-player'];

for (const tag of [...VIEWS, ...OTHERS]) {
  describe(`the states of <${tag}>`, () => {
    const markup = `<${tag}></${tag}>`;

    it('has an empty state', async () => {
      expect(textOf(await mount(markup))).to.contain('No trace yet');
    });

    it('shows progress while it loads', async () => {
      const element = await mount(markup);
      Object.assign(element, { src: urlOf(bakery), loading: 'eager' });
      await element.updateComplete;
      expect(one(element, '[role=progressbar]')).to.exist;
      await until(() => element.trace && !one(element, '[role=progressbar]'));
    });

    it('names the cause and the place of an error', async () => {
      const element = await mount(markup);
      element.data = '\n\nnot a log';
      const { detail } = await oneEvent(element, 'trace-error');
      await settle();
      expect(detail.error.message).to.contain('Line 3');
      expect(textOf(one(element, '[role=alert]'))).to.contain(detail.error.message);
    });

    it('fits in 320 pixels', async () => {
      const element = await mount(markup, { data: bakery }, 320);
      const { right } = element.getBoundingClientRect();
      const overflowing = all(element, 'button, [part=row], .party, .label').filter(
        // A row of tabs scrolls.
        (each) => (each.role === 'tab' ? each.parentElement : each).getBoundingClientRect().right > right + 0.5,
      );
      expect(overflowing.map(textOf)).to.eql([]);
    });
  });
}

for (const tag of VIEWS) {
  describe(`<${tag}>`, () => {
    const markup = `<${tag}></${tag}>`;

    for (const theme of ['light', 'dark']) {
      it(`is accessible in the ${theme} theme`, async () => {
        for (const data of [
          bakery,
          [...boundaryRun('a', ['PARSE_ERROR', 'ok']), ...boundaryRun('b', ['NO_JSON'])],
          longChat(500),
          skewedSpans,
          '{',
        ]) {
          const element = await mount(markup, { data, theme }, 1100);
          element.select({ event: 4 });
          await settle();
          await expect(element).to.be.accessible();
          element.remove();
        }
      });
    }

    it('shows the rest of a log that has a bad line, and names the line', async () => {
      const element = await mount(markup, {
        data: `${JSON.stringify(asks('Hello there'))}\n{"role":\n${JSON.stringify(asks('Again'))}`,
      });
      expect(element.trace.runs[0].events).to.have.length(2);
      expect(textOf(one(element, '[part=notice]'))).to.contain('Line 2');
    });

    it('stays small at 100,000 events', async () => {
      const element = await mount(markup, { data: longChat(100_000) });
      expect(all(element, '*').length).to.be.within(12, 1500);
    });

    it('keeps markup in a trace as text', async () => {
      const element = await mount(markup, { data: [asks('<img src=x id=stray> <b>')] });
      expect(deepText(element)).to.contain('<img src=x id=stray>');
      expect(one(element, '#stray')).not.to.exist;
    });
  });
}

describe('ways of giving a trace', () => {
  const sequence = '<trace-sequence></trace-sequence>';

  it('takes text, bytes, a file and a trace as data', async () => {
    const text = JSON.stringify(bakery);
    for (const data of [text, new TextEncoder().encode(text), new File([text], 'log.txt'), readTrace(text)]) {
      const element = await mount(sequence, { data });
      await until(() => rowWith(element, 'Order flour.'));
    }
  });

  it('reads numbered files in the order of their numbers', async () => {
    const data = [10, 2, 1].map((part) => new File([JSON.stringify([asks(`Part ${part}`)])], `part-${part}.json`));
    const element = await mount(sequence, { data });
    await until(() => element.trace?.runs.length === 3);
    expect(element.trace.runs.map(({ name }) => name)).to.eql(['Part 1', 'Part 2', 'Part 10']);
  });

  it('reads an inline script, and follows changes to it', async () => {
    const element = await mount(
      `<trace-sequence><script type="application/jsonl">${JSON.stringify(asks('First'))}</script></trace-sequence>`,
    );
    expect(rowWith(element, 'First')).to.exist;
    element.firstElementChild.textContent = JSON.stringify(asks('Second'));
    await until(() => rowWith(element, 'Second'));
  });

  it('shows the last src when it changes in mid-load', async () => {
    const element = await mount(sequence);
    element.src = urlOf(longChat(50_000));
    await element.updateComplete;
    element.src = urlOf([asks('The later one')]);
    await oneEvent(element, 'trace-load');
    await settle();
    expect(rows(element).map(textOf)).to.eql(['User to Assistant: The later one']);
  });

  it('says what the server answered, without the query', async () => {
    const element = await mount('<trace-sequence src="/absent.json?token=abc"></trace-sequence>');
    await until(() => one(element, '[role=alert]'));
    expect(textOf(element)).to.contain('/absent.json').and.contain('404').and.not.contain('abc');
  });

  it('honours format and run', async () => {
    const data = [...boundaryRun('a', ['ok']), ...boundaryRun('b', ['NO_JSON'])];
    expect((await mount('<trace-sequence run="b"></trace-sequence>', { data })).selectedRun.id).to.equal('b');
    expect(textOf(await mount('<trace-sequence run="c"></trace-sequence>', { data }))).to.contain(
      'There is no run "c"',
    );
    expect(textOf(await mount('<trace-sequence format="anthropic"></trace-sequence>', { data }))).to.contain(
      'No anthropic trace',
    );
  });

  it('appends with push, to nothing, to data and to a trace', async () => {
    for (const data of [undefined, [asks('Before')], readTrace([asks('Before')])]) {
      const element = await mount(sequence, { data });
      element.push([asks('Pushed')]);
      await settle();
      expect(element.trace.runs.flatMap((run) => run.events.map(({ text }) => text))).to.eql(
        data ? ['Before', 'Pushed'] : ['Pushed'],
      );
    }
  });

  it('keeps what was pushed when the format changes, and drops it with the input', async () => {
    const element = await mount(sequence, { data: [asks('Before')], formats: [] });
    const texts = () => element.trace.runs.flatMap((run) => run.events.map(({ text }) => text));
    element.push([asks('Pushed')]);
    await settle();
    const [run] = element.trace.runs;
    element.formats = [];
    await settle();
    expect(element.trace.runs[0]).to.equal(run);
    element.format = 'anthropic';
    await settle();
    expect([element.trace.format, texts()]).to.eql(['anthropic', ['Before', 'Pushed']]);
    element.data = [asks('Another')];
    await settle();
    expect(texts()).to.eql(['Another']);
  });

  it('shares a trace and its selection inside a source and through a late for', async () => {
    const page = await mount('<div><event-detail for="later"></event-detail></div>');
    const source = Object.assign(document.createElement('trace-source'), { id: 'later', data: bakery });
    source.append(document.createElement('trace-sequence'));
    page.append(source);
    await settle();
    const selected = oneEvent(page, 'trace-select');
    await click(rowWith(source, 'Card declined'));
    expect((await selected).detail.event).to.include({ kind: 'tool_result', text: 'Card declined' });
    expect(textOf(page.firstElementChild)).to.contain('Card declined');
    source.remove();
    await until(() => textOf(page.firstElementChild).includes('No trace yet'));
  });

  it('keeps a follower on its own run', async () => {
    const data = [...boundaryRun('a', ['ok']), ...boundaryRun('b', ['NO_JSON'])];
    const source = await mount(
      '<trace-source><trace-sequence run="b"></trace-sequence><trace-sequence></trace-sequence></trace-source>',
      { data },
    );
    expect([...source.children].map((each) => each.selectedRun.id)).to.eql(['b', 'a']);
  });

  it('survives elements that point at each other', async () => {
    const page = await mount('<div><run-list id="x" for="y"></run-list><run-list id="y" for="x"></run-list></div>');
    expect([...page.children].map(textOf).join()).to.contain('No trace yet');
  });
});
