import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { readTrace, Redactor, stringifyJson, toJson, toText } from '../../../src/index.ts';
import { Masker } from '../../../src/redact/masker.ts';
import { isSecretPath } from '../../../src/redact/secret-paths.ts';
import { openAiCall } from '../render/conversations.ts';

/** No other rule would mask any of this. */
const CONTENTS = 'REGION=atlantis\nGREETING="hello kraken"\nPIN=42';
const LEAK = /atlantis|kraken|PIN=42/;
const numbered = CONTENTS.replace(/^/gm, '     1→');
const added = CONTENTS.replace(/^/gm, '+');

const exchange = (name: string, args: unknown, result: string) => [
  { role: 'user', content: 'Go' },
  { role: 'assistant', tool_calls: [openAiCall('c', name, args)] },
  { role: 'tool', tool_call_id: 'c', content: result },
];

function assertHidden(log: unknown): void {
  const trace = readTrace(log);
  const json = toJson(trace);
  assert.match(toJson(trace, { redact: false }), LEAK);
  assert.doesNotMatch(json + toText(trace), LEAK);
  assert.match(json, /\[REDACTED:secret_file\]/);
  assert.equal(toJson(readTrace(json)), json);
  const masker = new Masker();
  for (const run of trace.runs)
    for (const event of run.events)
      assert.doesNotMatch(stringifyJson([masker.event({ ...event }, run), masker.records(event, run)]), LEAK);
}

test('secret paths are known by their names', () => {
  for (const path of [
    '.env',
    'a/.ENV.local',
    'C:\\a\\tls.pem',
    'x.key',
    '~/.ssh/id_rsa',
    'secrets.yml',
    'credentials.json',
  ])
    assert.ok(isSecretPath(path), path);
  for (const path of ['.env.example', '.env.local.sample', 'id_rsa.pub', '.env/bin/pip', 'process.env', 'monkey'])
    assert.ok(!isSecretPath(path), path);
});

test('what a tool reads from a secret file is masked', () => {
  assertHidden(exchange('Read', { file_path: '/app/.env' }, numbered));
  assertHidden(exchange('editor', { command: 'view', path: 'secrets.yml' }, numbered));
  assertHidden(exchange('Grep', { pattern: '=' }, `a.ts:1:x = 1\n.env:1:REGION=atlantis`));
  for (const command of [
    'cat .env',
    'cd app && sudo head -n 5 ".env.local" 2>/dev/null | sort',
    'grep -E "A|B" .env*',
    "sed -n '1,9p' conf/tls.key",
    'git show HEAD:.env',
    ['bash', '-lc', 'cat .env'],
  ])
    assertHidden(exchange('shell', { command }, CONTENTS));
});

test('what a tool writes to a secret file is masked', () => {
  assertHidden(exchange('Write', { file_path: '.env', content: CONTENTS }, 'Done'));
  assertHidden(
    exchange('Edit', { file_path: '.env', edits: [{ old_string: 'PIN=42', new_string: 'kraken' }] }, 'Done'),
  );
  assertHidden(
    exchange('apply_patch', { input: `*** Begin Patch\n*** Add File: .env\n${added}\n*** End Patch` }, 'Done'),
  );
  for (const command of [
    `cat > .env <<'EOF'\n${CONTENTS}\nEOF\nls`,
    `cat <<EOF | tee -a .env\n${CONTENTS}\nEOF`,
    'echo "REGION=atlantis" >> .env',
    "printf 'REGION=atlantis\\nPIN=42\\n' > .env",
  ])
    assertHidden(exchange('shell', { command }, ''));
});

test("only a secret file's part of a diff is masked", () => {
  const diff = (path: string, lines: string) =>
    `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -0,0 +1 @@\n${lines}\n`;
  const log = exchange('shell', { command: 'git diff' }, diff('.env', added) + diff('a.ts', '+visible'));
  assertHidden(log);
  assert.match(toText(readTrace(log)), /\+visible/);
});

