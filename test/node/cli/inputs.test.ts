// Some TypeScript is imported by its path, and so is not in the tests' bundle.
import 'tsx/esm';
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { builtInFormats, readTrace, toText, type Format } from '../../../src/index.ts';
import { assertRefused, run } from './run.ts';

const root = mkdtempSync(join(tmpdir(), 'traceglass-inputs-'));
after(() => rmSync(root, { recursive: true }));

function folderWith(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(root, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const lines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const says = (content: string) => lines({ role: 'user', content });

describe('what the command line reads', { concurrency: 2 }, () => {
  test('a folder: in order, each file once, past whatever is no log', async () => {
    const folder = folderWith({
      'part-10.jsonl': says('second'),
      'part-2.gz': gzipSync(says('first')),
      'deeper/log.jsonl': says('third'),
      'node_modules/log.jsonl': says('dependency'),
      '.git/log.jsonl': says('history'),
      'logo.png': Buffer.from([0x89, 0xff]),
    });
    symlinkSync(folder, join(folder, 'deeper', 'loop'), 'junction');
    const { status, stdout, stderr } = await run([folder, join(folder, 'part-10.jsonl'), '-f', 'text']);
    assert.deepEqual([status, stdout.match(/(?<=│ ).*/g)], [0, ['first', 'second', 'third']]);
    assert.match(stderr, /^traceglass: .*logo\.png: .*not UTF-8.*\n$/);
    await assertRefused([folder, join(folder, 'absent')], /absent: no such file/);
    await assertRefused([folderWith({ a: 'words', b: '{}' })], /None of the 2 files/);
  });

  test('gzip on standard input', async () => {
    assert.equal((await run(['-f', 'text'], gzipSync(says('packed')))).stdout, 'USER      │ packed\n');
  });

  test("a Claude Code session with its own sub-agents, and no other session's", async () => {
    const record = (type: string, content: unknown, more = {}) => ({
      type,
      sessionId: 's1',
      message: { role: type, content },
      ...more,
    });
    const folder = folderWith({
      's1.jsonl': lines(
        record('assistant', [{ type: 'tool_use', id: 't', name: 'Task', input: { prompt: 'Count loaves' } }]),
        record('user', [{ type: 'tool_result', tool_use_id: 't', content: '4' }], { toolUseResult: { agentId: 'a' } }),
      ),
      's1/subagents/agent-a.jsonl': lines(record('user', 'Count loaves', { isSidechain: true, agentId: 'a' })),
      's1/subagents/agent-a.meta.json': '{"agentType":"counter"}',
      's2/subagents/agent-b.jsonl': says('another session'),
    });
    const { stdout, stderr } = await run(['stats', '--json', join(folder, 's1.jsonl')]);
    const { runs, messages, maxDepth } = JSON.parse(stdout);
    assert.deepEqual({ runs, messages, maxDepth, stderr }, { runs: 1, messages: 1, maxDepth: 2, stderr: '' });
  });

  test('stats give the account, and mark an estimated cost', async () => {
    const reply = lines({
      object: 'chat.completion',
      model: 'gpt-4o-2024-08-06',
      choices: [{ message: { role: 'assistant', content: 'Yes.' } }],
      usage: { prompt_tokens: 100_000, completion_tokens: 0 },
    });
    assert.match((await run(['stats'], reply)).stdout, /^Input +1 record: 1 shown$[^]*^Cost +\$0\.25, estimated/m);
    const { cost, costEstimated } = JSON.parse((await run(['stats', '--json'], reply)).stdout);
    assert.deepEqual({ cost, costEstimated }, { cost: 0.25, costEstimated: true });
  });

  test('the format that the docs give as an example', async () => {
    const docs = readFileSync(new URL('../../../docs/own-format.md', import.meta.url), 'utf8');
    const example = /\/\/ counter-format\.mjs[^]*?(?=```)/.exec(docs)?.[0] ?? '';
    const log = /'(\{"speaker".*?)'/.exec(docs)?.[1] ?? '';
    const library = JSON.stringify(new URL('../../../src/index.ts', import.meta.url));
    const folder = folderWith({
      'counter.mjs': example.replace("'traceglass'", library),
      'other.mjs': 'export default 1;',
    });
    const module = join(folder, 'counter.mjs');
    const { default: counter } = (await import(pathToFileURL(module).href)) as { default: Format };
    assert.equal(toText(readTrace(log, { formats: [counter, ...builtInFormats] })), 'USER      │ Any rye?');
    assert.equal((await run(['-f', 'text', '--format-module', module], log)).stdout, 'USER      │ Any rye?\n');
    await assertRefused(['--format-module', join(folder, 'other.mjs')], /must be a format/);
    await assertRefused(['--format-module', join(folder, 'absent.mjs')], /Cannot load/);
  });
});
