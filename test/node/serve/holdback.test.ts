import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LogEncoder, Masking, Switchboard } from '../../../src/node/serve/entries.ts';
import { Holdback } from '../../../src/node/serve/holdback.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { Redactor } from '../../../src/redact/redactor.ts';
import { assistant, claudeLine, gists, toolResult, toolUse, user } from '../formats/logs.ts';

const SECRET = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6'].join('_');
const CONTENTS = 'GREETING=open sesame';

const cut = (text: string, size = 3) => text.match(new RegExp(`[^]{1,${size}}`, 'g'));
const chunk = (delta, id = 'c', finish_reason = null) => ({
  id,
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason }],
});
const streams = {
  OpenAI: (text, id?) => [...cut(text).map((content) => chunk({ content }, id)), chunk({}, id, 'stop')],
  Anthropic: (text, id = 'm') => [
    { type: 'message_start', message: { id, type: 'message', role: 'assistant', content: [] } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    ...cut(text).map((text) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } })),
    { type: 'message_stop' },
  ],
};

function saving(options = {}) {
  const redactor = new Redactor(options);
  const [holdback, masking, switchboard] = [new Holdback(redactor), new Masking(redactor), new Switchboard()];
  const lines = [];
  const write = (entries) => entries.forEach((entry) => lines.push(...switchboard.linesOf(entry)));
  let now = 0;
  const wait = (time: number) => write(holdback.due((now += time)));
  const send = (records, source = 'a', gap = 0) => {
    for (const record of records) {
      write(holdback.hold(new LogEncoder(source, masking).record(record), now));
      wait(gap);
    }
  };
  // A reader masks nothing, so it shows what the fragments in the file spell.
  const said = () => (wait(Infinity), readTrace(lines.join('\n')).runs.flatMap(gists));
  return { lines, send, wait, said };
}

for (const [name, stream] of Object.entries(streams)) {
  test(`a secret is masked across fragments, however slowly they come: ${name}`, () => {
    const { lines, send, said } = saving({ patterns: '/plum-\\d+/' });
    send(stream('Well, hello', 'first'), 'a', 1500);
    send(stream(`${SECRET} plum-42 then go on`), 'a', 1500);
    assert.ok(lines.length > 0);
    const [first, second] = said();
    assert.match(first, /"Well, hello"/);
    assert.match(second, /"\[REDACTED:\w+\] \[REDACTED:custom\w*\] then go on"/);
  });
}

test('producers that take turns are searched apart, and a quiet one is written', () => {
  const { lines, send, wait, said } = saving();
  for (const record of streams.OpenAI(`Use ${SECRET} now`)) for (const source of 'ab') send([record], source);
  wait(4999);
  assert.equal(lines.length, 0);
  wait(1);
  assert.ok(lines.length > 0);
  assert.deepEqual(
    said().map((gist) => /"Use \[REDACTED:\w+\] now"/.test(gist)),
    [true, true],
  );
});

test('after a stall, what was written still tells that the rest is secret', () => {
  const { send, wait, said } = saving();
  const records = streams.OpenAI(`${SECRET} now`);
  send(records.slice(0, 2));
  wait(5000);
  send(records.slice(2));
  assert.match(said()[0], /"ghp_aB now"/);
});

test('a secret file is known by an earlier call, even over another connection, and wherever it comes back', () => {
  for (const source of 'ab') {
    const { lines, send, said } = saving();
    send([claudeLine(assistant([toolUse('t', 'Read', { file_path: '/app/.env' })]))], 'a', 60_000);
    send([claudeLine(user([toolResult('t', CONTENTS)]))], source, 60_000);
    send(streams.OpenAI(`It has ${CONTENTS}`), 'c');
    assert.doesNotMatch(said().join() + lines.join(), /sesame/);
  }
});

test('a secret file that a streamed call writes is masked in its fragments', () => {
  const { send, said } = saving();
  const call = (fields) => chunk({ tool_calls: [{ index: 0, ...fields }] });
  send([call({ id: 't', function: { name: 'write_file', arguments: '' } })]);
  send(cut(JSON.stringify({ content: CONTENTS, path: '.env' })).map((part) => call({ function: { arguments: part } })));
  send([chunk({}, 'c', 'tool_calls')]);
  assert.match(said()[0], /"content":"\[REDACTED:secret_file\]"/);
});

test('a flood is written as it comes, whole and in order', () => {
  const { lines, send, wait } = saving();
  const records = Array.from({ length: 50 }, (_, index) => user(`${index} ${'word '.repeat(20_000)}`));
  send(records);
  assert.ok(lines.length > 10);
  wait(Infinity);
  assert.ok(lines.slice(1).join() === records.map((record) => JSON.stringify(record)).join());
});

test('a logged request loses its cookies and the keys in its headers and URL', () => {
  const { lines, send, wait } = saving();
  const body = { model: 'm', messages: [{ role: 'user', content: 'Weigh hive 2.' }] };
  const headers = [{ name: 'gateway-auth', value: 'hidden-one' }];
  const cookies = [{ name: 'visit', value: 'hidden-two' }];
  send([
    { request: { url: 'https://models.example/chat?session=hidden-three', headers, cookies, body } },
    { request_headers: headers, request: body },
  ]);
  wait(Infinity);
  assert.doesNotMatch(lines.join(), /hidden-/);
  assert.equal(lines.join().match(/gateway-auth/g).length, 2);
});

test('a secret file that a prompt mentions is masked in every copy', () => {
  const { lines, send, wait } = saving();
  const attachment = { type: 'file', filename: '/app/.env', content: { file: { content: CONTENTS } } };
  send([
    claudeLine(user('See @.env')),
    {
      type: 'attachment',
      sessionId: 'session',
      parentUuid: null,
      attachment,
      rendered: [{ content: `1\t${CONTENTS}` }],
    },
    { type: 'api-request-blob', sessionId: 'session', message: user(`Read:\n1\t${CONTENTS}`) },
  ]);
  wait(Infinity);
  assert.match(lines.join(), /api-request-blob/);
  assert.doesNotMatch(lines.join(), /sesame/);
});

test('so does one in a list or a HAR file, or logged by halves, and its conversation stays as it is', () => {
  const { lines, send, wait } = saving();
  const messages = [assistant([toolUse('a', 'fetch', { url: 'https://hives.example/?sortkey=weight', body: '' })])];
  const url = 'https://models.example/chat?session=hidden-one';
  const request = { url, cookies: [{ name: 'visit', value: 'hidden-two' }], body: { messages } };
  const records = [
    [{ request }],
    { log: { entries: [{ request }] } },
    { url, body: { messages } },
    { messages, response: { headers: { 'gateway-session': 'hidden-three' } } },
  ];
  send(records);
  wait(Infinity);
  assert.doesNotMatch(lines.join(), /hidden-/);
  assert.equal(lines.join().match(/sortkey=weight/g).length, records.length);
});
