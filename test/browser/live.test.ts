import { expect } from '@open-wc/testing';
import { asks, mount, otlp, until } from './support.ts';

const sequence = '<trace-sequence></trace-sequence>';
const texts = ({ trace }) => trace?.runs.flatMap(({ events }) => events.map(({ text }) => text)).join(' ');

function packed(record) {
  const bytes = new Blob([JSON.stringify(record)]).stream();
  return new Response(bytes.pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
}

describe('live input', () => {
  it('fetches the decompressor on seeing an archive, and keeps the order of pushes meanwhile', async () => {
    const [pushed, given] = [await mount(sequence), await mount(sequence, { data: await packed(asks('Given')) })];
    pushed.push(await packed(asks('One')));
    pushed.push(asks('Two'));
    await until(() => texts(pushed) === 'One Two' && texts(given) === 'Given');
  });

  it('keeps the selection on its span when a late root has the run read again', async () => {
    const element = await mount(sequence);
    element.push(
      otlp([
        ['first', 'root', 5, 10],
        ['second', 'root', 10, 20],
      ]),
    );
    await until(() => element.trace !== undefined);
    element.select({ event: 1 });
    element.push(otlp([['root', undefined, 0, 30]]));
    await until(() => element.selectedRun.name === 'root');
    expect(element.selectedEvent).to.include({ name: 'second', time: 10, parent: 2 });
    expect(element.trace.diagnostics).to.eql([]);
  });

  it('shows a response that stays open, and says accessibly that it is live', async () => {
    let writer;
    const body = new ReadableStream({ start: (controller) => void (writer = controller) });
    const write = (text) => writer.enqueue(new TextEncoder().encode(`${JSON.stringify(asks(text))}\n`));
    const { fetch } = window;
    window.fetch = async () => new Response(body, { headers: { 'content-type': 'application/x-ndjson' } });
    try {
      const element = await mount('<trace-sequence loading="eager" src="stream"></trace-sequence>');
      write('One');
      await until(() => texts(element) === 'One');
      await expect(element).to.be.accessible();
      write('Two');
      writer.close();
      await until(() => texts(element) === 'One Two' && element.shadowRoot.querySelector('.connection.ended'));
    } finally {
      window.fetch = fetch;
    }
  });
});
