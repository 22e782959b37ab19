import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readTrace } from '../../../src/read-trace.ts';
import { toJson } from '../../../src/render/json.ts';
import { messagesIn } from '../../../src/formats/messages/find.ts';
import { readFiles } from './files.ts';
import { assistant, gists, jsonLines, onlyRun, user } from './logs.ts';

const calls = (id: string, args: string, name = 'price') => ({
  ...assistant(null),
  tool_calls: [{ id, function: { name, arguments: args } }],
});
const answer = (id: string, content: string) => ({ role: 'tool', tool_call_id: id, content });
const completion = (message: object, usage?: object) => ({ object: 'chat.completion', choices: [{ message }], usage });
const exchange = (messages: object[], reply: object) => ({
  request: { model: 'demo', messages },
  response: completion(reply),
});
const said = (...texts: string[]) => texts.map((text, index) => (index % 2 === 0 ? user(text) : assistant(text)));
const HELLO = ['user "Hi."', 'assistant "Hello."'];

describe('resent history', () => {
  it('tells calls that share a counted id apart by their arguments, however those are spaced', () => {
    const after = (args: string) =>
      readTrace([
        exchange([user('Go.')], calls('call_1', '{"of":"oats"}')),
        exchange([user('Go.'), calls('call_1', args), answer('call_1', '2')], assistant('Two.')),
      ]).runs.length;
    assert.deepEqual([after('{ "of": "oats" }'), after('{"of":"rye"}')], [1, 2]);
  });

  it('goes on past a closing message that each request replaces', () => {
    const [first, second] = [calls('a', '1'), calls('b', '2')];
    const history = [user('Go.'), first, answer('a', 'x')];
    const run = onlyRun([
      exchange([user('Go.'), user('9:00')], first),
      exchange([...history, user('9:01')], second),
      exchange([...history, second, answer('b', 'y'), user('9:02')], assistant('Done.')),
    ]);
    assert.deepEqual([run.events.length, run.toolCalls, run.status], [9, 2, 'success']);
  });

  it('goes on when old messages are dropped', () => {
    const run = onlyRun([
      exchange(said('A'), assistant('Yes')),
      exchange(said('A', 'Yes', 'B'), assistant('Yes')),
      exchange(said('B', 'Yes', 'C'), assistant('No')),
      exchange(said('C', 'No', 'D'), assistant('Yes')),
    ]);
    assert.equal(run.events.map((event) => 'text' in event && event.text).join(), 'A,Yes,B,Yes,C,No,D,Yes');
  });

  it('keeps apart questions that share only examples or an answer', () => {
    const log = [said('A', 'Yes', 'B'), said('A', 'Yes', 'C'), said('D', 'Yes', 'E')];
    assert.equal(readTrace(log.map((messages) => exchange(messages, assistant('Yes')))).runs.length, 3);
  });

  it('knows the steps of a full stream again as model messages', () => {
    const call = { type: 'tool-call', toolCallId: 'a', toolName: 'price', input: {} };
    const result = { type: 'tool-result', toolCallId: 'a', toolName: 'price', output: '2' };
    const end = { type: 'finish-step' };
    const run = onlyRun(
      jsonLines([
        {
          request: { messages: [user('Go.')] },
          response: [{ type: 'start-step' }, call, result, end, { type: 'text-delta', text: 'Two.' }, end],
        },
        {
          model: 'demo',
          messages: [
            user('Go.'),
            assistant([call]),
            { role: 'tool', content: [result] },
            assistant('Two.'),
            user('Thanks.'),
          ],
        },
      ]),
    );
    assert.deepEqual(gists(run), [
      'user "Go."',
      'call price {}',
      'result price "2"',
      'assistant "Two."',
      'user "Thanks."',
    ]);
  });

  it('joins requests across files, but not chats', () => {
    const { runs } = readFiles({
      '1.json': [exchange(said('A'), assistant('B'))],
      '2.json': [exchange(said('A', 'B', 'C'), assistant('D'))],
      '3.jsonl': said('A', 'B'),
      '4.jsonl': said('A', 'B', 'C'),
    });
    assert.deepEqual(
      runs.map(({ events }) => events.length),
      [4, 2, 3],
    );
  });
});

