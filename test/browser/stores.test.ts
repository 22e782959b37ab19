import { expect } from '@open-wc/testing';
import { all, asks, button, click, mount, one, press, rows, rowWith, says, settle, textOf, until } from './support.ts';

const KEY = `sk-ant-api03-${'a1B2c3D4'.repeat(10)}`;

/** A store of `count` runs a service. An id in `held` is never answered, and one in `broken` fails. */
function storeOf(count = 200) {
  const store = {
    searches: [],
    loads: [],
    signals: {},
    held: new Set(),
    broken: new Set(),
    services: async () => ['shop', 'mill', 'idle'],
    async search({ service, cursor = 0, signal }) {
      store.searches.push(`${service} ${cursor}`);
      await answer(`${service} ${cursor}`, signal);
      const length = service === 'idle' ? 0 : Math.min(50, count - cursor);
      const runs = Array.from({ length }, (_, index) => {
        const id = `${service}-${cursor + index}`;
        return { id, name: `Run ${id}.${index === 4 ? ` ${KEY}` : ''}`, start: 1.8e12, duration: 20 };
      });
      return { runs, next: length > 0 && cursor + 50 < count ? cursor + 50 : undefined };
    },
    async load(id, { signal }) {
      store.loads.push(id);
      await answer(id, signal);
      return [asks(`Ask ${id}.`), says({ type: 'text', text: 'Done.' })];
    },
  };
  async function answer(id, signal) {
    store.signals[id] = signal;
    if (store.held.has(id)) await new Promise(() => undefined);
    if (store.broken.has(id)) throw new Error(`No ${id} for ${KEY}`);
  }
  return store;
}

const opened = (element, id) => until(() => element.selectedRun?.id === id).then(settle);
const listed = (element) => until(() => rows(element).length > 0).then(settle);

async function viewerOn(store, attributes = '', id = 'shop-0') {
  const viewer = await mount(`<trace-viewer ${attributes}></trace-viewer>`, { store }, 1200);
  if (id) await opened(viewer, id);
  await until(() => one(viewer, 'run-list'));
  await listed(one(viewer, 'run-list'));
  return [viewer, one(viewer, 'run-list')];
}

describe('a store', () => {
  afterEach(() => history.replaceState(null, '', location.pathname + location.search));

  it('is listed a page at a time as the reader scrolls, masked, and with no run loaded', async () => {
    const store = storeOf(120);
    store.broken.add('shop 100');
    const list = await mount('<run-list></run-list>', { store });
    await listed(list);
    expect(store.searches).to.eql(['shop 0']);
    expect(textOf(list)).to.include('50+').and.not.include(KEY);
    await expect(list).to.be.accessible();
    await until(() => (one(list, '.list').scrollTo(0, 1e6), one(list, '[role=alert]')));
    expect(textOf(list)).to.include('No shop 100').and.not.include(KEY);
    store.broken.clear();
    await click(button(list, 'Try again'));
    await until(() => textOf(one(list, '.badge')) === '120');
    expect([store.searches, store.loads]).to.eql([['shop 0', 'shop 50', 'shop 100', 'shop 100'], []]);
  });

  it('keeps a run on show until the next has come, cancels what is stale, and keeps only so many', async () => {
    const store = storeOf();
    const [viewer, list] = await viewerOn(store);
    const told = [];
    viewer.addEventListener('trace-select', ({ detail }) => told.push(detail.run.id));
    store.held.add('shop-1');
    await press(list, 'ArrowDown');
    await until(() => store.signals['shop-1']);
    expect(viewer.selectedRun.id).to.equal('shop-0');
    await press(list, 'ArrowDown');
    await opened(viewer, 'shop-2');
    expect(store.signals['shop-1'].aborted).to.be.true;
    await click(rowWith(list, 'shop-0.'));
    expect([told, store.loads]).to.eql([
      ['shop-2', 'shop-0'],
      ['shop-0', 'shop-1', 'shop-2'],
    ]);
    expect(viewer.trace.runs.map(({ id }) => id)).to.eql(['shop-0']);
  });

  it('forgets the runs that were opened longest ago', async () => {
    const store = storeOf();
    const source = await mount('<trace-source></trace-source>', { store });
    for (const index of [...Array(22).keys(), 2, 0]) {
      source.select({ run: `shop-${index}` });
      while (source.selectedRun === undefined) await new Promise((resume) => setTimeout(resume));
    }
    expect(store.loads.slice(21)).to.eql(['shop-21', 'shop-0']);
  });

  it('says why a run did not open, beside the list, and tries again', async () => {
    const store = storeOf();
    store.broken.add('shop-1');
    const [viewer, list] = await viewerOn(store);
    const errors = [];
    viewer.addEventListener('trace-error', ({ detail }) => errors.push(detail.error.name));
    await click(rowWith(list, 'shop-1.'));
    await until(() => one(viewer, '[role=alert]'));
    expect(all(viewer, '[role=alert]').map(textOf).join()).to.match(/^Could not open the run No shop-1 [^,]*$/);
    expect([errors, list.isConnected]).to.eql([['TraceError'], true]);
    store.broken.clear();
    await click(button(viewer, 'Try again'));
    await opened(viewer, 'shop-1');
  });

  it('opens a link to runs that are not listed, and compares them', async () => {
    history.replaceState(null, '', '#run=mill-170&view=compare&compared=mill-170&compared=shop-99&service=mill');
    const store = storeOf();
    const [viewer, list] = await viewerOn(store, 'with-url', 'mill-170');
    await until(() => one(viewer, 'trace-diff') && rows(one(viewer, 'trace-diff')).length > 0);
    expect(textOf(one(viewer, 'trace-diff'))).to.include('Ask shop-99.');
    expect(store.loads).to.have.members(['mill-170', 'shop-99']);
    await click(one(rowWith(list, 'mill-1.'), '.tick'));
    await until(() => all(list, 'thead th').length === 3);
  });

  it('lists the service that is chosen, and lets go when it is removed', async () => {
    const store = storeOf();
    const [viewer, list] = await viewerOn(store);
    const choose = (value) => Object.assign(one(list, 'select'), { value }).dispatchEvent(new Event('change'));
    choose('idle');
    await until(() => all(viewer, '.state').some((state) => textOf(state).includes('no recent runs of idle')));
    choose('mill');
    await opened(viewer, 'mill-0');
    await click(rowWith(list, 'mill-2.'));
    await opened(viewer, 'mill-2');
    store.held.add('mill 0');
    await click(button(list, 'Refresh'));
    await opened(viewer, 'mill-2');
    expect(store.loads.slice(-2)).to.eql(['mill-2', 'mill-2']);
    viewer.remove();
    await until(() => store.signals['mill 0'].aborted);
  });

  it('may be described as plain data, with the page’s own fetch', async () => {
    const asked = [];
    const fetch = async (url) => (asked.push(url), Response.json({ message: 'Sign in' }, { status: 401 }));
    const list = await mount('<run-list></run-list>', { store: { type: 'langfuse', url: '/traces', fetch } });
    await until(() => textOf(list).includes('Langfuse refused access with 401: Sign in.'));
    expect(asked[0]).to.include(`${location.origin}/traces/api/public/v2/observations?`);
    list.store = { type: 'other' };
    await until(() => textOf(list).includes('A store has `search` and `load`'));
  });
});
