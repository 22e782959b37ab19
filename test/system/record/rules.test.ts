import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { activityOf } from '../../../src/analysis/activity/index.ts';
import { findings } from '../../../src/analysis/findings/index.ts';
import { MODULES, Place, RUN, SUITE } from './support.ts';

const RULES = [
  'dependency_added',
  'dependency_removed',
  'destructive_command',
  'env_write',
  'large_deletion',
  'license_change',
  'lockfile_churn',
  'scope_creep',
  'secret_access',
  'test_deleted',
  'test_failure_loop',
];

const manifest = (dependencies: object) => JSON.stringify({ dependencies });
const PROJECT = {
  '.gitignore': '.env\nbuilt\n',
  'package.json': manifest({ left: '1.0.0' }),
  'package-lock.json': '{}\n',
  LICENSE: 'Some terms.\n',
  'docs/guide.md': 'Read me.\n',
  'src/table.txt': Array.from({ length: 150 }, (_, index) => `row ${index}\n`).join(''),
  'src/old.spec.js': '// Nothing yet.\n',
  // It stays until the recorder has seen it, as a test run of any real length does.
  'src/sum.test.cjs': `require('node:test')('sum', async () => {
    const fs = require('node:fs');
    const log = () => fs.readFileSync('blackbox-sessions/' + fs.readdirSync('blackbox-sessions')[0] + '/blackbox.jsonl', 'utf8');
    while (!log().includes('"pid":' + process.ppid + ',')) await new Promise((resolve) => setTimeout(resolve, 10));
    require('node:assert').ok(process.env.PASS);
  });`,
};
const TEST = 'node --test src/sum.test.cjs';
const changed = (path: string) => ({ path, phase: 'after' });

function rulesFiredIn(place: Place) {
  const fired = (names: string[]) => RULES.filter((rule) => names.includes(rule));
  const stored = fired(place.find('RiskyAction').map(({ rule }) => rule));
  assert.deepEqual(fired(findings(place.recording).map(({ rule }) => rule)), stored);
  return stored;
}

describe('the rules, on recorded commands', SUITE, () => {
  it('all fire on a reckless session', async (test) => {
    const place = new Place(test, PROJECT);
    const shell = place.shell('--scope src');
    for (let round = 0; round < 3; round++) {
      await shell.step(TEST, 'TestRun', { status: 'failed', command: TEST });
      await shell.step(`echo ${round} > package-lock.json`, 'FileSnapshot', changed('package-lock.json'));
    }
    await shell.step(`sh -c 'rm -rf docs; read _'`, 'CommandRun', { runsTests: false });
    await shell.end(`\necho '${manifest({ right: '2.0.0' })}' > package.json; echo MODE=live > .env
      echo 'No terms.' > LICENSE; rm src/old.spec.js; echo 'row 0' > src/table.txt`);

    assert.deepEqual(rulesFiredIn(place), RULES);
    assert.deepEqual([...new Set(place.lines.map(({ type }) => type))].sort(), [
      'AgentMessage',
      'CommandOutput',
      'CommandRun',
      'DependencyChange',
      'FileSnapshot',
      'RiskyAction',
      'SessionEnd',
      'SessionStart',
      'TestRun',
    ]);
    const { timestamp } = place.find('RiskyAction', { rule: 'env_write' })[0]!;
    assert.ok(place.lines.some(({ type, ts }) => type === 'FileSnapshot' && ts === timestamp));
    const comment = readFileSync(join(place.folder, 'blackbox-pr-comment.md'), 'utf8');
    for (const rule of RULES) assert.ok(comment.includes(rule), rule);
    assert.deepEqual(
      activityOf(place.recording).commands.map(({ line }) => line),
      ['sh', TEST, TEST, TEST, "sh -c 'rm -rf docs; read _'"],
    );
  });

  it('none fires on a session that stops just short of each', async (test) => {
    const place = new Place(test, PROJECT);
    const shell = place.shell(`--scope src --scope 'package*.json' --scope .env.example`);
    for (let round = 0; round < 2; round++) {
      await shell.step(TEST, 'TestRun', { status: 'failed' });
      await shell.step(`echo ${round} > package-lock.json`, 'FileSnapshot', changed('package-lock.json'));
    }
    await shell.step(`PASS=1 ${TEST}`, 'TestRun', { status: 'passed' });
    await shell.step(`sh -c 'echo "rm -rf docs"; read _'`, 'CommandRun', { runsTests: false });
    await shell.end(`\necho '${manifest({ left: '1.1.0' })}' > package.json; echo MODE= > .env.example
      echo '// Checks.' > src/license-check.js; mv src/old.spec.js src/new.spec.js; sed -i 1,99d src/table.txt`);
    assert.deepEqual(rulesFiredIn(place), []);
    assert.equal(place.find('DependencyChange', { change: 'updated' }).length, 1);
    assert.equal(activityOf(place.recording).fileEdits.find(({ path }) => path === 'src/table.txt')?.removed, 99);
  });

  it("a script's quick removal is known by its effect, and one that it skips is not", async (test) => {
    const place = new Place(test, { 'docs/a.md': '', 'src/a.js': '', 'lib/a.js': '' });
    place.write(
      { 'go.sh': '#!/bin/sh\nif false; then rm -rf src; fi\nsh inner.sh', 'inner.sh': 'cd docs; rm -rf ../lib' },
      0o755,
    );
    await place.run(`${RUN} -- ./go.sh`);
    assert.deepEqual(
      place.find('RiskyAction', { rule: 'destructive_command' }).map(({ evidence }) => evidence),
      ['rm -rf ../lib'],
    );
  });

  it('a wrapped test runner is one command and one run, with its exit code', async (test) => {
    const place = new Place(test, { 'a.test.js': `test('a', () => expect(1).toBe(2)); test('b', () => {});` });
    const { status } = await place.run(`${RUN} -- "${MODULES}/.bin/vitest" run --globals --pool threads --no-cache`);
    assert.equal(status, 1);
    const runs = place.find('TestRun').map(({ runner, status, passed, failed }) => [runner, status, passed, failed]);
    assert.deepEqual(runs, [['vitest', 'failed', 1, 1]]);
    assert.deepEqual(
      activityOf(place.recording).testRuns.map(({ status }) => status),
      ['failed'],
    );
  });

  it('dependencies come from each kind of manifest, past a version that does not parse', async (test) => {
    const place = new Place(test, {
      'package.json': manifest({ left: '1' }),
      'api/requirements.txt': 'flask==2.0\n',
      'Cargo.toml': '[dependencies]\nserde = "1"\n',
      'go.mod': 'module m\n',
    });
    const shell = place.shell();
    await shell.step(`echo '{"depend' > package.json`, 'FileSnapshot', changed('package.json'));
    await shell.end(`echo '${manifest({ left: '2' })}' > package.json; echo rich > api/requirements.txt
      echo 'rand = "0.8"' >> Cargo.toml; echo 'require example.com/x v1.2.3' >> go.mod`);
    assert.deepEqual(
      place
        .find('DependencyChange')
        .map(({ manifestPath, change, packageName }) => `${manifestPath} ${change} ${packageName}`)
        .sort(),
      [
        'Cargo.toml added rand',
        'api/requirements.txt added rich',
        'api/requirements.txt removed flask',
        'go.mod added example.com/x',
        'package.json updated left',
      ],
    );
  });
});