describe('what is stored beside the messages', () => {
  const reply = completion(assistant('Hello.'));
  const usage = { prompt_tokens: 7, completion_tokens: 3 };

  it('shows a reply once', () => {
    for (const beside of [{ output: reply }, { completion: reply }, { response: 'Hello.' }, { answer: 'Hello.' }])
      assert.deepEqual(gists(onlyRun({ messages: said('Hi.'), ...beside })), HELLO);
    assert.deepEqual(gists(onlyRun({ messages: said('Hi.', 'Hello.'), output: 'Hello.' })), HELLO);
  });

  it('counts usage once', () => {
    for (const log of [
      { messages: said('Hi.', 'Hello.') },
      { messages: [{ ...assistant('Hello.'), usage }, user('Bye.')] },
      { messages: said('Hi.'), response: 'Hello.' },
      { messages: said('Hi.'), response: { ...reply, usage } },
    ])
      assert.equal(onlyRun({ ...log, usage }).usage?.total, 10);
  });

  it("shows the calls that Gemini's SDK made, with or without the request", () => {
    const prompt = { role: 'user', parts: [{ text: 'Go.' }] };
    const response = {
      candidates: [{ content: { parts: [{ text: 'Two.' }] }, finish_reason: 'STOP' }],
      automatic_function_calling_history: [
        prompt,
        { role: 'model', parts: [{ function_call: { name: 'price', args: {} } }] },
        { role: 'user', parts: [{ function_response: { name: 'price', response: { result: '2' } } }] },
      ],
    };
    for (const log of [response, { request: { contents: [prompt], systemInstruction: 'Be brief.' }, response }])
      assert.deepEqual(gists(onlyRun(log)), ['user "Go."', 'call price {}', 'result price "2"', 'assistant "Two."']);
  });

  it('reads a HAR file', () => {
    const text = JSON.stringify(reply);
    for (const content of [{ text }, { text: btoa(text), encoding: 'base64' }]) {
      const request = { postData: { text: JSON.stringify({ messages: said('Hi.') }) } };
      assert.deepEqual(gists(onlyRun({ log: { entries: [{ request, response: { status: 200, content } }] } })), HELLO);
    }
  });

  it('finds the prompts of a text completion', () => assert.deepEqual(messagesIn({ prompts: ['Hi.'] }), said('Hi.')));
});

describe('servers that imitate Chat Completions', () => {
  const runWith = (usage: object) =>
    onlyRun(completion(assistant('A'), { prompt_tokens: 20, completion_tokens: 5, ...usage }));

  it('adds reasoning that only the total includes', () => {
    const stated = { completion_tokens_details: { reasoning_tokens: 4 } };
    const usages = [
      { ...stated, total_tokens: 29 },
      { ...stated, total_tokens: 25 },
      { total_tokens: 29 },
      { total_tokens: 29, cache_read_input_tokens: 4 },
    ];
    assert.deepEqual(
      usages.map((usage) => runWith(usage).usage?.output),
      [9, 5, 9, 5],
    );
  });

  it('takes a recorded cost, and counts in strings', () => {
    const { cost, usage } = runWith({ cost: 0.25, prompt_tokens: '30' });
    assert.deepEqual([cost, usage?.total], [0.25, 35]);
  });

  it('sorts interleaved chunks by their ids', () => {
    const chunk = (id: string, content: string, role?: string) => ({ id, choices: [{ delta: { role, content } }] });
    const totals = (id: string) => ({ id, choices: [], usage: { prompt_tokens: 1, cost: 0.5 } });
    const run = onlyRun([
      chunk('a', 'O', 'assistant'),
      chunk('b', 'R', 'assistant'),
      chunk('a', 'ats'),
      chunk('b', 'ye'),
      totals('a'),
      totals('b'),
    ]);
    assert.deepEqual([gists(run), run.usage?.total, run.cost], [['assistant "Oats"', 'assistant "Rye"'], 2, 1]);
  });

  it("joins Ollama's lines", () => {
    const line = (fields: object, done = false) => ({ message: { ...assistant(''), ...fields }, done });
    const run = onlyRun(
      jsonLines([
        line({ thinking: 'Hm.' }),
        line({ content: 'Oa' }),
        line({ content: 'ts' }),
        line({ tool_calls: [{ function: { name: 'price', arguments: { of: 'oats' } } }] }),
        { ...line({}, true), prompt_eval_count: 4, eval_count: 2 },
      ]),
    );
    assert.deepEqual(
      [gists(run), run.usage?.total],
      [['reasoning "Hm."', 'assistant "Oats"', 'call price {"of":"oats"}'], 6],
    );
  });
});

