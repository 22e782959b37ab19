import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { generate } from '../../../bench/generators.ts';
import { Accountant, accountOf } from '../../../src/analysis/account.ts';
import { lazyFormats } from '../../../src/formats/lazy.ts';
import { amendedKeys } from '../../../src/model/amendments.ts';
import { counterpartOf } from '../../../src/model/counterpart.ts';
import { readTrace, TraceReader } from '../../../src/read-trace.ts';
import { recordsIn } from '../../../src/read/framer.ts';
import { InputReader } from '../../../src/read/input-reader.ts';
import { Retention } from '../../../src/read/retention.ts';
import { trim } from '../../../src/read/trim.ts';
import { dump } from '../formats/dump.ts';
import { assistant, boundaryEvent, claudeLine, gists, jsonLines, queueLine, toolUse, user } from '../formats/logs.ts';

const FIXTURES = new URL('../../fixtures/', import.meta.url);
const recordsOf = (name: string) => recordsIn(readFileSync(new URL(name, FIXTURES), 'utf8'))!.records;
const source = (name: string) => ({ $traceglass: 'source', name });
const span = (traceId, spanId, parentSpanId?, more = {}) => ({
  traceId,
  spanId,
  parentSpanId,
  name: spanId,
  startTimeUnixNano: '1000000',
  endTimeUnixNano: '2000000',
  ...more,
});

function liveReader() {
  const reader = new TraceReader();
  reader.goLive();
  return reader;
}

function trickle(records: unknown[], reader = liveReader(), afterEach = () => {}) {
  for (const record of records) {
    reader.add(record);
    reader.flush();
    afterEach();
  }
  return reader;
}

function atOnce(records: unknown[]) {
  const reader = new TraceReader();
  for (const record of records) reader.add(record);
  return reader.end();
}

describe('a log that comes a record at a time', () => {
  const names = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' }).filter(
    (name) => /\.\w+$/.test(name) && !name.includes('golden'),
  );
  // Function calls keep their records, and a late parent its child's events, in the order of arrival.
  const inOwnOrder = (name: string) => /^libtrace|child-then-parent/.test(name);
  for (const name of names.filter(
    (each) => each.includes('/') && recordsIn(readFileSync(new URL(each, FIXTURES), 'utf8'))?.records.length > 1,
  )) {
    it(`ends up as ${name} does, and is accounted for all the way`, () => {
      const [reader, accountant] = [liveReader(), new Accountant()];
      trickle(recordsOf(name), reader, () => assert.deepEqual(accountant.of(reader.trace), accountOf(reader.trace)));
      const outline = ({ runs }) => runs.map((run) => [run.name, run.usage, run.agents.length, gists(run).sort()]);
      const show = inOwnOrder(name) ? outline : dump;
      assert.deepEqual(show(reader.end()), show(atOnce(recordsOf(name))));
    });
  }

  it('takes back a queued prompt that is withdrawn, without waiting for the end', () => {
    const reader = trickle([claudeLine(user('Go.')), queueLine('enqueue', 'Oops'), claudeLine(assistant('Done.'))]);
    const [before] = reader.trace.runs;
    assert.equal(before.events.length, 3);
    const [after] = trickle([queueLine('popAll', 'Oops')], reader).trace.runs;
    assert.deepEqual([after.id, gists(after)], [before.id, ['user "Go."', 'assistant "Done."']]);
    assert.equal(counterpartOf(2, before, after), 1);
  });

  it('puts a sub-agent that came first after the prompt of its session', () => {
    const records = [
      claudeLine(user('Map it.'), { isSidechain: true, agentId: 'scout' }),
      claudeLine(user('Explore.'), { isSidechain: false }),
    ];
    assert.equal(dump(trickle(records).end()), dump(atOnce(records)));
  });

  it('changes its mind about a dialect once a reply shows which it is', () => {
    const records = [user('Hello'), ...recordsOf('anthropic/stream.sse.txt')];
    assert.equal(dump(trickle(records).end()), dump(atOnce(records)));
  });

  it('calls a parent missing only at the end, and lists the span that a late one adopts', () => {
    const reader = trickle([span('t', 'leaf', 'middle'), span('t', 'middle', 'root')]);
    const [run] = reader.trace.runs;
    assert.deepEqual([reader.trace.diagnostics, run.events[0].parent, amendedKeys(run)], [[], 1, [0]]);
    assert.deepEqual(reader.end().diagnostics, [
      { message: 'Span root, the parent of span middle, is not in the trace.' },
    ]);
  });

  it('keeps totals and failures right in a run that is never read again', () => {
    const spans = JSON.parse(generate('otlp', 600)).resourceSpans.flatMap((each) => each.scopeSpans[0].spans);
    const usage = [{ key: 'gen_ai.usage.input_tokens', value: { intValue: 1e6 } }];
    const records = [
      span('one', 'top', undefined, { attributes: usage }),
      ...spans.map((each) => ({ ...each, traceId: 'one', parentSpanId: each.parentSpanId ?? 'top' })),
    ];
    const totals = ({ runs: [run] }) => [run.usage, run.modelCalls, run.errors.length, run.status];
    assert.deepEqual(totals(trickle(records, new TraceReader()).end()), totals(atOnce(records)));
  });
});

