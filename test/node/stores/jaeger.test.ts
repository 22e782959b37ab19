import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { jaegerStore } from '../../../src/sources/stores/index.ts';
import { pageByTime } from '../../../src/sources/stores/time-pages.ts';
import { mock, pagesOf } from './support.ts';

const END = 1_800_000_000_000_000;
const LENGTH = 1e12;

/** Lists traces, each the start times of its spans, from a storage that fills an answer in the given order. */
async function listing(traces: number[][], order) {
  const all = traces.map((spans, index) => ({ id: `${index}`, start: Math.min(...spans) / 1000, spans })).sort(order);
  const cost = { requests: 0, sent: 0 };
  const find = async (from, to, limit) => {
    assert.ok(from < to && Number.isInteger(from) && ++cost.requests < 2000);
    const found = all.filter(({ spans }) => spans.some((time) => time >= from && time <= to)).slice(0, limit);
    cost.sent += found.length;
    return found;
  };
  const first = { from: END - LENGTH, to: END, width: LENGTH, listed: [] };
  const pages = await pagesOf({ search: ({ cursor }) => pageByTime(find, cursor ?? first) });
  return { ...cost, ids: pages.flat().map(({ id }) => Number(id)) };
}

const newest = (left, right) => right.start - left.start;
const ORDERS = [newest, (left, right) => left.start - right.start, (left, right) => left.id.localeCompare(right.id)];

test('paging by time loses and repeats nothing, whichever traces a full answer holds', async () => {
  const burst = fc.record({
    age: fc.oneof(fc.nat(3), fc.nat(1e6), fc.nat(2e9)),
    count: fc.integer({ min: 1, max: 250 }),
    step: fc.constantFrom(0, 1, 997, 1e6),
    spans: fc.array(fc.oneof(fc.nat(3), fc.nat(1e8)), { maxLength: 3 }),
  });
  const property = fc.asyncProperty(
    fc.array(burst, { maxLength: 5 }),
    fc.constantFrom(...ORDERS),
    async (bursts, order) => {
      const traces = bursts.flatMap(({ age, count, step, spans }) =>
        Array.from({ length: count }, (_, index) => [0, ...spans].map((offset) => END - age - index * step - offset)),
      );
      const { ids } = await listing(traces, order);
      assert.deepEqual(
        ids.sort((left, right) => left - right),
        [...traces.keys()],
      );
    },
  );
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 60) });
});

test('steady traffic is listed in order, and little of it is sent twice', async () => {
  const traces = Array.from({ length: 3000 }, (_, index) => [END - 9e9 - index * 1e6 - ((index * 7919) % 999_983)]);
  const { ids, sent, requests } = await listing(traces, newest);
  assert.deepEqual(ids, [...traces.keys()]);
  assert.ok(sent < 3200 && requests < 70, `${sent} in ${requests}`);
});

test('more traces at one moment than Jaeger can send are refused', async () => {
  await assert.rejects(listing(Array(10_000).fill([END - 5]), newest), /too many to list/);
});

test('a Jaeger that has summaries is asked for no spans', async (context) => {
  const start = BigInt(Date.now() - 1000) * 1_000_000n;
  const summary = { minStartTimeUnixNano: `${start + 250_999n}`, maxEndTimeUnixNano: `${start + 2_250_000n}` };
  const summaries = [{ ...summary, traceId: 'ab', rootOperationName: 'plan', spanCount: 4, errorSpanCount: 1 }];
  const { url, seen } = await mock(context, ({ pathname, searchParams }) => {
    if (pathname === '/base/api/v3/services') return [200, { services: ['shop', 'jaeger', 'mill'] }];
    if (pathname !== '/base/api/v3/trace-summaries') return [404, '404 page not found'];
    return [200, searchParams.get('query.serviceName') === 'shop' ? { summaries } : {}];
  });
  const store = jaegerStore({ url: `${url}/base/` });
  assert.deepEqual(await store.services(), ['mill', 'shop', 'jaeger']);
  assert.deepEqual(await store.search({ service: 'shop' }), {
    runs: [{ id: 'ab', name: 'plan', start: Number(start / 1_000_000n) + 0.25, duration: 2, hasError: true, spans: 4 }],
  });
  assert.match(seen.at(-1).searchParams.get('query.startTimeMin'), /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}Z$/);
  assert.deepEqual(await store.search({ service: 'mill' }), { runs: [] });
  await assert.rejects(store.search(), /one service at a time/);
  await assert.rejects(store.load('../services'), /hexadecimal/);
});