test('other files, and mere mentions of a secret one, stay whole', () => {
  for (const log of [
    exchange('Read', { file_path: '.env.example' }, CONTENTS),
    exchange('Read', { file_path: '.env' }, 'File does not exist.'),
    exchange('delete_file', { path: '.env' }, 'Deleted one file'),
    ...[
      'echo cat .env',
      'ls -la .env',
      'grep api.key src',
      'grep -c A .env',
      'cat .env.example > .env',
      'cat > README.md <<EOF\ncat .env\nEOF',
    ].map((command) => exchange('shell', { command }, CONTENTS)),
  ])
    assert.doesNotMatch(toJson(readTrace(log)), /REDACTED/, JSON.stringify(log[1]));
});

test("copies in an agent's bookkeeping are masked", () => {
  const record = (type: string, content: unknown, rest = {}) => ({
    type,
    sessionId: 's',
    uuid: type,
    message: { role: type, content },
    ...rest,
  });
  assertHidden([
    record('assistant', [
      { type: 'tool_use', id: 'c', name: 'Edit', input: { file_path: '/a/.env', old_string: 'A', new_string: 'B' } },
    ]),
    record('user', [{ type: 'tool_result', tool_use_id: 'c', content: 'Updated' }], {
      toolUseResult: { filePath: '/a/.env', originalFile: CONTENTS, structuredPatch: [{ lines: added.split('\n') }] },
    }),
  ]);
});

test('copies in spans and resent history are masked', () => {
  const span = (spanId: string, attributes: Record<string, string>) => ({
    traceId: 'a'.repeat(32),
    spanId: spanId.repeat(16),
    name: 'step',
    startTimeUnixNano: `${spanId}000000`,
    endTimeUnixNano: `${spanId}500000`,
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  });
  const messages = exchange('read_file', { path: '.env' }, CONTENTS);
  const model = span('2', { 'openinference.span.kind': 'LLM', 'input.value': JSON.stringify({ messages }) });
  const tool = span('1', {
    'openinference.span.kind': 'TOOL',
    'input.value': '{"path":".env"}',
    'output.value': CONTENTS,
  });
  for (const spans of [[tool], [model], [tool, model]]) assertHidden({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
});

test('a file written through a stream cannot be joined from its chunks', () => {
  const pieces = JSON.stringify({ path: '.env', content: CONTENTS }).match(/.{1,4}/g) ?? [];
  const chunks = pieces.map((text, index) => ({
    object: 'chat.completion.chunk',
    choices: [
      {
        index: 0,
        delta: { tool_calls: [{ index: 0, function: { name: index ? undefined : 'write', arguments: text } }] },
      },
    ],
  }));
  const { records } = JSON.parse(toJson(readTrace(chunks))).runs[0];
  const joined = records
    .map((record: (typeof chunks)[0]) => record.choices[0]?.delta.tool_calls[0]?.function.arguments)
    .join('');
  assert.equal(joined, '{"path":".env","content":"[REDACTED:secret_file]"}');
});

test('a masker keeps up with a run that grows', () => {
  const [run] = readTrace(exchange('Read', { path: '.env' }, CONTENTS)).runs;
  const result = run!.events.pop()!;
  const call = run!.events[1]!;
  const masker = new Masker();
  masker.event(Object.assign(call, { args: '{"pa' }), run!);
  Object.assign(call, { args: { path: '.env' } });
  run!.events.push(result);
  assert.doesNotMatch(stringifyJson(masker.event(result, run!)), LEAK);
});

test('many short runs that each read a secret file are all masked, in memory that does not grow by a search table for each', () => {
  const chats = Array.from({ length: 2000 }, (_, index) => ({
    messages: [
      { role: 'user', content: `Open stall ${index}.` },
      { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'Read', input: { file_path: '.env' } }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: `STALL=north-row-${index}` }] },
      { role: 'assistant', content: `It says STALL=north-row-${index}` },
    ],
  }));
  const { runs } = readTrace(chats);
  const redactor = new Redactor();
  const heldBytes = (): number => {
    setFlagsFromString('--expose-gc');
    // A buffer that one collection finds dead is sure to be freed only by the next.
    runInNewContext('gc(); gc()');
    return process.memoryUsage().arrayBuffers;
  };
  const before = heldBytes();
  for (const run of runs) assert.doesNotMatch(JSON.stringify(redactor.run(run)), /north-row/);
  assert.ok(heldBytes() - before < 30e6);
  assert.doesNotMatch(JSON.stringify(redactor.event(runs[0].events[3], runs[0])), /north-row/);
});
