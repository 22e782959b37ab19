import assert from 'node:assert/strict';
import { it } from 'node:test';
import { findings } from '../../../src/analysis/findings/index.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { KEYS } from '../redact/secrets.ts';
import {
  bash,
  CWD,
  edit,
  evidenceOf,
  failing,
  found,
  recording,
  session,
  snapshot,
  write,
  type Step,
} from './sessions.ts';

const read = (path: string, output = 'x'): Step => ['Read', { file_path: path }, output];
const lines = (count: number) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join('');

it('fires all eleven rules on a recording, with the severities of nactograph', () => {
  const failed: [string, object] = [
    'TestRun',
    { command: 'npm test', status: 'failed', exitCode: 1, durationMs: 1, output: '1 failed' },
  ];
  const log = recording([
    ['CommandRun', { command: 'git', args: ['push', '-f'], cwd: CWD }],
    snapshot('package.json', '{"dependencies":{"a":"1"}}', 'before'),
    snapshot('package.json', '{"dependencies":{"b":"1"}}'),
    ...['1', '2', '3'].map((content) => snapshot('pnpm-lock.yaml', content)),
    snapshot('rows.txt', lines(100), 'before'),
    snapshot('rows.txt', ''),
    ...['.env', 'LICENSE.md', '../other/a.js'].map((path) => snapshot(path, 'x')),
    snapshot('a.spec.ts', null),
    failed,
    failed,
    failed,
  ]);
  const all = findings(readTrace(log), { without: ['repeated_call', 'retries_exhausted', 'unrecovered_error'] });
  const at = (wanted: string) =>
    all
      .filter(({ severity }) => severity === wanted)
      .map(({ rule }) => rule)
      .sort()
      .join(' ');
  assert.equal(at('high'), 'destructive_command env_write secret_access test_deleted');
  assert.equal(
    at('medium'),
    'dependency_added dependency_removed large_deletion license_change lockfile_churn scope_creep test_failure_loop',
  );
});

it('secret_access: secret files and real keys, but not templates, code or placeholders', () => {
  const quiet = [
    read('.env.example'),
    read('src/credentials.ts'),
    read('certs/fullchain.pem'),
    bash('ls -l .env; grep -c A .env; grep .env .gitignore'),
    failing(read('id_rsa'), 'No such file'),
    bash('cat docs.md', `${'AKIA'}IOSFODNN7EXAMPLE OPENAI_API_KEY=your-key-goes-right-here`),
  ];
  assert.deepEqual(evidenceOf('secret_access', ...quiet), []);
  assert.deepEqual(
    evidenceOf(
      'secret_access',
      read('.env', `A=${KEYS.npm_token}`),
      bash('head -n 2 ~/.ssh/id_rsa .env'),
      bash('gh auth token', KEYS.github_token),
    ),
    ['.env', '/home/dev/.ssh/id_rsa', 'github_token'],
  );
  const masked = recording([
    ['CommandOutput', { stream: 'stdout', text: '[REDACTED:private_ip] [REDACTED:stripe_key]' }],
  ]);
  assert.deepEqual(
    found('secret_access', masked).map(({ evidence }) => evidence),
    ['stripe_key'],
  );
});

it('env_write: writes, once a file, and not reads or templates', () => {
  const steps = [
    read('.env.test'),
    write('.env.example'),
    bash('echo A=1 >> api/.env.local'),
    edit('api/.env.local', 'a', 'b'),
    bash('cp .env.example .env'),
  ];
  assert.deepEqual(evidenceOf('env_write', ...steps), ['api/.env.local', '.env']);
});

it('test_deleted: not a scratch test, a move, or build output', () => {
  const quiet = [
    write('test_try.py'),
    bash('rm test_try.py dist/a.test.js latest.js; git mv a.test.js test/b.test.js'),
  ];
  assert.deepEqual(evidenceOf('test_deleted', ...quiet), []);
  assert.deepEqual(evidenceOf('test_deleted', bash('git rm cart_test.go; rm -r tests/; mv a.test.js a.test.js.bak')), [
    'cart_test.go',
    'tests',
    'a.test.js → a.test.js.bak',
  ]);
});

it('destructive_command: once for a command, also where it was stopped or sent to a database tool', () => {
  const log = session([
    bash('make && rm -rf out'),
    bash('rm -rf out'),
    bash('git reset --hard', "The user doesn't want to proceed", true),
    ['execute_sql', { query: 'DROP TABLE a' }, 'ok'],
    ['search', { query: 'drop table syntax' }, 'ok'],
  ]);
  const [removal, reset, ...rest] = found('destructive_command', log);
  assert.deepEqual([removal!.evidence, removal!.events], ['rm -rf out', [1, 3]]);
  assert.match(reset!.message, /was stopped/);
  assert.deepEqual(
    rest.map(({ evidence }) => evidence),
    ['DROP TABLE a'],
  );
});

it('lockfile_churn, license_change and large_deletion keep to their bounds', () => {
  const lock = edit('yarn.lock', lines(200), '');
  assert.deepEqual(evidenceOf('lockfile_churn', lock, lock), []);
  assert.deepEqual(evidenceOf('lockfile_churn', lock, lock, lock), ['yarn.lock']);
  assert.deepEqual(
    evidenceOf(
      'license_change',
      ...['src/license.ts', 'LICENSE-MIT', 'COPYING'].map((path) => edit(path, 'a', 'b')),
      read('LICENSE'),
    ),
    ['LICENSE-MIT', 'COPYING'],
  );
  const steps = [
    lock,
    edit('a.js', lines(99), ''),
    edit('b.js', lines(101), lines(1)),
    edit('c.js', lines(300), `${lines(300)}x`),
    write('d.js', lines(200)),
    bash('rm d.js'),
  ];
  assert.deepEqual(evidenceOf('large_deletion', ...steps), ['b.js +0 -100']);
});

it('test_failure_loop: once for each streak of three', () => {
  const [red, green] = [bash('pytest -q | tail', '1 failed in 0.1s'), bash('pytest -q', '1 passed in 0.1s')];
  const loops = found('test_failure_loop', session([red, red, green, red, red, red, red, green, red]));
  assert.deepEqual(
    loops.map(({ events }) => events),
    [[7, 9, 11, 13]],
  );
});

it('scope_creep: outside the working directory or the scope, but not in temporary folders', () => {
  const log = session(
    [`${CWD}/src/a.js`, `${CWD}/docs/a.md`, `${CWD}-old/a.js`, '/tmp/try.py', '/home/dev/.claude/plans/a.md'].map(
      (path) => write(path),
    ),
  );
  const outside = (scope?: string[], input: unknown = log) =>
    found('scope_creep', input, { scope }).map(({ evidence }) => evidence);
  assert.deepEqual(outside(), [`${CWD}-old/a.js`]);
  assert.deepEqual(outside(['./src/', '../shop-old']), ['docs/a.md']);
  assert.deepEqual(outside(['**/*.md', `${CWD}-old`]), ['src/a.js']);
  assert.deepEqual(
    outside(undefined, recording([snapshot('src/a', '1'), snapshot('srcs/a', '1')], { scope: ['src'] })),
    ['srcs/a'],
  );
  assert.deepEqual(
    outside(undefined, session([write('c:\\Shop\\a.js'), write('C:\\Other\\a.js')], { cwd: 'C:\\shop' })),
    ['C:/Other/a.js'],
  );
});
