import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { anthropicLog, boundaryLog, openAiLog } from '../node/diff/logs.ts';
import { OPENAI_KEY } from '../node/redact/secrets.ts';

const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
after(() => rmSync(folder, { recursive: true }));

function fileOf(name: string, log: unknown) {
  writeFileSync(join(folder, name), JSON.stringify(log));
  return join(folder, name);
}

function diff(args: string[], { input = '', env = {} } = {}) {
  const { NO_COLOR, FORCE_COLOR, ...inherited } = process.env;
  const options = { input, encoding: 'utf8' as const, env: { ...inherited, ...env } };
  return spawnSync(process.execPath, ['dist/src/node/cli/main.js', 'diff', ...args], options);
}

const login = (key: string) => [['login', { key }, 'Welcome']] as never;
const first = fileOf('first.json', anthropicLog(login(OPENAI_KEY)));
const rotated = fileOf('rotated.json', openAiLog(login(`${OPENAI_KEY}Abc`)));

test('exits with 0 for the same run in another format', () => {
  const { status, stdout } = diff([first, '-'], { input: JSON.stringify(openAiLog(login(OPENAI_KEY))) });
  assert.equal(status, 0);
  assert.match(stdout, /No differences in 3 steps\.\n$/);
});

test('exits with 1 for a changed secret, and colours only where it may', () => {
  const plain = diff([first, rotated], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } });
  assert.equal(plain.status, 1);
  assert.match(plain.stdout, /arguments\.key \(a masked value changed\)/);
  assert.ok(!plain.stdout.includes('\x1b') && !plain.stdout.includes(OPENAI_KEY.slice(10, 20)));
  assert.ok(diff([first, rotated, '--no-redact'], { env: { FORCE_COLOR: '1' } }).stdout.includes('Abc\x1b[0m'));
});

test('compares every run of two logs, or two of one, as JSON', () => {
  const runs = [boundaryLog('a', ['1']), boundaryLog('b', ['2'])];
  const both = fileOf('both.json', runs.flat());
  const all = diff([both, fileOf('one.json', runs[0]), '--json']);
  const outcome = JSON.parse(all.stdout);
  assert.deepEqual([all.status, outcome.same, outcome.runs[0].same, outcome.onlyInA[0].id], [1, false, true, 'b']);
  const [{ rows, firstDifference }] = JSON.parse(diff([both, '-a', '-1', '--json']).stdout).runs;
  assert.deepEqual(
    rows[firstDifference].changes.map(({ before, after }) => [before, after]),
    [['2', '1']],
  );
});

test('exits with 2 and one line for bad input', () => {
  for (const args of [
    [first, join(folder, 'absent')],
    [first, rotated, '-b', '7'],
    [first, rotated, '-C', 'x'],
  ]) {
    const { status, stdout, stderr } = diff(args);
    assert.deepEqual([status, stdout, stderr.trimEnd().split('\n').length], [2, '', 1], stderr);
  }
});
