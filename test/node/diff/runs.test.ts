import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { diffAttempts, diffRuns } from '../../../src/analysis/diff/index.ts';
import { reportLines } from '../../../src/analysis/diff/text-report.ts';
import { readTrace, TraceError } from '../../../src/index.ts';
import { anthropicLog, boundaryLog, chat, openAiLog, otlpLog, runOf, type Call } from './logs.ts';
import { SEEDED } from '../render/conversations.ts';

const seeded = { ...SEEDED, numRuns: 40 };
const SIGNS = { same: '=', changed: '~', removed: '-', added: '+' };
const signs = ({ rows }) => rows.map(({ type }) => SIGNS[type]).join('');
const changes = (list) => list.map(({ field, path, before, after }) => [`${field} ${path}`.trim(), before, after]);
const firstChanges = (diff) => changes(diff.rows[diff.firstDifference].changes);
const report = (diff, colour = false) =>
  [...reportLines(diff, { sources: ['a', 'b'], context: 1, full: false, colour, width: 100 })].join('\n');

const stock: Call = ['stock', { item: 'flour', unit: 'kg' }, '{"kilos": 3}'];
const quote = (mill, price = 12): Call => ['quote', { mill }, `${price} a sack`];

describe('diffRuns', () => {
  it('finds the same conversation in a chat of another vendor and in spans', () => {
    assert.equal(
      signs(diffRuns(chat([stock]), runOf(openAiLog([['stock', { unit: 'kg', item: 'flour' }, '{"kilos":3}']])))),
      '===',
    );
    const tool = {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': 'stock',
      'gen_ai.tool.call.arguments': JSON.stringify(stock[1]),
      'gen_ai.tool.call.result': '{"kilos":4}',
    };
    const diff = diffRuns(chat([stock]), runOf(otlpLog([['execute_tool stock', tool]])));
    assert.deepEqual(changes(diff.rows.find(({ type }) => type === 'changed').changes), [['output kilos', 3, 4]]);
  });

  it('ignores the order of calls issued together and of spans that overlap, and no other', () => {
    const together = (...calls: Call[]) =>
      runOf([
        {
          role: 'assistant',
          tool_calls: calls.map(([name, args], id) => ({
            id: `c${id}`,
            type: 'function',
            function: { name, arguments: JSON.stringify(args) },
          })),
        },
        ...calls.map(([, , content], id) => ({ role: 'tool', tool_call_id: `c${id}`, content })),
      ]);
    const first = together(stock, quote('north'), quote('south'));
    assert.equal(signs(diffRuns(first, together(quote('south'), quote('north'), stock))), '===');
    assert.equal(signs(diffRuns(first, together(quote('south', 9), quote('north'), stock))), '==~');
    const inTurn = (...calls: Call[]) =>
      runOf(
        calls.flatMap(([name, input, content], id) => [
          { role: 'assistant', content: [{ type: 'tool_use', id: `c${id}`, name, input }] },
          { role: 'user', content: [{ type: 'tool_result', tool_use_id: `c${id}`, content }] },
        ]),
      );
    assert.equal(diffRuns(inTurn(stock, quote('north')), inTurn(quote('north'), stock)).same, false);

    const traced = (names: string[], length: number) => {
      const span = (name, id, parent, start, end) => ({
        traceId: 'a'.repeat(32),
        spanId: `${id}`.repeat(16),
        parentSpanId: `${parent}`.repeat(16),
        name,
        startTimeUnixNano: `${start}000000`,
        endTimeUnixNano: `${end}000000`,
      });
      const spans = names.flatMap((name, at) => [
        span(name, 2 + at, 1, 10 + 10 * at, 10 + 10 * at + length),
        span(`inside ${name}`, 5 + at, 2 + at, 11 + 10 * at, 12 + 10 * at),
      ]);
      return runOf({ resourceSpans: [{ scopeSpans: [{ spans: [span('root', 1, '', 1, 99), ...spans] }] }] });
    };
    assert.equal(signs(diffRuns(traced(['query', 'fetch'], 30), traced(['fetch', 'query'], 30))), '=====');
    assert.equal(diffRuns(traced(['query', 'fetch'], 5), traced(['fetch', 'query'], 5)).same, false);
  });

  it('aligns a traced function with the tool call of the same name', () => {
    const line = (json) => ({ json: { fnId: 'shop.ts#-#stock#L1C1', callId: '1', ...json } });
    const traced = runOf([
      line({ type: 'enter', args: [stock[1]] }),
      line({ type: 'exit', outcome: { kind: 'return', value: { kilos: 3 } } }),
    ]);
    assert.equal(signs(diffRuns(chat([stock]), traced)), '-=-');
  });

  it('compares spans by their tree and attributes, not by ids, times or the order of the file', () => {
    const spans = (status, seed) =>
      runOf(
        otlpLog(
          [
            ['GET', { 'http.status': status, 'thread.id': `${seed}` }],
            ['SELECT', {}],
          ],
          seed,
        ),
      );
    assert.equal(diffRuns(spans('200', 1), spans('200', 2)).same, true);
    assert.deepEqual(firstChanges(diffRuns(spans('200', 1), spans('503', 2))), [
      ['attributes ["http.status"]', '200', '503'],
    ]);
  });

  it('sees a change in a span that the conversation does not tell of', () => {
    const tool = { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': 'stock' };
    const run = (query) =>
      runOf(
        otlpLog([
          ['execute_tool stock', tool],
          ['SELECT', { 'db.statement': query }],
        ]),
      );
    assert.equal(diffRuns(run('select 1'), run('select 2')).counts.changed, 1);
  });

  it('pairs a changed call with the one that is most like it', () => {
    const shell = (command): Call => ['sh', { command }, command.length > 9 ? 'ok' : ''];
    const diff = diffRuns(
      chat([shell('npm test -- auth')]),
      chat([shell('ls'), shell('npm test -- auth -u'), shell('pwd')]),
    );
    assert.equal(signs(diff), '=+~+=');
    assert.equal(diff.firstDifference, 1);
    assert.deepEqual(diff.delta, { errors: 0, toolCalls: 2, modelCalls: 0, attempts: 0 });
  });

  it('does not care in which order parallel calls were answered', () => {
    const [prompt, first, east, second, west] = anthropicLog([quote('east'), quote('west', 14)]);
    const together = { role: 'assistant', content: [...first.content, ...second.content] };
    assert.equal(diffRuns(runOf([prompt, together, east, west]), runOf([prompt, together, west, east])).same, true);
  });

  it('tells an error from an output with the same words', () => {
    assert.deepEqual(firstChanges(diffRuns(chat([['sh', {}, 'no']]), chat([['sh', {}, 'no', true]]))), [
      ['output', 'no', undefined],
      ['error', undefined, 'no'],
    ]);
  });

  it('ignores what is plainly volatile, unless told to be exact', () => {
    for (const [left, right] of [
      ['job 3f2b8c1e-9d4a-4b7e-8a21-0c5d6e7f8a9b made', 'job 11111111-2222-4333-8444-555555555555 made'],
      ['at 2026-01-02T10:11:12.345Z: ok', 'at 2026-03-04T05:06:07.890Z: ok'],
      ['[10:11:12] 8 passed in 1.25s (45 ms)', '[23:01:59] 8 passed in 10.5s (7 ms)'],
      ['<Job at 0x7f3a2c1d9e80>', '<Job at 0x7f0000aa1230>'],
      ['{"ok":1,"durationMs":5,"request_id":"a"}', '{"ok":1,"durationMs":9,"request_id":"b"}'],
      ['{"3f2b8c1e-9d4a-4b7e-8a21-0c5d6e7f8a9b":1}', '{"11111111-2222-4333-8444-555555555555":1}'],
    ]) {
      const runs = [chat([['job', {}, left]]), chat([['job', {}, right]])] as const;
      assert.deepEqual([diffRuns(...runs).same, diffRuns(...runs, { exact: true }).same], [true, false], left);
    }
  });

  it('keeps the ids, times and durations that were chosen', () => {
    for (const [left, right] of [
      [{ order_id: 17 }, { order_id: 18 }],
      [{ start: '2026-05-01T10:00:00Z' }, { start: '2026-05-01T11:00:00Z' }],
      [{ command: 'sleep 0.5s' }, { command: 'sleep 2.5s' }],
      [{ duration_ms: 5 }, { duration_ms: 50 }],
    ])
      assert.equal(
        signs(diffRuns(chat([['do', left, 'ok']]), chat([['do', right, 'ok']]))),
        '=~=',
        JSON.stringify(left),
      );
  });

  it('spells out a difference that cannot be seen', () => {
    const edit = (text) => chat([['edit', { text }, 'ok']]);
    assert.match(report(diffRuns(edit('a\nb'), edit('a\r\nb'))), /\+ "a\\r\\nb"/);
  });

  it('accounts for every step of both runs once, in order', () => {
    const calls = fc.array(
      fc.tuple(fc.constantFrom('a', 'b'), fc.record({ n: fc.nat(3) }), fc.constantFrom('x', 'y')),
      { maxLength: 120, size: 'max' },
    );
    fc.assert(
      fc.property(calls, calls, (left, right) => {
        const runs = { before: chat(left), after: chat(right) };
        const { rows } = diffRuns(runs.before, runs.after, { redact: false });
        for (const [side, { events }] of Object.entries(runs))
          assert.deepEqual(
            rows.flatMap((row) => [row[side]?.key ?? [], row[side]?.result ?? []].flat()),
            events.map(({ key }) => key),
          );
        assert.ok(rows.every(({ type, changes }) => (type === 'changed') === changes.length > 0));
      }),
      seeded,
    );
  });

  it('finds one change in a long run of one repeated call', () => {
    const calls = Array(2000).fill(stock);
    assert.deepEqual(diffRuns(chat(calls), chat(calls.with(700, quote('east'))), { redact: false }).counts, {
      same: 2001,
      changed: 0,
      removed: 1,
      added: 1,
    });
  });

  it('takes a trace with one run, and refuses anything else clearly', () => {
    const trace = readTrace(readFileSync('demo/examples/coding-agent.jsonl'));
    assert.equal(diffRuns(trace, trace).same, true);
    assert.throws(
      () => diffRuns(readTrace([...boundaryLog('a', ['1']), ...boundaryLog('b', ['1'])]), trace),
      /has 2 runs/,
    );
    assert.throws(() => diffRuns('{}' as never, trace), TraceError);
  });
});

describe('secrets in a diff', () => {
  const [old, fresh] = ['Qm7xT2pLw9Rk4Zs8Vb3N', 'Hd6yJ1cFg5Ue0Aq8Xo2M'].map((end) => `ghp_Ab3dEf7hIj1lMn5p${end}`);

  it('count when they change, and show nothing of themselves', () => {
    const run = (token, rest) =>
      chat([['sh', { command: `login ${token}${rest}`, [token]: 1 }, `used ${token}`]], `${'x '.repeat(25)}${token}`);
    for (const rest of ['', ' --force']) {
      const diff = diffRuns(run(old, ''), run(fresh, rest));
      assert.equal(signs(diff), '~~=');
      assert.doesNotMatch(JSON.stringify(diff) + report(diff), /Ab3d|Qm7x|Hd6y/);
      assert.match(report(diff), /output \(a masked value changed\)/);
    }
    assert.match(report(diffRuns(run(old, ''), run(fresh, ''), { redact: false })), /Hd6yJ1/);
  });

  it('count when they look like a UUID', () => {
    const uuids = ['3f2b8c1e-9d4a-4b7e-8a21-0c5d6e7f8a9b', '7c1d2e3f-5a6b-4c7d-9e8f-a0b1c2d3e4f5'];
    for (const args of [(uuid) => ({ api_key: uuid }), (uuid) => ({ command: `API_KEY=${uuid} deploy` })]) {
      const diff = diffRuns(chat([['sh', args(uuids[0]), '']]), chat([['sh', args(uuids[1]), '']]));
      assert.equal(diff.rows[1].changes[0].masked, true);
    }
  });

  it('stay hidden in the content of a secret file', () => {
    const run = (content) => chat([['Read', { file_path: '/app/.env' }, content]]);
    const diff = diffRuns(run('DB=plum'), run('DB=pear'));
    assert.equal(diff.same, false);
    assert.doesNotMatch(JSON.stringify(diff), /plum|pear/);
  });
});

describe('the report for a terminal', () => {
  it('folds, and shows changed lines among their neighbours', () => {
    const same = [1, 2, 3].map((mill) => quote(mill));
    const text = report(
      diffRuns(
        chat([...same, ['test', {}, 'one\n2 failed\nend']]),
        chat([...same, ['test', {}, 'one\nnew\n3 failed\nend']]),
      ),
    );
    assert.equal(
      text.slice(text.indexOf('  ⋯')),
      [
        '  ⋯ 3 equal steps',
        '  quote  mill: 3 → 12 a sack',
        '~ test   → one new 3 failed end',
        '    output',
        '      one',
        '    - 2 failed',
        '    + new',
        '    + 3 failed',
        '      end',
        '  Assistant  Done.',
        '',
        '1 changed, 5 the same.',
      ].join('\n'),
    );
  });

  it('lets no control character of a log through', () => {
    const text = fc.string({ unit: fc.constantFrom('a', ' ', '\x1b', '[2J', '\x9b', '\x07', '\r', '\u202e', ']0;') });
    const run = (name, key, value) =>
      chat(
        [
          ['t', { [key]: value }, value],
          [name, {}, ''],
        ],
        `x${value}`,
      );
    fc.assert(
      fc.property(text, text, text, text, (name, key, left, right) => {
        assert.doesNotMatch(report(diffRuns(run(name, key, left), run('u', key, right))), /(?!\n)[\p{Cc}\u202e]/u);
      }),
      seeded,
    );
  });
});

describe('diffAttempts', () => {
  const between = (run, first = 0) => diffAttempts(run, run.attempts[first], run.attempts[first + 1]);

  it('compares the prompt, output and error of recorded attempts', () => {
    const { changes: found, unchanged } = between(runOf(boundaryLog('a', ['{"total":"12"}', '{"total":"13"}', '{}'])));
    assert.deepEqual(changes(found), [
      ['prompt repairs[0]', undefined, 'Use a number.'],
      ['output total', '12', '13'],
    ]);
    assert.deepEqual(unchanged, ['error']);
  });

  it('compares the arguments of a retried call exactly', () => {
    const ids = ['3f2b8c1e-9d4a-4b7e-8a21-0c5d6e7f8a9b', '7c1d2e3f-5a6b-4c7d-9e8f-a0b1c2d3e4f5'];
    const run = chat([
      ['get', { id: ids[0] }, 'Not found', true],
      ['get', { id: ids[1] }, 'Found'],
    ]);
    assert.deepEqual(changes(between(run).changes), [
      ['arguments id', ...ids],
      ['error', 'Not found', undefined],
      ['output', undefined, 'Found'],
    ]);
  });
});
