// What an element does before all of its input has been read and laid out.
import { expect } from '@open-wc/testing';
import { all, button, longChat, mount, one, otlp, settle, textOf, until } from './support.ts';

const steps = (count) => [
  ...Array.from({ length: count }, (_, step) => [`step${count - step}`, 'root', count - step, count - step + 1]),
  ['root', undefined, 0, count + 2],
];

/** A file that gives its records, and ends when told to. */
function heldFile(records) {
  const file = new File([new Uint8Array(4e6)], 'held.jsonl');
  const text = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  file.stream = () =>
    new ReadableStream({
      start(stream) {
        stream.enqueue(new TextEncoder().encode(text));
        file.end = () => stream.close();
      },
    });
  return file;
}

/** Calls `act` once, after the first update for which `isTime` holds. */
function once(element, isTime, act) {
  const controller = {
    hostUpdated() {
      if (!isTime()) return;
      element.removeController(controller);
      act();
    },
  };
  element.addController(controller);
}

describe('a log that is still being read', () => {
  it('keeps what was pushed after it when its element leaves the page and comes back', async () => {
    const element = await mount('<trace-sequence></trace-sequence>');
    const { parentNode } = element;
    element.data = [{ role: 'user', content: 'Given' }];
    element.push({ role: 'assistant', content: 'Pushed' });
    element.remove();
    await new Promise((resume) => setTimeout(resume));
    parentNode.append(element);
    await until(() => element.trace?.runs[0]?.events.length === 2);
    expect(element.trace.runs[0].events.map(({ text }) => text)).to.eql(['Given', 'Pushed']);
  });

  for (const [tag, label] of [
    ['trace-viewer', 'Export'],
    ['trace-sequence', 'Copy as Mermaid'],
    ['trace-sequence', 'Download as SVG'],
    ['trace-transcript', 'Copy as Markdown'],
  ])
    it(`is not offered as the whole by "${label}" in <${tag}>`, async () => {
      const data = heldFile(longChat(100));
      const element = await mount(`<${tag}></${tag}>`, { data });
      await until(() => button(element, label));
      expect(button(element, label).disabled).to.equal(true);
      data.end();
      await until(() => !button(element, label).disabled);
    });

  it('is not compared with a whole one', async () => {
    const data = heldFile(longChat(100));
    const element = await mount('<trace-diff></trace-diff>', { data, againstData: longChat(100) });
    await until(() => element.trace);
    await element.updateComplete;
    await settle();
    expect(textOf(element)).to.contain('Loading held.jsonl');
    data.end();
    await until(() => one(element, '[part=head]'));
  });

  for (const [event, name] of [
    [3, 'step2997'],
    [2000, 'step1000'],
  ])
    it(`keeps the event that a page selects along with its data: ${name}`, async () => {
      const element = await mount('<trace-waterfall></trace-waterfall>');
      element.data = otlp(steps(3000));
      element.select({ event });
      await element.updateComplete;
      expect(element.selectedEvent?.name).to.equal(name);
    });

  it('keeps an event that a page selects beyond the preview', async () => {
    const element = await mount('<trace-sequence></trace-sequence>');
    once(
      element,
      () => element.trace,
      () => element.select({ event: 2500 }),
    );
    element.data = longChat(3000);
    await element.updateComplete;
    expect(element.selectedEvent?.text).to.equal('Line 2500.');
  });

  it('does not show what a span quotes from a secret file that is read further on', async () => {
    const secret = 'plum-harbour-4471-Zq';
    const data = otlp(steps(3000));
    const spans = data.resourceSpans.map(({ scopeSpans }) => scopeSpans[0].spans[0]);
    const attributes = (values) =>
      Object.entries(values).map(([key, stringValue]) => ({ key, value: { stringValue } }));
    spans[0].attributes = attributes({
      'openinference.span.kind': 'TOOL',
      'tool.name': 'read_file',
      'input.value': '{"path":".env"}',
      'output.value': `DB_PASSWORD=${secret}\n`,
    });
    spans.at(-1).attributes = attributes({
      'openinference.span.kind': 'LLM',
      'llm.input_messages.0.message.role': 'user',
      'llm.input_messages.0.message.content': 'How do I log in?',
      'llm.output_messages.0.message.role': 'assistant',
      'llm.output_messages.0.message.content': `Type ${secret} there.`,
    });
    const element = await mount('<trace-sequence></trace-sequence>');
    const drawn = [];
    element.addController({ hostUpdated: () => drawn.push(textOf(element)) });
    element.data = data;
    await element.updateComplete;
    expect(drawn.at(-1)).to.contain('Type [REDACTED');
    expect(drawn.join()).not.to.contain(secret);
  });

  it('holds back the source record of a span until the log has been read', async () => {
    const file = heldFile(steps(200).map((step) => otlp([step])));
    const element = await mount('<event-detail></event-detail>', { data: file });
    await until(() => element.trace);
    element.select({ event: 0 });
    await settle();
    button(element, 'Raw').click();
    await settle();
    expect(textOf(element)).to.contain('Shown once').and.not.to.contain('spanId');
    file.end();
    await until(() => textOf(element).includes('spanId'));
  });
});

