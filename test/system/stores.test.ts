import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { readTrace } from '../../src/read-trace.ts';
import { jaegerStore } from '../../src/sources/stores/index.ts';
import { mock, pagesOf } from '../node/stores/support.ts';
import { JAEGER, startJaeger } from './jaeger.ts';
import { MAIN, serving } from './serving.ts';

const KEY = `sk-ant-api03-${'a1B2c3D4'.repeat(10)}`;

test('`view URL` passes on only what the viewer reads, masked, to whoever has the token', async (context) => {
  const elsewhere = await mock(context, () => [200, { data: [] }]);
  const tags = [
    { key: 'input', value: `Use ${KEY}` },
    { key: 'db.password', type: 'string', value: 'plain-words-42' },
  ];
  const jaeger = await mock(context, ({ pathname }) => {
    if (pathname === '/base/api/services') return [200, { data: ['shop'] }];
    if (pathname === '/base/api/traces/aa') return [200, { data: [{ traceID: 'aa', spans: [{ tags }] }] }];
    if (pathname === '/base/api/traces/bb') return [302, '', { location: elsewhere.url }];
    return [500, { errors: [{ code: 500, msg: `No storage for ${KEY}` }] }];
  });
  const { url, origin } = await serving(context, ['view', `${jaeger.url}/base/search?service=shop`]);
  const ask = (path, init?) => fetch(`${origin}/store/${path}${url.search}`, init);
  const trace = await (await ask('api/traces/aa')).text();
  assert.ok(trace.includes('Use ') && !trace.includes(KEY) && !trace.includes('plain-words-42'), trace);
  const store = jaegerStore({ url: `${origin}/store${url.search}` });
  await assert.rejects(store.load('bb'), { status: 502, message: /^Jaeger answered with a redirect/ });
  await assert.rejects(
    store.load('cc'),
    ({ message }) => /^Jaeger answered 500: No st/.test(message) && !message.includes(KEY),
  );
  assert.ok(jaeger.seen.every(({ search }) => search === ''));

  const asked = jaeger.seen.length;
  assert.equal((await fetch(`${origin}/store/api/services`)).status, 403);
  assert.equal((await ask('api/services', { headers: { origin: elsewhere.url } })).status, 403);
  const [named] = await once(
    get(`${origin}/store/api/services${url.search}`, { headers: { host: 'other.test' } }),
    'response',
  );
  assert.equal(named.resume().statusCode, 403);
  assert.equal((await ask('api/traces/aa', { method: 'POST' })).status, 405);
  for (const path of ['api/archive/aa', 'api/traces/..%2Fmetrics', 'api/traces/aa/', '/api/services'])
    assert.equal((await ask(path)).status, 404);
  assert.deepEqual([jaeger.seen.length, elsewhere.seen.length], [asked, 0]);

  const view = (...args) => promisify(execFile)(process.execPath, [MAIN, 'view', '--no-open', ...args]);
  await assert.rejects(view(`${jaeger.url}/base`, '--service', 'mill'), { code: 2, stderr: /It has: shop/ });
  await assert.rejects(view(jaeger.url, 'run.json'), { code: 2, stderr: /by itself/ });
});

const skip = JAEGER === null && 'jaeger-all-in-one is not on the PATH, and JAEGER_PATH does not name it';

describe('a real Jaeger with 10,000 traces', { skip, timeout: 300_000 }, () => {
  const COUNT = 10_000;
  const NOW = 1000 * Date.now();
  const idOf = (index) => `f${index.toString(16).padStart(31, '0')}`;
  let jaeger;

  /** The higher the index the older. 300 share a microsecond, a day's gap follows, and some outlast many others. */
  function spansOf(index, serviceName = 'agent') {
    const timestamp = NOW - 1e9 - 1e6 * (index >= 200 && index < 500 ? 200 : index) - (index >= 500 ? 864e8 : 0);
    const late = index % 97 === 96 ? 4e8 : 10;
    const shared = { traceId: idOf(index), localEndpoint: { serviceName } };
    const tags = { 'tool.name': 'search', ...(index % 10 === 3 && { error: 'timed out' }) };
    // As exporters do, it sends a child before its parent.
    return [
      {
        ...shared,
        id: 'b'.repeat(16),
        parentId: 'a'.repeat(16),
        name: 'search',
        timestamp: timestamp + late,
        duration: 50,
        tags,
      },
      { ...shared, id: 'a'.repeat(16), name: `task ${index}`, timestamp, duration: late + 90 },
    ];
  }

  before(async () => {
    jaeger = await startJaeger();
    assert.deepEqual(await jaegerStore({ url: jaeger.url }).services(), []);
    const spans = Array.from({ length: COUNT }, (_, index) => spansOf(index)).flat();
    await jaeger.feed([...spans, ...spansOf(COUNT, 'billing')]);
  });
  after(() => jaeger?.stop());

  test('every trace is listed once, and any can be loaded', async (context) => {
    let [requests, sent] = [0, 0];
    const counting = async (url, init) => {
      const response = await fetch(url, init);
      requests++;
      sent += (await response.clone().text()).split('"processes"').length - 1;
      return response;
    };
    const store = jaegerStore({ url: jaeger.url, fetch: counting });
    const runs = (await pagesOf(store, 'agent')).flat();
    context.diagnostic(`${sent} traces were sent in ${requests} requests`);
    assert.deepEqual(runs.map(({ id }) => id).sort(), Array.from({ length: COUNT }, (_, index) => idOf(index)).sort());
    assert.ok(sent < 1.3 * COUNT);
    const start = (NOW - 1e9 - 3e6) / 1000;
    assert.deepEqual(runs[3], { id: idOf(3), name: 'task 3', start, duration: 0.1, hasError: true, spans: 2 });
    const [run] = readTrace(await store.load(idOf(9999))).runs;
    assert.deepEqual([run.id, run.name], [idOf(9999), 'task 9999']);
    await assert.rejects(store.load('1234'), { status: 404, message: 'Jaeger answered 404: trace not found.' });
    assert.deepEqual(await store.search({ service: 'nobody' }), { runs: [] });
  });

  test('`view URL` opens a link to an old run, and fetches only what is looked at', async (context) => {
    const { url } = await serving(context, ['view', jaeger.url]);
    const browser = await launchBrowser();
    context.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1300, height: 800 } });
    const [loaded, errors] = [[], []];
    page.on('request', (request) => loaded.push(...(/api\/traces\/(\w+)/.exec(request.url())?.slice(1) ?? [])));
    page.on('pageerror', (error) => errors.push(error));
    const shows = (name) => page.locator('.identity').getByText(name, { exact: true }).waitFor();
    await page.goto(`${url}#run=${idOf(7777)}`);
    await shows('task 7777');
    await page.locator('run-list').getByText('task 1', { exact: true }).click();
    await shows('task 1');
    await page.getByLabel('Service').selectOption('billing');
    await shows(`task ${COUNT}`);
    await page.waitForURL(`**#run=${idOf(COUNT)}&service=billing`);
    assert.deepEqual([loaded, errors], [[7777, 1, COUNT].map(idOf), []]);
  });
});
