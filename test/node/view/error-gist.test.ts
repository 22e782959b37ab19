import assert from 'node:assert/strict';
import { test } from 'node:test';
import { errorGist } from '../../../src/view/error-gist.ts';

const BANNER = 'Exit code 1\n\n> shop@1.0.0 check\n> ./check --no-errors\n\n';

test('the gist of an error starts at the line that names its cause', () => {
  for (const cause of [
    'Error: getaddrinfo ENOTFOUND db\n    at lookup (node:dns:1:1)',
    'AssertionError [ERR_ASSERTION]: 1 !== 2',
    "src/a.ts(3,1): error TS2322: Type 'string' is not assignable",
    'error[E0382]: borrow of moved value',
    'fatal: not a git repository',
    'FAIL test/total.test.ts',
    'sh: 1: tsx: not found',
  ])
    assert.equal(errorGist(BANNER + cause), cause);
});

test('the gist of a Python traceback is its last error, and not the source that it quotes', () => {
  const frames = 'Traceback (most recent call last):\n  File "a.py", line 2\n    fail("error: none")\n';
  assert.equal(errorGist(`${BANNER}${frames}KeyError: 'a'\n\n${frames}shop.OutOfStock`), 'shop.OutOfStock');
});

test('colours do not hide the cause', () => {
  const red = (text) => `\x1b[1;31m${text}\x1b[0m`;
  const banner = `${red('Checking')}\n${BANNER}`;
  for (const cause of [
    `${red('error')}${red('[E0382]')}: moved`,
    `${red('FAIL')} a.test.ts`,
    `${red('error')} TS2322: no`,
  ])
    assert.equal(errorGist(banner + cause), cause);
  const last = `${red('KeyError')}: 'a'`;
  assert.equal(errorGist(`Traceback (most recent call last):\n${red('  File "a.py"')}\n${last}`), last);
});

test('an error that names no cause is its own gist', () => {
  for (const text of ['', BANNER, 'The till is offline.\nTry later.']) assert.equal(errorGist(text), text);
});
