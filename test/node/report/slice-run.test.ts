import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readTrace, toJson, toMarkdown, toMermaid, toText } from '../../../src/index.ts';
import { sliceRun } from '../../../src/report/slice-run.ts';
import { openAiCall } from '../render/conversations.ts';

const runOf = (log: unknown) => readTrace(log).runs[0]!;
const user = (content: string) => ({ role: 'user', content });
const assistant = (content: string) => ({ role: 'assistant', content });
const calling = (id: string, name: string, args: object) => ({
  role: 'assistant',
  tool_calls: [openAiCall(id, name, args)],
});
const answering = (id: string, content: string) => ({ role: 'tool', tool_call_id: id, content });

const errand = [
  { role: 'system', content: 'Obey the lighthouse.' },
  user('Count the puffins.'),
  calling('a', 'count', { bird: 'puffin' }),
  answering('a', '41'),
  calling('b', 'report', { total: 41 }),
  answering('b', 'filed'),
  assistant('All done with the census.'),
];

test('a range has keys and links of its own, and nothing of the rest', () => {
  const slice = sliceRun(runOf(errand), 4, 3);
  assert.deepEqual(
    slice.events.map((event) => [event.key, event.kind, event.result ?? event.call]),
    [
      [0, 'tool_call', 1],
      [1, 'tool_result', 0],
    ],
  );
  assert.deepEqual([slice.records, slice.toolCalls], [errand.slice(4, 6), 1]);
  assert.match(slice.name, /^Events 4 to 5 of /);
  for (const render of [toJson, toText, toMarkdown, toMermaid])
    assert.doesNotMatch(render(slice), /lighthouse|puffin|census/);
});

test('a call whose result lies outside is not said to have none', () => {
  const text = toText(sliceRun(runOf(errand), 0, 1));
  assert.match(text, /lighthouse[^]*result not included/);
  assert.doesNotMatch(text, /NO RESULT/);
});

test('a secret file stays masked when the call that names it lies outside', () => {
  const run = runOf([user('Go.'), calling('a', 'read_file', { path: '.env' }), answering('a', 'COLOUR=heliotrope')]);
  assert.doesNotMatch(toJson(sliceRun(run, 2, 2), { redact: false }), /heliotrope/);
  assert.match(toJson(sliceRun(run, 2, 2, { redact: false }), { redact: false }), /heliotrope/);
});

test('a request that resends the conversation is left out with it', () => {
  const history = [user('Wo ist "Köln"?\nUnd wo Zürich?'), assistant('Am Rhein.'), user('Thanks, and Paris?')];
  const exchange = (messages: object[], content: string) => ({
    request: { model: 'm', messages },
    response: { object: 'chat.completion', choices: [{ message: assistant(content) }] },
  });
  const run = runOf([exchange(history.slice(0, 1), 'Am Rhein.'), exchange(history, 'On the Seine.')]);
  const json = toJson(sliceRun(run, 2, 3));
  assert.match(json, /Paris[^]*Seine/);
  assert.doesNotMatch(json, /Köln|Zürich|Rhein/);
});

test('so is a span payload that does, however it is escaped', () => {
  const messages = (...list: [string, string][]) =>
    JSON.stringify(list.map(([role, content]) => ({ role, parts: [{ type: 'text', content }] }))).replace(
      /[^ -~]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  const span = (id: number, input: string, output: string) => ({
    traceId: 'ab'.repeat(16),
    spanId: `${id}`.repeat(16),
    name: 'chat',
    startTimeUnixNano: `${1_700_000_000 + 10 * id}000000000`,
    endTimeUnixNano: `${1_700_000_002 + 10 * id}000000000`,
    attributes: Object.entries({
      'gen_ai.operation.name': 'chat',
      'gen_ai.input.messages': input,
      'gen_ai.output.messages': output,
    }).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  });
  const spans = [
    span(1, messages(['user', '東京はどこですか']), messages(['assistant', 'OK'])),
    span(
      2,
      messages(['user', '東京はどこですか'], ['assistant', 'OK'], ['user', 'Paris?']),
      messages(['assistant', 'Seine']),
    ),
  ];
  const run = runOf({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
  const first = run.events.findIndex((event) => event.kind === 'span' && event.id.startsWith('2'));
  const slice = sliceRun(run, first, first);
  assert.match(toJson(slice), /Paris[^]*Seine/);
  assert.doesNotMatch(toJson(slice), /東京|u6771/);
  assert.deepEqual([slice.origin, slice.events[0]!.time, slice.duration], [1_700_000_020_000, 0, 2000]);
});

test('a range of any log reads back as an export', () => {
  const logs = readdirSync('test/fixtures', { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\.jsonl?$/.test(path),
  );
  assert.ok(logs.length > 20);
  for (const path of logs) {
    for (const run of readTrace(readFileSync(`test/fixtures/${path}`)).runs) {
      const { length } = run.events;
      if (length < 3) continue;
      const slice = sliceRun(run, length >> 1, length - 2, { redact: false });
      const { runs, diagnostics } = readTrace(toJson(slice, { redact: false }));
      assert.deepEqual([diagnostics, JSON.parse(toJson(runs[0]!)).runs], [[], JSON.parse(toJson(slice)).runs], path);
      assert.equal(runs[0]!.name, slice.name, path);
    }
  }
});

test('a key that the run lacks is refused', () => {
  for (const key of [-1, 6, 1.5, NaN]) assert.throws(() => sliceRun(runOf(errand), 0, key), /keys go from 0 to 5/);
});
