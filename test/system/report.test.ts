import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import fc from 'fast-check';
import { readTrace } from '../../src/index.ts';
import { toHtml } from '../../src/report/html.ts';
import { OPENAI_KEY } from '../node/redact/secrets.ts';
import { awkwardText, conversationOf, openAiCall, said, SEEDED } from '../node/render/conversations.ts';
import { dataIn } from '../node/report/page-data.ts';

const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
after(() => rmSync(folder, { recursive: true }));

const chat = (topic: string) => [
  { role: 'user', content: `Look up ${topic} with ${OPENAI_KEY}` },
  { role: 'assistant', tool_calls: [openAiCall('a', 'read_file', { path: '.env' })] },
  { role: 'tool', tool_call_id: 'a', content: 'COLOUR=heliotrope' },
  { role: 'assistant', content: `That is all on ${topic}.` },
];
const TWO_RUNS = ['otters', 'badgers'].map((topic) => JSON.stringify({ messages: chat(topic) })).join('\n');

function cli(args: string[], input = TWO_RUNS) {
  return spawnSync(process.execPath, ['dist/src/node/cli/main.js', ...args], { input, encoding: 'utf8' });
}

test('a report has no secret in its page or its data, unless it is asked to', async () => {
  const trace = readTrace(chat('otters'));
  for (const options of [{}, { title: OPENAI_KEY }, { redact: { patterns: '/otters/' } }]) {
    const html = await toHtml(trace, options);
    const hidden = [OPENAI_KEY.slice(8, 24), 'heliotrope', ...('redact' in options ? ['otters'] : [])];
    for (const secret of hidden) assert.ok(!(html + dataIn(html)).includes(secret), secret);
  }
  const open = await toHtml(trace, { redact: false });
  assert.ok(dataIn(open).includes(OPENAI_KEY));
  assert.match(open, /<trace-viewer[^>]* reveal>/);
});

test('nor in its title, where only a secret file shows that a word is one', async () => {
  const [, call, result] = chat('otters');
  const log = [
    { role: 'user', content: 'Try Xq7rT2mK9wLp4' },
    call,
    { ...result, content: 'DB_PASSWORD=Xq7rT2mK9wLp4' },
  ];
  assert.match(await toHtml(readTrace(log)), /<title>Try \[REDACTED:\w+\]<\/title>/);
});

test('any text adds no tag to the page, and reads back the same', async () => {
  const tagsIn = (html: string) => html.match(/<[a-z!/]/gi)!.length;
  const expected = tagsIn(await toHtml(conversationOf(said('plain'))));
  await fc.assert(
    fc.asyncProperty(awkwardText, async (awkward) => {
      const text = `</script>${awkward}$'`;
      const html = await toHtml(conversationOf(said(text)), { title: text, redact: false });
      assert.equal(tagsIn(html), expected);
      assert.equal(readTrace(dataIn(html)).runs[0]!.events[0]!.text, text);
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test('data of many batches is whole, and the same trace gives the same file', async () => {
  const texts = Array.from({ length: 3000 }, (_, index) => `😀 ${index} ${(index ** 3).toString(36).repeat(40)}`);
  const trace = readTrace(texts.map((content) => ({ role: 'user', content })));
  const html = await toHtml(trace, { redact: false });
  assert.deepEqual(
    readTrace(dataIn(html)).runs[0]!.events.map(({ text }) => text),
    texts,
  );
  assert.equal(await toHtml(trace, { redact: false }), html);
});

test('the CLI writes a range of one run in every format', () => {
  for (const format of ['mermaid', 'markdown', 'text', 'json', 'svg', 'html', 'pr']) {
    const { status, stdout, stderr } = cli(['-f', format, '--run', '2', '--range', '3-']);
    assert.deepEqual([status, stderr], [0, ''], format);
    const written = format === 'html' ? dataIn(stdout) : stdout;
    assert.match(written, /all on badgers/, format);
    assert.doesNotMatch(written, /otters|Look up|heliotrope/, format);
  }
});

test('the CLI writes what matches a filter, which cannot see secrets', () => {
  assert.equal(cli(['-f', 'text', '--filter', '"all on otters"']).stdout, 'ASSISTANT │ That is all on otters.\n');
  assert.match(cli(['--filter', 'heliotrope']).stderr, /Nothing matches/);
});

test('a selection that cannot be made leaves an earlier file as it was', () => {
  const file = join(folder, 'report.html');
  writeFileSync(file, 'earlier');
  const refusals = {
    '--range 1-2': /with --run\. The log has \S+, \S+\.$/m,
    '--run 3': /no run "3"/,
    '--run 1 --range 9': /the run has 4 events/,
    '--range 3-2': /end before it starts/,
    '--range 0-2': /from 1/,
  };
  for (const [args, message] of Object.entries(refusals)) {
    const { status, stderr } = cli(['-f', 'html', '-o', file, ...args.split(' ')]);
    assert.equal(status, 2, args);
    assert.match(stderr, message);
  }
  assert.deepEqual([readdirSync(folder), readFileSync(file, 'utf8')], [['report.html'], 'earlier']);
});