describe('outcomes', () => {
  it('does not take a withheld reply for an answer', () =>
    assert.equal(
      onlyRun({ choices: [{ message: assistant(null), finish_reason: 'content_filter' }] }).status,
      'incomplete',
    ));

  it("sees the Agents SDK's tool errors", () =>
    assert.equal(
      onlyRun([calls('a', '1'), answer('a', 'An error occurred while running the tool. Error: shut')]).errors.length,
      1,
    ));

  it('takes a corrected path for a retry, but not another file', () => {
    const attemptsAfter = (path: string) =>
      onlyRun([calls('a', '{"path":"notes.md"}'), answer('a', 'Error: missing'), calls('b', JSON.stringify({ path }))])
        .attempts.length;
    assert.deepEqual(['docs/old/Notes.txt', 'src/main.c'].map(attemptsAfter), [2, 0]);
  });

  it("reads Bedrock's Converse API", () => {
    const use = assistant([{ toolUse: { toolUseId: 'a', name: 'price', input: {} } }]);
    const result = user([{ toolResult: { toolUseId: 'a', content: [{ json: { shut: true } }], status: 'error' } }]);
    const prompt = user([{ text: 'Go.' }]);
    const usage = { inputTokens: 3, outputTokens: 2, cacheReadInputTokens: 10 };
    const run = onlyRun([
      { request: { messages: [prompt] }, response: { output: { message: use }, stopReason: 'tool_use', usage } },
      { request: { messages: [prompt, use, result] } },
    ]);
    assert.deepEqual(
      [gists(run), run.errors, run.usage?.total],
      [['user "Go."', 'call price {}', 'result price "{\\"shut\\":true}"'], [2], 15],
    );
  });
});

describe('what surrounds a body', () => {
  const body = { model: 'm', messages: [{ role: 'user', content: 'Weigh hive 2.' }] };
  const response = { object: 'chat.completion', choices: [{ message: { role: 'assistant', content: '31 kg' } }] };

  it('is kept, and its credentials are masked on the way out', () => {
    const headers = { 'x-api-key': 'h7Kq2mVx9Lp4Zr8T', cookie: 'session=b3Nw6Yd1Fs5Gj0Uc' };
    const trace = readTrace([{ request: { method: 'POST', headers, body }, response }]);
    assert.deepEqual(trace.wrappers[0]?.request, { method: 'POST', headers });
    assert.doesNotMatch(toJson(trace), /h7Kq2mVx9Lp4Zr8T|b3Nw6Yd1Fs5Gj0Uc/);
  });

  it('includes a request that cannot be read, which is reported', () => {
    const trace = readTrace([{ request: { body: '{"model":"m","mess' }, response }]);
    assert.deepEqual(trace.wrappers[0]?.request, { body: '{"model":"m","mess' });
    assert.match(trace.diagnostics[0]?.message ?? '', /request .* cut off/);
  });
});
