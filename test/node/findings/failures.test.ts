import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { findings } from '../../../src/analysis/findings/index.ts';
import { checkerOf } from '../../../src/analysis/findings/schema-check.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { bash, edit, evidenceOf, failing, found, session, type Step } from './sessions.ts';

const times = (count: number, ...steps: Step[]): Step[] => Array.from({ length: count }, () => steps).flat();
const user = { role: 'user', content: 'Go.' };
const answer = { role: 'assistant', content: 'Done.' };
const calls = (...args: string[]) => ({
  role: 'assistant',
  tool_calls: args.map((text, index) => ({
    id: `c${index}`,
    type: 'function',
    function: { name: 'book', arguments: text },
  })),
});
const result = (index: number) => ({ role: 'tool', tool_call_id: `c${index}`, content: 'ok' });
const summary = (log: unknown) => findings(readTrace(log)).map(({ severity, rule }) => `${severity} ${rule}`);

describe('repeated_call', () => {
  const loops = (...steps: (Step | string)[]) => found('repeated_call', session(steps)).map(({ loop }) => loop);
  const [a, b] = [bash('make', 'same'), bash('ls', 'same')];

  it('finds a call or a cycle, from its first call to its last result', () => {
    assert.deepEqual(loops(b, ...times(6, a), b), [{ first: 3, last: 14, times: 6 }]);
    assert.deepEqual(loops(...times(3, a, a, b), a), [{ first: 1, last: 18, times: 3 }]);
    assert.equal(loops(...[1, 2, 3].map((time) => bash('make', `Stopped after 0.${time}s`))).length, 1);
  });

  it('does not take progress, waiting, parallel calls or a new request for a loop', () => {
    assert.deepEqual(loops(a, a, b), []);
    assert.deepEqual(loops(...[3, 2, 1].map((left) => bash('make', `${left} errors`))), []);
    assert.deepEqual(loops(...times(4, bash('sleep 5; gh run view', 'queued'))), []);
    assert.deepEqual(loops(a, 'Again.', a, 'Again.', a), []);
    assert.deepEqual(summary([user, calls('{}', '{}', '{}'), result(0), result(1), result(2), answer]), []);
  });
});

it('missing_result: where the conversation went on or a session stopped, and not at the end of one exchange', () => {
  assert.deepEqual(summary([user, calls('{"a":1}', '{"a":2}'), result(0), answer]), ['medium missing_result']);
  assert.deepEqual(summary(session([['Bash', { command: 'make' }]], { answers: false })), ['medium missing_result']);
  assert.deepEqual(summary([user, calls('{}')]), []);
  assert.deepEqual(summary([calls('{}'), answer]), []);
});

describe('invalid_arguments', () => {
  const parameters = {
    type: 'object',
    required: ['seats'],
    additionalProperties: false,
    properties: { seats: { type: 'integer' }, cabin: { enum: ['first'] } },
  };
  const problems = (text: string) =>
    found('invalid_arguments', {
      tools: [{ type: 'function', function: { name: 'book', parameters } }],
      messages: [user, calls(text), result(0), answer],
    })
      .map(({ evidence }) => evidence)
      .join();

  it('names what is wrong', () => {
    assert.equal(problems('{"seats":2}'), '');
    assert.equal(problems('{"seats":'), 'book {"seats":');
    assert.match(problems('{}'), /required property "seats"/);
    assert.match(problems('{"seats":"2"}'), /^seats: .*"integer"/);
    assert.match(problems('{"seats":2,"cabin":"coach"}'), /^cabin: .*first/);
    assert.match(problems('{"seats":2,"pet":1}'), /"pet" is not allowed/);
  });

  it('lets free text pass where no schema asks for JSON', () => {
    assert.deepEqual(summary([user, calls('print(1)'), result(0), answer]), []);
    assert.deepEqual(summary([user, calls("{'a': 1}"), result(0), answer]), ['medium invalid_arguments']);
  });

  it("reads Gemini's dialect and references", () => {
    const check = checkerOf({
      type: 'OBJECT',
      properties: { a: { type: 'STRING', nullable: true }, b: { $ref: '#/$defs/n' } },
      $defs: { n: { type: 'number' } },
    });
    assert.equal(check({ a: null, b: 1 }), undefined);
    assert.match(check({ b: 'x' })!, /^b: /);
  });

  it('gives up on a schema that would never finish', () => {
    const $defs = Object.fromEntries(
      Array.from({ length: 60 }, (_, n) => [
        `d${n}`,
        { allOf: [0, 1].map(() => (n < 59 ? { $ref: `#/$defs/d${n + 1}` } : {})) },
      ]),
    );
    for (const schema of [
      { $ref: '#/$defs/d0', $defs },
      { $ref: '#' },
      { $ref: 'elsewhere.json' },
      { pattern: '^(a+)+$' },
    ])
      assert.equal(checkerOf(schema)(`${'a'.repeat(60)}!`), undefined);
  });
});

