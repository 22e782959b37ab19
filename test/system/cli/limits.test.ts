import assert from 'node:assert/strict';
import { readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { MAX_INPUT_SIZE, MAX_RECORD_LENGTH } from '../../../src/read/limits.ts';
import { placeFor, says, SUITE } from './place.ts';

function assertRefused({ status, stdout, stderr }: Record<string, unknown>, message: RegExp) {
  assert.match(String(stderr), /^traceglass: .*\n$/);
  assert.match(String(stderr), message);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
}

const TOO_LARGE = /larger than the limit of 1\.1 GB/;
const TOO_LONG = /line is longer than the limit of 500 MB/;
const NO_MEMORY = /needs more than the .* of memory.*--max-old-space-size=1024/;

// Parsing any of these would fill the heap of 64 MB, and so give another message.
describe('input past a limit, on a small heap and little time', SUITE, () => {
  it('a file, by its name or as standard input', async (test) => {
    const { cwd, run } = placeFor(test, { log: says('hello') });
    truncateSync(join(cwd, 'log'), MAX_INPUT_SIZE + 1);
    assertRefused(await run('traceglass stats log'), TOO_LARGE);
    assertRefused(await run('traceglass stats < log'), TOO_LARGE);
  });

  it('a pipe that never ends', async (test) => {
    const { run } = placeFor(test, {});
    assertRefused(await run(`yes '${says('hello').trim()}' 2> /dev/null | traceglass -f text`), TOO_LARGE);
  });

  it('one endless line', async (test) => {
    const { cwd, run } = placeFor(test, { log: '{"role":"user","content":"' });
    truncateSync(join(cwd, 'log'), MAX_RECORD_LENGTH + 1);
    assertRefused(await run('traceglass log'), TOO_LONG);
    assertRefused(await run('traceglass /dev/zero'), TOO_LONG);
  });

  it('a folder, in which only the logs count', async (test) => {
    const { cwd, run } = placeFor(test, { a: says('first'), b: says('second'), film: Uint8Array.of(0xff) });
    truncateSync(join(cwd, 'film'), MAX_INPUT_SIZE);
    const { status, stdout } = await run('traceglass a b film -f text');
    assert.deepEqual([status, stdout.match(/(?<=│ ).*/g)], [0, ['first', 'second']]);
    for (const name of ['a', 'b']) truncateSync(join(cwd, name), 0.6 * MAX_INPUT_SIZE);
    assertRefused(await run('traceglass stats .'), TOO_LARGE);
  });

  it('an archive that expands beyond it', async (test) => {
    const member = says('hello '.repeat(100)).repeat(10_000);
    const members = Array(Math.ceil(MAX_INPUT_SIZE / member.length) + 1).fill(gzipSync(member));
    const { run } = placeFor(test, { 'log.gz': Buffer.concat(members) });
    assertRefused(await run('traceglass stats log.gz'), TOO_LARGE);
  });
});

describe('input within the limits', SUITE, () => {
  it('that outgrows the heap ends in advice, and leaves the output file alone', async (test) => {
    const { cwd, run } = placeFor(test, { log: says('hello').repeat(600_000), out: 'kept' }, 24);
    assertRefused(await run('traceglass log -f json -o out'), NO_MEMORY);
    assert.equal(readFileSync(join(cwd, 'out'), 'utf8'), 'kept');
    assert.deepEqual(readdirSync(cwd).sort(), ['log', 'out']);
  });

  it('may nest as deeply as the heap allows', async (test) => {
    const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
    const call = (depth: number) =>
      `{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"dig","input":${nested(depth)}}]}`;
    const { run } = placeFor(test, { deep: call(20_000), deeper: call(3_000_000), bare: nested(20_000) }, 24);
    assert.equal((await run('traceglass deep -f text')).stdout.split('\n')[0], `CALL      │ dig(${nested(20_000)})`);
    assertRefused(await run('cat deeper | traceglass stats'), NO_MEMORY);
    assertRefused(await run('traceglass bare'), /No trace could be read/);
  });

  it('gives the same from a child, whatever pipes it comes through', async (test) => {
    const filler = 'plain words '.repeat(100_000);
    const { run } = placeFor(test, { log: `${says(filler)}broken\n${says('the rye starter')}` });
    const stdout = `USER      │ ${filler}\nUSER      │ the [REDACTED:custom] starter\n`;
    for (const script of ['traceglass log', 'cat log | traceglass', 'traceglass <(gzip < log)']) {
      const result = await run(`${script} -f text --redact-patterns <(echo /rye/)`);
      assert.ok(result.stdout === stdout && result.status === 0, `${script}: ${result.stderr}`);
      assert.match(result.stderr, /^traceglass: .*Line 2 .*\n$/);
    }
    assert.equal((await run('traceglass diff log <(head -1 log)')).status, 1);
    const toStderr = await run('traceglass <(tail -1 log) -f text -o /dev/stderr 2>&1 > /dev/null | cat');
    assert.equal(toStderr.stdout, 'USER      │ the rye starter\n');
  });
});
