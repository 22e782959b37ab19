import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse, setViewport } from '@web/test-runner-commands';
import {
  all,
  bakery,
  boundaryRun,
  button,
  click,
  isInView,
  longChat,
  mount,
  one,
  rowWith,
  selectedRow,
  settle,
  textOf,
  until,
} from './support.ts';

const viewer = (data, width = 1200) => mount('<trace-viewer></trace-viewer>', { data }, width);
const runs = [...boundaryRun('mended', ['NO_JSON', 'ok']), ...boundaryRun('broken', ['REFUSAL'])];

describe('<trace-viewer>', () => {
  before(() => setViewport({ width: 1280, height: 800 }));

  it('points to the tabs that are out of sight', async function () {
    if (!CSS.supports('animation-timeline: scroll()')) this.skip();
    const arrows = (tabs) => ['::before', '::after'].map((end) => getComputedStyle(tabs, end).visibility);
    expect(arrows(one(await viewer(bakery), '.tabs'))).to.eql(['hidden', 'hidden']);
    const tabs = one(await viewer(bakery, 320), '.tabs');
    await until(() => arrows(tabs).join() === 'hidden,visible');
    // The findings may come after this, and bring the current tab back into view.
    await until(() => {
      tabs.scrollLeft = tabs.scrollWidth;
      return arrows(tabs).join() === 'visible,hidden';
    });
  });

  it('opens on an error that was not recovered', async () => {
    const element = await viewer([...longChat(300), ...bakery.messages]);
    expect(element.selectedEvent.text).to.equal('Card declined');
    expect(isInView(selectedRow(element))).to.equal(true);
    expect(textOf(one(element, 'event-detail'))).to.contain('Card declined');
    expect((await viewer(runs)).selectedRun.id).to.equal('broken');
  });

  it('stays on a run that was asked for', async () => {
    const element = await mount('<trace-viewer run="mended"></trace-viewer>', { data: runs });
    expect([element.selectedRun.id, element.selectedEvent]).to.eql(['mended', undefined]);
  });

  it('sums up the run that is chosen in the list', async () => {
    const element = await viewer(runs);
    await click(rowWith(one(element, 'run-list'), 'mended'));
    expect(textOf(one(element, '[part=header]')))
      .to.contain('mended')
      .and.contain('2 attempts')
      .and.contain('1 recovered error');
  });

  it('keeps the selection from tab to tab', async () => {
    const element = await viewer(bakery);
    await click(button(element, 'Waterfall'));
    button(element, 'Waterfall').focus();
    await sendKeys({ press: 'ArrowRight' });
    await settle();
    expect(textOf(selectedRow(one(element, 'attempt-timeline')))).to.contain('Card declined');
  });

  it('resizes its panes by keys and by dragging', async () => {
    const element = await viewer(runs);
    const [first, second] = all(element, '[role=separator]');
    first.focus();
    await sendKeys({ press: 'ArrowRight' });
    await settle();
    expect(one(element, 'run-list').offsetWidth).to.equal(280);

    const before = one(element, 'event-detail').offsetWidth;
    const left = Math.round(second.getBoundingClientRect().left);
    await sendMouse({ type: 'move', position: [left, 200] });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [left - 100, 200] });
    await sendMouse({ type: 'up' });
    await settle();
    expect(one(element, 'event-detail').offsetWidth).to.be.closeTo(before + 100, 2);
  });

  it('reads several dropped files, gzipped or not, as one trace and accounts for their records', async () => {
    const element = await viewer(undefined);
    const zipped = new Blob([JSON.stringify(boundaryRun('zipped', ['ok']))])
      .stream()
      .pipeThrough(new CompressionStream('gzip'));
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([JSON.stringify(boundaryRun('plain', ['ok']))], 'a.json'));
    dataTransfer.items.add(new File([await new Response(zipped).blob()], 'b.json.gz'));
    element.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    await until(() => element.trace?.runs.length === 2 && one(element, '[part=footer]'));
    await settle();
    expect(textOf(one(element, '[part=footer]'))).to.contain('10 records: 10 shown');
  });

  it('shows a dropped file whatever run was asked for, until it is given other data', async () => {
    const element = await mount('<trace-viewer run="mended"></trace-viewer>', { data: runs });
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([JSON.stringify(bakery)], 'a.json'));
    element.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    await until(() => element.selectedRun?.name === 'Order flour.');
    element.data = [...runs];
    await until(() => element.selectedRun?.id === 'mended');
  });

  it('knows which tab is open, and each tab keeps its place', async () => {
    const element = await viewer(longChat(2000));
    one(element, 'trace-sequence').shadowRoot.querySelector('.list').scrollTop = 9000;
    await settle();
    await click(button(element, 'Waterfall'));
    expect(element.view).to.equal('waterfall');
    element.view = 'sequence';
    await settle();
    expect(isInView(rowWith(element, 'Line 255.'))).to.equal(true);
  });

  it('leaves most of a low, narrow viewer to the view', async () => {
    const element = await viewer(bakery, 600);
    element.style.setProperty('--trace-max-height', '400px');
    await settle();
    expect(one(element, 'run-inspector').offsetHeight).to.be.above(one(element, 'event-detail').offsetHeight);
  });

  it('marks a cost that it had to estimate', async () => {
    const usage = { prompt_tokens: 1_000_000, completion_tokens: 0 };
    const element = await viewer({
      object: 'chat.completion',
      model: 'gpt-4o-mini',
      usage,
      choices: [{ message: { content: 'Hi' } }],
    });
    await until(() => /\$0\.\d+ est\./.test(textOf(one(element, '[part=header]'))));
  });

  it('heads a run that has only an id with the end of that id', async () => {
    const heading = async (id) => textOf(one(await viewer(boundaryRun(id, ['ok'])), '[part=header] strong'));
    expect(await heading('019c8143-0e53-7271-89e8-3eec4d067c77')).to.equal('Untitled run 4d067c77');
    expect(await heading('msg_01MT4gZLLHg1yg5d6eo41LJe')).to.equal('Untitled run 6eo41LJe');
    expect(await heading('nightly-invoice-extraction')).to.equal('nightly-invoice-extraction');
  });

  it('keeps the detail in a drawer where it is narrow, until an event is chosen or it is asked for', async () => {
    const element = await viewer(longChat(6), 360);
    const isOpen = () => one(element, 'event-detail').offsetHeight > 0;
    expect(isOpen()).to.equal(false);
    await expect(element).to.be.accessible();
    await click(all(element, '[part=row]')[1]);
    expect(isOpen()).to.equal(true);
    await click(button(element, 'Transcript'));
    expect(isOpen()).to.equal(false);
    await click(button(element, 'Event details'));
    expect(isOpen()).to.equal(true);
    await expect(element).to.be.accessible();
  });

  it('does not let the drawer cover the row that opened it', async () => {
    const element = await mount('<trace-viewer style="height: 600px"></trace-viewer>', { data: longChat(300) }, 360);
    one(element, 'trace-sequence').shadowRoot.querySelector('.list').scrollTop = 900;
    await until(() => all(element, '[part=row]').some((row) => row.ariaPosInSet === '34' && isInView(row)));
    await click(all(element, '[part=row]').filter(isInView).at(-1));
    await until(() => one(element, 'event-detail').offsetHeight > 0 && isInView(selectedRow(element)));
    element.style.height = '520px';
    await settle();
    await until(() => isInView(selectedRow(element)));
  });

  it('offers the runs from its header where it is narrow', async () => {
    const element = await viewer(runs, 360);
    await click(button(element, '2 runs'));
    await click(rowWith(one(element, 'run-list'), 'mended'));
    expect(element.selectedRun.id).to.equal('mended');
    expect(one(element, 'run-list').offsetWidth).to.equal(0);
  });
});