describe('several logs in one input', () => {
  const names = [
    'claude-code/session.jsonl',
    'codex/rollout.jsonl',
    'codex/exec.jsonl',
    'otlp/genai.jsonl',
    'boundary/repairs.json',
    'anthropic/stream.sse.txt',
    'anthropic/stream-error.sse.txt',
    'blackbox/session.jsonl',
  ];
  const logs = names.map(recordsOf);
  const mixed = Array.from({ length: Math.max(...logs.map(({ length }) => length)) }, (_, at) =>
    logs.flatMap((log, index) => (at < log.length ? [source(names[index]), log[at]] : [])),
  ).flat();
  const outline = (runs) => runs.map((run) => JSON.stringify([run.status, run.usage, gists(run)])).sort();
  const expected = outline(logs.flatMap((log) => atOnce(log).runs));

  it('keeps them apart, from a file, live, and with readers that load late', async () => {
    const lazy = new InputReader(lazyFormats);
    lazy.write(jsonLines(mixed));
    await lazy.prepare(true);
    for (const trace of [readTrace(jsonLines(mixed)), trickle(mixed).end(), lazy.end()]) {
      assert.deepEqual(outline(trace.runs), expected);
      assert.deepEqual(trace.format.split(', ').sort(), [
        'anthropic',
        'blackbox',
        'boundary',
        'claude-code',
        'codex',
        'otlp',
      ]);
    }
  });

  it('reads what comes before the first marker as a log of its own', async () => {
    const lazy = new InputReader(lazyFormats);
    lazy.write(jsonLines([span('t', 'child', 'root'), source('a'), user('One'), source('b'), span('t', 'root')]));
    await lazy.prepare(true);
    const { format, runs, diagnostics } = lazy.end();
    assert.deepEqual([format, runs.map(({ events }) => events.length), diagnostics], ['otlp, openai-chat', [2, 1], []]);
  });

  it('hangs a sub-agent from its call, though its file is another log', () => {
    const { runs } = trickle([
      source('main.jsonl'),
      claudeLine(assistant([toolUse('a', 'Task', { prompt: 'Map it.' })])),
      source('agent-scout.jsonl'),
      claudeLine(user('Map it.'), { isSidechain: true, agentId: 'scout' }),
      source('main.jsonl'),
      claudeLine(assistant('Waiting.')),
    ]).trace;
    assert.deepEqual(
      runs.map(({ events }) => events.map(({ parent }) => parent)),
      [[undefined, 0, undefined]],
    );
  });

  it('names the log that a fault is in, and starts a name afresh once it is closed', () => {
    const { runs, diagnostics } = readTrace(
      jsonLines([
        source('a'),
        user('One'),
        { $traceglass: 'problem', message: 'Bad.' },
        { $traceglass: 'close' },
        source('b'),
        { no: 'trace' },
        source('a'),
        user('Two'),
      ]),
    );
    assert.deepEqual(runs.map(gists), [['user "One"'], ['user "Two"']]);
    assert.deepEqual(
      diagnostics.map(({ message }) => message),
      ['a: Bad.', 'b: No trace could be read. Found an object with the key no.'],
    );
  });
});

describe('the cap of a live trace', () => {
  function capped(records: Iterable<unknown>, cap: number) {
    const [reader, retention] = [liveReader(), new Retention(cap)];
    const seen = new Set<object>();
    trickle([...records], reader, () => {
      for (const run of reader.trace.runs) seen.add(run);
      trim(reader, retention);
    });
    const gone = [...seen].filter((run) => !reader.trace.runs.includes(run)).map((run) => new WeakRef(run));
    seen.clear();
    return { reader, retention, gone };
  }
  const whole = (id: string) => ['run.started', 'run.succeeded'].map((type) => boundaryEvent(type, undefined, {}, id));
  const times = (count: number, make) => Array.from({ length: count }, (_, index) => make(`r${index}`)).flat();

  it('drops the oldest finished runs, and spares those that are running', () => {
    const { reader, retention } = capped(
      [boundaryEvent('run.started', undefined, {}, 'slow'), ...times(20, whole)],
      10,
    );
    const ids = reader.trace.runs.map(({ id }) => id);
    assert.deepEqual([ids[0], ids.at(-1), ids.length + retention.dropped], ['slow', 'r19', 21]);
    assert.ok(ids.length <= 6);
  });

  it('bounds even one run that never finishes, and what its size makes too heavy', () => {
    const { reader, retention } = capped(times(100, user), 10);
    assert.ok(retention.dropped > 0 && reader.trace.runs[0].events.length <= 20);
    assert.equal(gists(reader.trace.runs.at(-1)).at(-1), 'user "r99"');
    const heavy = Object.assign(new Retention(), { size: 1e9 });
    trim(trickle(times(10, whole)), heavy);
    assert.equal(heavy.dropped, 6);
  });

  const logs = {
    boundary: whole,
    otlp: (id) => [span(id, 'child', 'root'), span(id, 'root')],
    'claude-code': (id) =>
      [user(id), assistant('Done.')].map((message) => claudeLine(message, { sessionId: id, uuid: id + message.role })),
    codex: (id) => [
      { type: 'thread.started', thread_id: id },
      { type: 'turn.completed', usage: {} },
    ],
    'a log of requests': (id) => [
      { request: { model: 'm', messages: [user(id)] }, response: { id, choices: [{ message: assistant(id) }] } },
    ],
  };
  for (const [name, make] of Object.entries(logs)) {
    it(`frees the memory of dropped runs: ${name}`, async () => {
      const { reader, gone } = capped(times(30, make), 10);
      setFlagsFromString('--expose-gc');
      // The compiler's thread may hold a run for a moment.
      for (let turn = 0; turn < 100 && gone.some((run) => run.deref() !== undefined); turn++) {
        await setTimeout(10);
        runInNewContext('gc')();
      }
      assert.ok(gone.length > 15 && reader.trace.runs.length > 0);
      assert.equal(gone.filter((run) => run.deref() !== undefined).length, 0);
    });
  }
});
