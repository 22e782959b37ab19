import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { wasDeclined } from '../../../src/analysis/activity/outcomes.ts';
import { readTrace, redact, TraceReader } from '../../../src/index.ts';
import { assistant, claudeLine, gists, jsonLines, onlyRun, toolResult, toolUse, user } from './logs.ts';

const note = (type: string, fields: object = {}) => ({ type, sessionId: 'session', ...fields });
const prompt = (text: string, fields?: object) => claudeLine(user(text), fields);
const reply = (text: string, fields?: object) =>
  claudeLine({ ...assistant(text), id: text, usage: { input_tokens: 100, output_tokens: 10 } }, fields);
const attached = (attachment: object, fields: object = {}) => note('attachment', { attachment, ...fields });
const saved = (requests: number, fields: object = {}) =>
  note('cost-state', {
    startTime: 1,
    totalCostUSD: requests,
    modelUsage: { demo: { inputTokens: 100 * requests, outputTokens: 10 * requests } },
    ...fields,
  });
const ofAgent = { isSidechain: true, agentId: 'scout' };
const totals = (records: object[]) => readTrace(records).runs.map(({ usage, cost }) => [usage?.total, cost]);

describe("Claude Code's notes beside the conversation", () => {
  it('folds away any type that has no uuid, and keeps it in the raw view', () => {
    const records = [
      note('api-request-route'),
      note('call-started', { timestamp: '2026-01-01T00:00:09Z' }),
      prompt('Hi.', { timestamp: '2026-01-01T00:00:01Z' }),
      attached({ type: 'skill_listing', content: '- knit' }),
      note('api-request-blob', { message: user('Hi.') }),
      note('not-yet-invented'),
      prompt('Sum up.', { isSidechain: true, agentId: 'model-calls' }),
      reply('Hello.'),
    ];
    const run = onlyRun(records);
    assert.deepEqual(gists(run), ['user "Hi."', 'assistant "Hello."']);
    assert.deepEqual(run.events[0]!.merged, [0, 1, 3, 4, 5, 6]);
    assert.equal(run.events[0]!.time, 0);
    assert.deepEqual(run.agents, []);
  });

  it('knows the end of a log that starts at a copy of a message', () => {
    const blob = note('api-request-blob', { message: assistant([toolUse('t', 'Glob')]) });
    assert.equal(readTrace(jsonLines([blob, reply('Done.')])).format, 'claude-code');
  });

  it("takes the main agent's first system prompt", () => {
    const snapshot = (systemPrompt: string[], fields?: object) =>
      attached({ type: 'prompt_snapshot', systemPrompt }, fields);
    const run = onlyRun([
      prompt('Hi.'),
      snapshot(['Scout.'], ofAgent),
      snapshot(['\nBe kind.', 'Be brief.']),
      snapshot(['Again.']),
    ]);
    assert.equal(run.system, 'Be kind.\n\nBe brief.');
  });

  it("places a sub-agent's file that comes first as if it came last", () => {
    const own = [prompt('Hi.'), reply('Hello.')];
    const agent = [
      prompt('Look.', ofAgent),
      note('api-request-blob', { message: user('Look.') }),
      reply('Seen.', ofAgent),
    ];
    assert.deepEqual(onlyRun([...agent, ...own]).records, [...own, ...agent]);
  });

  it('masks the copies of a secret file, also those that come before the call', () => {
    const input = { command: 'echo PLACE=damson-hedge >> .env' };
    const result = user([toolResult('read', 'MODE=quince-orchard')]);
    const trace = readTrace([
      note('call-started', { name: 'Bash', input }),
      claudeLine(assistant([toolUse('write', 'Bash', input), toolUse('read', 'Read', { file_path: '.env' })])),
      claudeLine(result),
      note('api-request-blob', { message: result }),
    ]);
    assert.match(JSON.stringify(trace), /damson.*quince/);
    assert.doesNotMatch(JSON.stringify(redact(trace)), /damson|quince/);
  });

  it('masks a secret file that the person mentioned, even where a server has masked one copy first', () => {
    const mentioned = (filename: string, content: string, line: string) =>
      attached(
        { type: 'file', filename, content: { file: { content } } },
        { rendered: [{ content: `Read:\n1\t${line}` }] },
      );
    for (const content of ['MODE=quince-orchard', '[REDACTED:secret_file]']) {
      const trace = readTrace([
        prompt('See @.env and @plan.ini'),
        mentioned('/app/.env', content, 'MODE=quince-orchard'),
        mentioned('/app/plan.ini', 'PLACE=damson-hedge', 'PLACE=damson-hedge'),
      ]);
      const shared = JSON.stringify(redact(trace));
      assert.match(shared, /damson/);
      assert.doesNotMatch(shared, /quince/);
    }
  });
});