describe('errors', () => {
  const pay = failing(['pay', { card: 1 }], 'Declined');

  it('stand out when they last, and not when the agent got past them or the user said no', () => {
    assert.deepEqual(evidenceOf('unrecovered_error', pay, bash('ls')), ['Declined']);
    assert.deepEqual(
      evidenceOf('unrecovered_error', failing(edit('a.js', 'a', 'b'), 'Not found'), bash('ls'), edit('b.js', 'a', 'b')),
      ['Not found'],
    );
    assert.deepEqual(summary(session([pay, ['pay', { card: 2 }, 'ok']])), []);
    assert.deepEqual(summary(session([bash('tree', 'not found', true), bash('ls')])), []);
    assert.deepEqual(summary(session([failing(pay, "The user doesn't want to proceed")])), []);
  });

  it('include tests left failing, once', () => {
    assert.deepEqual(evidenceOf('unrecovered_error', bash('pytest', '1 failed in 0.1s', true)), [
      'pytest: 1 failed in 0.1s',
    ]);
  });

  it('are one finding when the retries ran out', () => {
    assert.deepEqual(summary(session([1, 2, 3].map((card) => failing(['pay', { card }], 'Declined')))), [
      'medium retries_exhausted',
    ]);
  });

  it('are high when they end the run', () => {
    const step = (type: string, attempt?: number, data = {}) => ({
      system: 'guard',
      runId: 'a',
      ts: '2026-01-01T00:00:00Z',
      type,
      attempt,
      data,
    });
    const attempt = (number: number, category: string) => [
      step('attempt.started', number),
      step('verification.failed', number, { category }),
    ];
    assert.deepEqual(summary([...attempt(1, 'NO_JSON'), step('run.failed')]).slice(0, 1), ['high unrecovered_error']);
    assert.deepEqual(summary([...attempt(1, 'NO_JSON'), ...attempt(2, 'NO_JSON'), step('run.failed')]), [
      'high retries_exhausted',
    ]);
    assert.deepEqual(summary([...attempt(1, 'TRUNCATED'), step('attempt.started', 2), step('run.succeeded')]), [
      'low output_cut_off',
    ]);
    assert.deepEqual(summary([...attempt(1, 'NO_JSON'), ...attempt(2, 'NO_JSON')]), []);
  });
});

it('output_cut_off and refusal go by the reason that the model stopped', () => {
  const reply = (reason: string) => ({
    object: 'chat.completion',
    choices: [{ index: 0, finish_reason: reason, message: answer }],
  });
  assert.deepEqual(
    ['length', 'content_filter', 'stop'].map((reason) => summary(reply(reason))),
    [['medium output_cut_off'], ['medium refusal'], []],
  );
});

it('context_jump: growth that is both large and sudden, within one model', () => {
  const jumps = (...replies: [number, string?][]) => {
    const log = session(
      replies.map((_, index) => bash(`ls ${index}`)),
      { answers: false },
    );
    const messages = log.filter((record) => record.type === 'assistant').map((record) => record.message);
    replies.forEach(([tokens, model = 'large'], index) =>
      Object.assign(messages[index], { model, usage: { input_tokens: tokens, output_tokens: 1 } }),
    );
    return found('context_jump', log).map(({ evidence }) => evidence);
  };
  assert.deepEqual(jumps([1000], [9000], [60_000], [90_000]), ['9,000 → 60,000 input tokens']);
  assert.deepEqual(jumps([60_000], [500, 'small'], [61_000]), []);
});

it("context_jump: not on a whole turn's total", () => {
  const turn = (id: string, tokens: number) => [
    { type: 'turn.started' },
    { type: 'item.completed', item: { id, type: 'agent_message', text: id } },
    { type: 'turn.completed', usage: { input_tokens: tokens, output_tokens: 1 } },
  ];
  assert.deepEqual(
    summary([{ type: 'thread.started', thread_id: 't' }, ...turn('a', 9000), ...turn('b', 200_000)]),
    [],
  );
});

it("invalid_arguments: by the schemas in a model span's attributes", () => {
  const parts = [{ type: 'tool_call', id: 'c', name: 'book', arguments: {} }];
  const attributes = Object.entries({
    'gen_ai.operation.name': 'chat',
    'gen_ai.tool.definitions': JSON.stringify([{ name: 'book', parameters: { required: ['seats'] } }]),
    'gen_ai.output.messages': JSON.stringify([{ role: 'assistant', parts }]),
  }).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  const span = { traceId: 'a', spanId: 'b', name: 'chat', startTimeUnixNano: '1', endTimeUnixNano: '2', attributes };
  assert.equal(found('invalid_arguments', { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }).length, 1);
});
