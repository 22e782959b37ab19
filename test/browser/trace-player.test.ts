import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import {
  all,
  bakery,
  boundaryRun,
  button,
  click,
  longChat,
  mount,
  one,
  otlp,
  rowWith,
  textOf,
  until,
} from './support.ts';

const alone = '<trace-player></trace-player>';
const marks = (player, name) => one(player, `path.${name}`)?.getAttribute('d').match(/M/g)?.length ?? 0;

async function withViews(data) {
  const source = await mount(
    `<trace-source>${alone}<trace-sequence></trace-sequence><trace-search></trace-search></trace-source>`,
    { data },
  );
  await until(() => one(source, '[role=searchbox]') && one(source, 'path'));
  return [...source.children];
}

describe('<trace-player>', () => {
  it('steps both ways, runs to errors, and goes back to the whole run', async () => {
    const [player, sequence] = await withViews(bakery);
    await click(button(player, 'Step forward'));
    await until(() => rowWith(sequence, 'Order flour.') && !rowWith(sequence, 'No such item'));
    for (const text of ['No such item', 'Card declined']) {
      await click(button(player, 'Run to the next error'));
      expect(player.selectedEvent.text).to.equal(text);
    }
    expect(button(player, 'Run to the next error').ariaDisabled).to.equal('true');
    await click(button(player, 'Step back'));
    expect([player.selectedEvent.name, rowWith(sequence, 'Card declined')]).to.eql(['order', undefined]);
    await click(button(player, 'End replay'));
    expect(player.cursor).to.equal(undefined);
    await until(() => rowWith(sequence, 'The card was declined.'));
  });

  it('marks errors and matches, and runs to a match', async () => {
    const [player, , search] = await withViews(bakery);
    search.focus();
    await sendKeys({ type: 'mill' });
    await until(() => marks(player, 'error') === 2 && marks(player, 'matched') === 3);
    await click(button(player, 'Run to the next match'));
    expect(player.selectedEvent.id).to.equal('c');
    const { cursor } = player;
    await click(button(search, 'Next match'));
    expect([player.selectedEvent.id, player.cursor]).to.eql(['d', cursor + 1]);
  });

  it('has a slider for keyboards and screen readers, and fits in 320 pixels', async () => {
    const player = await mount(alone, { data: bakery }, 320);
    const slider = one(player, 'input');
    slider.focus();
    for (const press of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowRight']) await sendKeys({ press });
    await until(() => slider.ariaValueText === 'Step 3 of 13, stock, error');
    await click(button(player, '1×'));
    await expect(player).to.be.accessible();
    await click(button(player, '1×'));
    expect(one(player, '.bar').scrollWidth).to.be.at.most(320);
    slider.focus();
    await sendKeys({ press: 'Escape' });
    expect(player.cursor).to.equal(undefined);
  });

  it('plays the step whose bar is clicked', async () => {
    const player = await mount(alone, { data: bakery });
    await until(() => marks(player, 'error') === 2);
    const { left, top, width } = one(player, '[part=track]').getBoundingClientRect();
    for (const [share, cursor] of [
      [2.2, 3],
      [2.8, 3],
      [0.3, 1],
      [12.8, 13],
    ]) {
      await sendMouse({ type: 'click', position: [Math.round(left + (width * share) / 13), Math.round(top + 12)] });
      await until(() => player.cursor === cursor);
      await click(button(player, 'Step back'));
    }
  });

  it('plays to a breakpoint, and then to the end', async () => {
    const player = await mount('<trace-player speed="64" with-breakpoints></trace-player>', {
      data: boundaryRun('a', ['NO_JSON', 'ok']),
    });
    await click(button(player, 'Play'));
    await until(() => button(player, 'Play') && player.cursor > 0);
    expect([player.selectedEvent.type, textOf(one(player, '.clock'))]).to.eql([
      'verification.failed',
      '300 ms / 800 ms',
    ]);
    player.play();
    await until(() => player.cursor === undefined && button(player, 'Play'));
    expect(player.selectedEvent.type).to.equal('run.succeeded');
  });

  it('pauses when the reader selects something else', async () => {
    const player = await mount('<trace-player speed="0.001"></trace-player>', { data: bakery });
    player.play();
    await until(() => player.cursor === 1 && button(player, 'Pause'));
    player.select({ event: -1 });
    await until(() => button(player, 'Play'));
  });

  it('stays on its step when a span arrives late', async () => {
    const player = await mount(alone);
    player.push(
      otlp([
        ['root', undefined, 0, 90],
        ['second', 'root', 50, 60],
      ]),
    );
    await until(() => player.trace);
    player.seek(2);
    player.push(otlp([['first', 'root', 10, 20]]));
    await until(() => player.cursor === 4);
    expect(player.selectedEvent.name).to.equal('second');
  });

  it('draws a long run with a few elements', async () => {
    const player = await mount(alone, { data: longChat(20_000) });
    await until(() => marks(player, 'assistant') + marks(player, 'user') > 50);
    expect(all(player, '*').length).to.be.below(100);
  });
});

describe('with-url', () => {
  const data = [...boundaryRun('a', ['ok']), ...boundaryRun('b', ['NO_JSON', 'ok'])];
  const markup = `<trace-source with-url>${alone}<trace-search></trace-search></trace-source>`;
  const open = (hash) => history.replaceState(null, '', location.pathname + location.search + hash);
  afterEach(() => open(''));

  it('opens where a link points, follows the fragment, and writes it without adding to the history', async () => {
    open('#mine=1&run=b&event=3&filter=total&cursor=4');
    const source = await mount(markup, { data });
    const [player, search] = source.children;
    await until(() => player.cursor === 4);
    expect([source.selectedRun.id, source.selectedEvent.key, one(search, 'input').value]).to.eql(['b', 3, 'total']);
    const { length } = history;
    player.seek(2);
    await until(() => location.hash === '#mine=1&run=b&event=1&filter=total&cursor=2');
    expect(history.length).to.equal(length);
    location.hash = '#run=a&event=2';
    await until(() => source.selectedRun.id === 'a' && one(search, 'input').value === '');
    expect([source.selectedEvent.key, player.cursor]).to.eql([2, undefined]);
  });

  it('ignores what the trace does not have', async () => {
    open('#run=gone&event=999&cursor=x&filter=total');
    const source = await mount(markup, { data });
    await until(() => location.hash === '#filter=total');
    expect([source.selectedRun.id, source.selectedEvent]).to.eql(['a', undefined]);
  });

  it('is off unless asked for', async () => {
    open('#run=b');
    expect((await mount(markup.replace(' with-url', ''), { data })).selectedRun.id).to.equal('a');
  });
});
