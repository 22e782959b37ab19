import { expect, oneEvent } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { all, button, click, longChat, mount, one, otlp, rows, selectedRow, settle, textOf, until } from './support.ts';

const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const notice = (element) => textOf(one(element, '.notice.load') ?? document.createElement('p'));

/** A file that gives `text`, and then a few blank lines at a time for ever, or breaks. */
function slowFile(text, breaks = false) {
  const file = new File([new Uint8Array(4e6)], 'slow.jsonl');
  file.cancelled = 0;
  file.stream = () =>
    new ReadableStream({
      start: (stream) => stream.enqueue(new TextEncoder().encode(text)),
      async pull(stream) {
        await new Promise((resume) => setTimeout(resume, 20));
        if (breaks) stream.error(new Error('The disk went away.'));
        else stream.enqueue(new Uint8Array([32]));
      },
      cancel: () => void file.cancelled++,
    });
  return file;
}

/** Each child is written before its parent, and the root last of all. */
const steps = (count) =>
  Array.from({ length: count }, (_, step) => [
    [`leaf${step}`, `step${step}`, 10 * step + 2, 10 * step + 5],
    [`step${step}`, 'root', 10 * step + 1, 10 * step + 9],
  ])
    .flat()
    .concat([['root', undefined, 0, 10 * count]]);

describe('a load that is stopped', () => {
  const cutChat = `${lines(longChat(10))}{"role":"user","con`;

  it('ends the source, and keeps what was read as a partial log', async () => {
    const file = slowFile(cutChat);
    const element = await mount('<trace-sequence></trace-sequence>', { data: file });
    await until(() => button(element, 'Stop'));
    expect(notice(element)).to.match(/^Still loading: .* of 4.* MB/);
    await expect(element).to.be.accessible();
    button(element, 'Stop').focus();
    const loaded = oneEvent(element, 'trace-load');
    await sendKeys({ press: 'Enter' });
    const { trace } = (await loaded).detail;
    await settle();
    expect([file.cancelled, element.partial, rows(element).length]).to.eql([1, true, 10]);
    expect(trace.diagnostics.map(({ message }) => message.split(':')[0])).to.eql(['This is only part of the log']);
    expect(notice(element)).to.contain('Partial log');
    expect(one(element, '[role=progressbar]')).not.to.exist;
    expect(textOf(element.shadowRoot.activeElement)).to.equal('Load again');

    await click(button(element, 'Load again'));
    expect(element.partial).to.equal(false);
    await until(() => button(element, 'Stop'));
  });

  it('links the spans that were read, and says so once in a viewer and in each element of a source', async () => {
    const source = await mount(
      '<trace-source><trace-waterfall></trace-waterfall><trace-viewer></trace-viewer></trace-source>',
      { data: slowFile(lines(steps(200).map((span) => otlp([span])))) },
    );
    await until(() => all(source, '.notice.load').length > 0 && rows(source).length > 0);
    expect([...source.children].map((each) => all(each, '[role=progressbar][aria-label=Loading]').length)).to.eql([
      1, 1,
    ]);
    source.stop();
    await oneEvent(source, 'trace-load');
    await settle();
    expect(source.trace.runs[0].events).to.have.length(401);
    expect(textOf(rows(source.firstElementChild)[0])).to.contain('root');
    expect(all(source, '.notice.load').map((each) => textOf(each).split(':')[0])).to.eql([
      'Partial log',
      'Partial log',
    ]);
  });

  it('says so calmly when nothing had come, and can load again', async () => {
    const element = await mount('<trace-sequence></trace-sequence>', { data: slowFile(' ') });
    element.stop();
    const { detail } = await oneEvent(element, 'trace-error');
    expect(detail.error.message).to.contain('stopped');
    expect(element.trace).to.equal(undefined);
    await until(() => button(element, 'Load again'));
    expect(textOf(one(element, '.state.neutral[role=status] strong'))).to.equal('Stopped');
    expect(one(element, '[role=alert]')).not.to.exist;

    await click(button(element, 'Load again'));
    await until(() => button(element, 'Stop'));
    expect(textOf(one(element, '.state strong'))).to.contain('Loading');
  });

  it('keeps what came before a source broke', async () => {
    const element = await mount('<trace-sequence></trace-sequence>', { data: slowFile(cutChat, true) });
    await until(() => one(element, '[role=alert]'));
    expect([element.partial, rows(element).length]).to.eql([true, 10]);
    expect(textOf(one(element, '[role=alert]'))).to.contain('The disk went away.');
  });
});

describe('a long input in hand', () => {
  const spans = otlp(steps(3000));
  const inputs = {
    'parsed JSON': spans,
    text: JSON.stringify(spans),
    bytes: new TextEncoder().encode(JSON.stringify(spans)),
  };

  for (const [form, data] of Object.entries(inputs))
    it(`shows its true first rows before the rest, and keeps a selection among them: ${form}`, async () => {
      const element = await mount('<trace-waterfall></trace-waterfall>');
      let early;
      element.addController({
        hostUpdated() {
          if (early !== undefined || element.trace === undefined) return;
          early = element.trace.runs[0].events;
          element.select({ event: early.find(({ name }) => name === 'root').key });
        },
      });
      element.data = data;
      await element.updateComplete;
      await until(() => selectedRow(element));
      expect(early.length).to.be.below(100);
      expect(early.map(({ name }) => name)).to.include.members(['root', 'step0', 'leaf0', 'step20']);
      expect(element.trace.runs[0].events).to.have.length(6001);
      expect(element.selectedEvent.name).to.equal('root');
    });
});