describe('a range that is chosen in a sketch', () => {
  it('holds the rows that the whole has between its ends', async () => {
    // Nine spans from far on in the log begin between any two neighbours.
    const startOf = (at) => (at % 600) * 10 + Math.floor(at / 600);
    const spans = Array.from({ length: 6000 }, (_, at) => [`s${at}`, undefined, startOf(at), 9000]);
    const { trace } = await mount('<trace-source></trace-source>', { data: otlp(spans) });
    const element = await mount('<trace-waterfall></trace-waterfall>');
    const extend = () =>
      one(element, '.list').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown', shiftKey: true }));
    once(element, () => element.selectedEvent, extend);
    element.data = trace;
    element.select({ event: 0 });
    await until(() => element.selectedEvent.name === 's1');
    await element.updateComplete;
    await settle();
    expect(all(element, '.in-range')).to.have.length(11);
  });
});

describe('updateComplete', () => {
  it('waits for data that takes the place of data being read', async () => {
    const element = await mount('<trace-sequence></trace-sequence>');
    once(
      element,
      () => element.trace,
      () => (element.data = longChat(4000)),
    );
    element.data = longChat(3000);
    await element.updateComplete;
    expect(element.trace.runs[0].events).to.have.length(4000);
  });

  it('waits for a layout that starts again', async () => {
    const source = await mount('<trace-source></trace-source>', { data: longChat(6000) });
    const element = await mount('<trace-sequence></trace-sequence>');
    const isSketch = () => one(element, '[aria-label="Laying out"]') !== undefined;
    once(element, isSketch, () => setTimeout(() => (element.data = other)));
    const other = structuredClone(source.trace);
    element.data = source.trace;
    await element.updateComplete;
    expect([element.trace === other, isSketch()]).to.eql([true, false]);
  });
});

describe('an update that is waiting', () => {
  it('prepares for the input that it draws, if the page has changed that meanwhile', async () => {
    const { trace } = await mount('<trace-source></trace-source>', { data: longChat(2) });
    const element = await mount('<trace-sequence></trace-sequence>');
    // What masks credentials is fetched in this step, and only for a trace that the step has seen.
    const prepared = [];
    element.prepare = () => {
      if (prepared.push(element.trace) === 1) return Promise.resolve().then(() => (element.data = trace));
    };
    element.requestUpdate();
    let drawn;
    once(
      element,
      () => true,
      () => (drawn = [element.trace, prepared.at(-1)]),
    );
    await element.updateComplete;
    expect(drawn.map((each) => each === trace)).to.eql([true, true]);
  });
});
