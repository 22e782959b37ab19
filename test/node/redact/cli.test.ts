import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Command } from 'commander';
import { addRedactOptions } from '../../../src/node/cli/shared-options.ts';
import type { Redactor } from '../../../src/redact/redactor.ts';
import { run } from '../cli/run.ts';
import { OPENAI_KEY } from './secrets.ts';

const folder = mkdtempSync(join(tmpdir(), 'traceglass-redact-'));
after(() => rmSync(folder, { recursive: true }));

function fileWith(name: string, content: string | Buffer): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function redactorFor(...args: string[]): Redactor | false {
  const command = addRedactOptions(new Command()).action(() => undefined);
  return command.parse(args, { from: 'user' }).opts().redact;
}

test('the last of --redact and --no-redact wins', () => {
  assert.ok(redactorFor());
  assert.ok(redactorFor('--no-redact', '--redact'));
  assert.equal(redactorFor('--redact', '--no-redact'), false);
});

test('a pattern file may have any kind of line ending', () => {
  for (const ending of ['\n', '\r\n', '\r']) {
    const path = fileWith('endings', ['# Ours', '/ACME-\\d+/'].join(ending));
    assert.equal((redactorFor('--redact-patterns', path) as Redactor).text('ACME-12'), '[REDACTED:custom]');
  }
});

test('a pattern file that cannot be used is refused', () => {
  for (const [path, message] of [
    [join(folder, 'absent'), /absent: no such file/],
    [fileWith('bad', 'ok\n/(/'), /bad: .* line 2/],
    [fileWith('wide', Buffer.from('ACME-*', 'utf16le')), /must be UTF-8/],
  ] as const)
    assert.throws(() => redactorFor('--redact-patterns', path), { name: 'TraceError', message });
});

test("an error that quotes the input is masked by the user's patterns too", async () => {
  const log = fileWith('odd.json', '{"ACME-1":[]}');
  const { stderr } = await run([log, '--redact-patterns', fileWith('ours', 'ACME-*')]);
  assert.match(stderr, /keys? \[REDACTED:custom\]/);
});

test('stats gives the audit, with the patterns of a file', async () => {
  const log = fileWith('log.json', JSON.stringify([{ role: 'user', content: `ACME-1 ${OPENAI_KEY}` }]));
  const { stdout } = await run(['stats', log, '--audit', '--redact-patterns', fileWith('ours', '\ufeffACME-*\n')]);
  assert.match(stdout, /^Masked +1 custom_1, 1 openai_api_key$/m);
});
