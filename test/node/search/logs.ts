import { readdirSync, readFileSync } from 'node:fs';
import { TraceBuilder } from '../../../src/model/trace-builder.ts';
import { usageOf } from '../../../src/model/usage.ts';
import { readTrace } from '../../../src/read-trace.ts';

const ORIGIN = Date.UTC(2026, 0, 1);

/** A run to write by hand: `at(time)` begins a record. */
export function newRun() {
  const trace = new TraceBuilder();
  const builder = trace.startRun('test');
  const at = (time, actor) => {
    builder.begin({ time }, time === undefined ? undefined : ORIGIN + time, actor);
    return builder;
  };
  return { trace, builder, run: builder.run, at };
}

/** A failure, its retry, and a slow call. */
export function repairShop() {
  const { trace, builder, at } = newRun();
  builder.system('You mend bicycles.');
  const reply = (event, output) => builder.describe(builder.modelCall(), event, 'm', usageOf({ input: 10, output }));
  at(0).message('user', 'The rear\nbrake squeals.');
  reply(at(1000).toolCall('call_1', 'Stock', { part: 'brake pda' }), 1);
  at(1100).toolResult('call_1', '', 'No such part', true);
  reply(at(2000).toolCall('call_2', 'Stock', { part: 'brake pad' }), 2);
  at(2100).toolResult('call_2', '', '4 left', false);
  reply(at(3000).toolCall('call_3', 'StockOrder', { count: 2 }), 4);
  at(9000).toolResult('call_3', '', 'Ordered', false);
  reply(at(60_000).message('assistant', 'New pads are on their way.'), 8);
  trace.commit(true);
  return trace.trace;
}

/** A Zipkin trace from `[name, parent, start, end, error]`, with times in milliseconds. */
export function spans(list) {
  return readTrace(
    list.map(([name, parentId, start, end, error]) => ({
      traceId: 'ab'.repeat(8),
      id: name,
      parentId,
      name,
      timestamp: start === undefined ? undefined : (ORIGIN + start) * 1000,
      duration: end === undefined ? undefined : (end - start) * 1000,
      localEndpoint: { serviceName: 'shop' },
      tags: error ? { error } : {},
    })),
    { format: 'zipkin' },
  );
}

export function* fixtureTraces() {
  for (const name of readdirSync('test/fixtures', { recursive: true }))
    if (name.endsWith('.golden.txt')) yield [name, readTrace(readFileSync(`test/fixtures/${name.slice(0, -11)}`))];
}
