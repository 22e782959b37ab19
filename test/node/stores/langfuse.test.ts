import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { readTrace } from '../../../src/read-trace.ts';
import { langfuseStore } from '../../../src/sources/stores/index.ts';
import { AUTHORIZATION, langfuse, NOTE, observationsOf } from './langfuse-mock.ts';
import { mock, pagesOf } from './support.ts';

const START = Date.now() - 3_600_000;
const signed = (url, init) => fetch(url, { ...init, headers: { ...init.headers, authorization: AUTHORIZATION } });

async function storeOn(context, answer) {
  const server = await mock(context, answer);
  return { ...server, store: langfuseStore({ url: server.url, fetch: signed }) };
}

for (const version of [3, 4] as const) {
  test(`Langfuse ${version}: lists each trace once while new ones arrive, without payloads`, async (context) => {
    const all = Array.from({ length: 120 }, (_, index) =>
      observationsOf(`t${index}`, START + 1000 * (index >> 3)),
    ).flat();
    const answer = langfuse(version, all);
    const { store, seen } = await storeOn(context, (url, request) => {
      all.push(...observationsOf(`new${all.length}`, Date.now() + 1));
      return answer(url, request);
    });
    const pages = await pagesOf(store);
    assert.deepEqual(
      pages.map(({ length }) => length),
      [50, 50, 20],
    );
    assert.equal(new Set(pages.flat().map(({ id }) => id)).size, 120);
    const { name, start, duration } = pages[0][0];
    assert.deepEqual([name, start, duration], ['Task t119', START + 14_000, 1500]);
    assert.equal(seen.length, version === 4 ? 3 : 4);
    assert.ok(seen.every(({ searchParams }) => !searchParams.get('fields').split(',').includes('io')));
  });

  test(`Langfuse ${version}: loads a whole trace, with its metadata uncut`, async (context) => {
    const all = [...observationsOf('a/b?c', START, 2), ...observationsOf('other', START)];
    const { store } = await storeOn(context, langfuse(version, all));
    const { runs, diagnostics } = readTrace(await store.load('a/b?c', { start: START }));
    const [{ id, name, usage, events }] = runs;
    assert.deepEqual([runs.length, diagnostics, id, name, usage.total], [1, [], 'a/b?c', 'Task a/b?c', 20]);
    assert.ok(events.some(({ text }) => text === 'Answer 1'));
    assert.equal(events.find(({ type }) => type === 'model').attributes.note, NOTE);
    await assert.rejects(store.load('gone'), { name: 'TraceError', message: /no trace gone|gone not found/ });
    await assert.rejects(store.load('..'), /not the id/);
  });

  test(`Langfuse ${version}: an empty project, and missing keys`, async (context) => {
    const { store, url } = await storeOn(context, langfuse(version, []));
    assert.deepEqual(await store.search(), { runs: [] });
    await assert.rejects(langfuseStore({ url }).search(), {
      status: 401,
      message: 'Langfuse refused access with 401: Invalid credentials.',
    });
  });
}

test('a trace that is too large for one answer comes in smaller ones', async (context) => {
  const answer = langfuse(4, observationsOf('big', START, 230));
  const { store } = await storeOn(context, (url, request) =>
    Number(url.searchParams.get('limit')) > 100 ? [413, ''] : answer(url, request),
  );
  assert.equal(new Set((await store.load('big')).observations.map(({ id }) => id)).size, 231);
});

test('an empty page with a cursor is not the last, but a cursor that stands still is an error', async (context) => {
  const { store } = await storeOn(context, () => [200, { data: [], meta: { cursor: 'on' } }]);
  const { next } = await store.search();
  await assert.rejects(store.search({ cursor: next }), /same page twice/);
});

test('a short rate limit is sat out, and a long or lasting one is told', async (context) => {
  const waits = ['0', undefined, '45', '0', '0', '0'];
  const { store } = await storeOn(context, () => {
    const wait = waits.shift();
    return wait ? [429, '429 - rate limit exceeded', { 'retry-after': wait }] : [200, { data: [], meta: {} }];
  });
  assert.deepEqual(await store.search(), { runs: [] });
  await assert.rejects(store.search(), { status: 429, retryAfter: 45, message: /Try again in 45 s/ });
  await assert.rejects(store.search(), { status: 429 });
  assert.deepEqual(waits, []);
});

test('a request can be cancelled', async (context) => {
  const { store, server } = await storeOn(context, () => undefined);
  const abort = new AbortController();
  const loading = assert.rejects(store.load('a', { signal: abort.signal }), { name: 'AbortError' });
  const [, response] = await once(server, 'request');
  abort.abort();
  await Promise.all([loading, once(response, 'close')]);
});

test('what is no store gets a clear error', async (context) => {
  const { store } = await storeOn(context, () => [200, '<!doctype html>']);
  await assert.rejects(store.search(), /not JSON/);
  await assert.rejects((await storeOn(context, () => [200, { hello: 1 }])).store.search(), /has no "data"/);
  const down = langfuseStore({ url: 'http://127.0.0.1', fetch: () => Promise.reject(new TypeError('fetch failed')) });
  await assert.rejects(down.search(), /could not be reached/);
  assert.throws(() => langfuseStore({ url: 'http://public:secret@127.0.0.1' }), /may not hold a user/);
  assert.throws(() => langfuseStore({ url: 'file:///traces' }), /http: or https:/);
});