describe("Claude Code's saved totals", () => {
  const first = [prompt('Hi.'), reply('One.')];

  it('stand for the run, whose sub-agents they include', () => {
    assert.deepEqual(totals([...first, saved(3), reply('Seen.', ofAgent)]), [[330, 3]]);
  });

  it('run on over a resumed session, and add up where they started again', () => {
    assert.deepEqual(totals([...first, saved(1), reply('Two.'), saved(3)]), [[330, 3]]);
    assert.deepEqual(totals([...first, saved(1), reply('Two.'), saved(3, { startTime: 2 })]), [[440, 4]]);
  });

  it('are left out where they do not cover the run', () => {
    assert.deepEqual(totals([...first, saved(5), reply('Two.')]), [[220, undefined]]);
    assert.deepEqual(totals([...first, reply('Two.'), saved(1)]), [[220, undefined]]);
    assert.deepEqual(totals([...first, saved(2, { hasUnknownModelCost: true })]), [[220, undefined]]);
  });

  it('are not counted twice for a session and its fork', () => {
    const fork = { sessionId: 'fork' };
    assert.deepEqual(totals([...first, saved(1), reply('Two.', fork), saved(2, fork)]), [
      [110, undefined],
      [110, undefined],
    ]);
  });

  it('give way and come back as a followed session goes on', () => {
    const reader = new TraceReader();
    const after = (...records: object[]) => {
      for (const record of records) reader.add(record);
      const { usage, cost } = reader.flush().runs[0]!;
      return [usage?.total, cost];
    };
    assert.deepEqual(after(...first, saved(2)), [220, 2]);
    assert.deepEqual(after(reply('Two.'), reply('Three.')), [330, undefined]);
    assert.deepEqual(after(saved(4)), [440, 4]);
  });
});

describe("Claude Code's notices", () => {
  const system = (subtype: string, fields: object = {}) => note('system', { subtype, ...fields });

  it('shows each answer once when the results of several turns come at the end', () => {
    const result = (text: string) => note('result', { subtype: 'success', result: text });
    const run = onlyRun([
      reply('Waiting.'),
      system('background_tasks_changed'),
      reply('Done.'),
      result('Waiting.'),
      result('Done.'),
    ]);
    assert.deepEqual(gists(run), ['assistant "Waiting."', 'assistant "Done."']);
  });

  it('knows a denied call by its mark, whatever the words', () => {
    const outcomes = [
      { toolDenialKind: 'user-rejected' },
      { tool_result_meta: [{ non_execution_kind: 'user-rejected' }] },
      { toolDenialKind: 'user-rejected', toolCallEnded: 'stopped_during_run' },
      {},
    ].map((fields) => {
      const last = onlyRun([claudeLine(user([toolResult('t', 'Ask first.', true)]), fields)]).events[0]!;
      return last.kind === 'tool_result' && wasDeclined(last);
    });
    assert.deepEqual(outcomes, [true, true, false, false]);
  });

  it('names a failed request by its readable message and its type', () => {
    const { events } = onlyRun([
      system('api_error', { error: { status: 529, message: '529 {"error":{}}', formatted: '529 Busy' } }),
      reply('Refused.', { error: 'unknown', apiErrorType: 'invalid_request_error' }),
    ]);
    assert.deepEqual(
      events.map((event) => event.kind === 'step' && [event.text, event.category]),
      [
        ['529 Busy', 'HTTP 529'],
        ['Refused.', 'invalid_request_error'],
      ],
    );
  });
});
