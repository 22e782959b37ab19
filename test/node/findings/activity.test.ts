import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import {
  activityOf,
  changedFiles,
  dependencyChangesBetween,
  testResultsIn,
} from '../../../src/analysis/activity/index.ts';
import { dependencyChangesIn } from '../../../src/analysis/activity/manifest-diffs.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { compare } from '../../../src/view/edits.ts';
import { check } from '../read/chunks.ts';
import { bash, CWD, edit, failing, recording, runOf, snapshot, write, type Step } from './sessions.ts';

const editsOf = (...steps: Step[]) =>
  activityOf(runOf(...steps)).fileEdits.map(
    ({ change, path, added, removed }) => `${change} ${path} +${added} -${removed}`,
  );

describe('commands', () => {
  it('are read from the shell tools of each agent', () => {
    const steps: Step[] = [
      ['exec_command', { cmd: 'make a' }],
      ['shell', { command: ['bash', '-lc', 'make a'] }],
      ['local_shell', { action: { command: ['make', 'a'] } }],
      ['run_shell_command', { command: 'make a' }],
      ['execute_bash', { command: 'make a' }],
      ['bash_command', { keystrokes: 'make a\n' }],
      ['str_replace_editor', { command: 'view', path: 'a' }],
    ];
    const programs = activityOf(runOf(...steps)).commands.flatMap(({ invocations }) =>
      invocations.map(({ text }) => text),
    );
    assert.deepEqual(programs, Array(6).fill('make a'));
  });
});

describe('file edits', () => {
  const patch =
    '*** Begin Patch\n*** Add File: a.js\n+1\n+2\n*** Update File: b.js\n*** Move to: c.js\n@@\n-1\n+2\n*** Delete File: d.js\n*** End Patch';
  const patched = [
    'added a.js +2 -0',
    'deleted b.js +0 -0',
    'added c.js +0 -0',
    'modified c.js +1 -1',
    'deleted d.js +0 -0',
  ];

  it('come from edit tools, with one spelling for a path', () => {
    assert.deepEqual(
      editsOf(
        write(`${CWD}/src/a.js`, '1\n2\n'),
        edit('./src/../src/a.js', '1\n2', '1\n3\n4'),
        failing(edit('b.js', 'a', 'b'), 'String not found'),
        ['replace', { file_path: '/etc/hosts', old_string: 'a', new_string: 'b' }, 'ok'],
        ['str_replace_editor', { command: 'create', path: 'c.py', file_text: 'a' }, 'File created'],
        ['str_replace_editor', { command: "str_replace_editor str_replace c.py --old_str 'a' --new_str 'b\nc'" }, 'ok'],
        ['apply_patch', { path: 'x, y' }, 'add x\ndelete y'],
      ),
      [
        'added src/a.js +2 -0',
        'modified src/a.js +2 -1',
        'modified /etc/hosts +1 -1',
        'added c.py +1 -0',
        'modified c.py +2 -1',
        'added x +0 -0',
        'deleted y +0 -0',
      ],
    );
  });

  it('come from a patch, given to a tool or through a shell', () => {
    assert.deepEqual(editsOf(['apply_patch', { input: patch }, 'ok']), patched);
    assert.deepEqual(editsOf(['shell', { command: ['apply_patch', patch] }, 'ok']), patched);
    assert.deepEqual(editsOf(bash(`apply_patch <<'E'\n${patch}\nE`)), patched);
    const unified = '--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-1\n+2\n--- a/b.js\n+++ /dev/null\n@@ -1 +0,0 @@\n-1';
    assert.deepEqual(editsOf(bash(`git apply <<'E'\n${unified}\nE`)), ['modified a.js +1 -1', 'deleted b.js +0 -1']);
  });

  it("go to SWE-agent's open file", () => {
    const steps: Step[] = [
      ['open', { command: 'open a.py 10' }, ''],
      ['edit', { command: 'edit 3:7\npass\nend_of_edit' }, 'ok'],
    ];
    assert.deepEqual(editsOf(...steps), ['modified a.py +1 -5']);
  });

  it('come from shell commands that ran, on this machine, on paths that are known', () => {
    assert.deepEqual(
      editsOf(
        bash("cd src && cat > a.js <<E\n1\n2\nE\nsed -i 's/1/2/' b.js 2>/dev/null; echo x | tee -a ../c.txt"),
        bash('rm d.js && rm e.js', 'rm: e.js: No such file', true),
        bash('rm f.js; ls', "The user doesn't want to proceed with this tool use.", true),
        bash('rm "$FILE"; cd $DIR; rm g.js; ssh host rm /etc/h; sed s/a/b/ i.js'),
      ),
      ['added src/a.js +2 -0', 'modified src/b.js +0 -0', 'modified c.txt +1 -0', 'deleted d.js +0 -0'],
    );
  });

  it('compare a whole new file with what was read of it', () => {
    const read: Step = [
      'Read',
      { file_path: 'a.js' },
      '     1→a\n     2→b\n     3→c\n\n<system-reminder>x</system-reminder>',
    ];
    const { fileEdits } = activityOf(
      runOf(read, write('a.js', 'a\nd\n', 'The file a.js has been updated.'), edit('a.js', 'd', 'e')),
    );
    assert.deepEqual(
      changedFiles(fileEdits).map(({ change, added, removed }) => [change, added, removed]),
      [['modified', 2, 3]],
    );
  });

  it('count once where a recording has both the command and the snapshot', () => {
    const log = recording([
      snapshot('a.js', '1\n', 'before'),
      ['CommandRun', { command: 'rm', args: ['a.js'], cwd: CWD }],
      snapshot('a.js', null),
    ]);
    assert.deepEqual(
      activityOf(readTrace(log).runs[0]!).fileEdits.map(({ path, removed }) => [path, removed]),
      [['a.js', 1]],
    );
  });

  it('have diffs that hold both texts', () => {
    const lines = fc.array(fc.constantFrom('a', 'b', 'c', ''));
    check(
      fc.property(lines, lines, (before, after) => {
        const diff = compare(before.map((line) => `${line}\n`).join(''), after.map((line) => `${line}\n`).join(''));
        const side = (hidden: string) => diff.filter(({ type }) => type !== hidden).map(({ text }) => text);
        assert.deepEqual([side('added'), side('removed')], [before, after]);
      }),
    );
  });
});

describe('test results', () => {
  const OUTPUTS = {
    'node:test': 'ℹ tests 4\nℹ suites 0\nℹ pass 2\nℹ fail 1\nℹ cancelled 0\nℹ skipped 1\nℹ todo 0',
    vitest:
      ' Test Files 0 passed (1)\n      Tests 1 passed (4)\n\n Test Files  1 failed (1)\n      Tests  \x1b[31m1 failed\x1b[39m | 2 passed | 1 skipped (4)',
    jest: 'Test Suites: 1 passed, 1 of 2 total\nTests:       2 passed, 2 total\n\nTest Suites: 1 failed, 1 passed, 2 total\nTests:       1 failed, 1 skipped, 2 passed, 4 total',
    pytest: '====== 1 failed, 2 passed, 1 skipped, 3 warnings in 61.20s (0:01:01) ======',
    cargo:
      'test result: ok. 2 passed; 0 failed; 1 ignored; 0 measured\n\ntest result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured',
    mocha: '  2 passing (8ms)\n  1 pending\n  1 failing',
    unittest: 'Ran 4 tests in 0.001s\n\nFAILED (errors=1, skipped=1)',
  };

  it('are recognised for each runner, in colour and with CRLF, and once despite redrawing', () => {
    for (const [runner, output] of Object.entries(OUTPUTS)) {
      const results = testResultsIn(`start\n${output}\nend`.replaceAll('\n', '\r\n')).map(
        ({ summary, ...rest }) => rest,
      );
      assert.deepEqual(results, [{ runner, status: 'failed', passed: 2, failed: 1, skipped: 1 }]);
    }
  });

  it("join Go's packages until one comes again", () => {
    const output = 'ok  \tshop/a\t0.2s\nFAIL\tshop/b [build failed]\nok  \tshop/a\t(cached)\nok  \tshop/b\t0.1s\n';
    assert.deepEqual(
      testResultsIn(output).map(({ status, passed }) => [status, passed]),
      [
        ['failed', 1],
        ['passed', 2],
      ],
    );
  });

  it('go by the totals, then by the status of a runner, and never by a file that was shown', () => {
    const run = runOf(
      bash('npm test | tail', OUTPUTS.mocha),
      bash('cat ci.log', OUTPUTS.mocha),
      bash('python3 -m pytest', 'Killed', true),
      bash('npm test | head'),
      bash('make', '2 passed the gate'),
      bash('pnpm run test:unit'),
    );
    assert.deepEqual(
      activityOf(run).testRuns.map(({ command, status }) => `${status} ${command}`),
      ['failed npm test | tail', 'failed python3 -m pytest', 'passed pnpm run test:unit'],
    );
  });
});

describe('dependency changes', () => {
  const MANIFESTS: Record<string, (name: string, version: string) => string> = {
    'package.json': (name, version) =>
      JSON.stringify(
        {
          version,
          scripts: { [name]: 'x' },
          engines: { node: version },
          dependencies: { keep: version, [name]: '^1.0.0' },
        },
        null,
        2,
      ),
    'requirements-dev.txt': (name, version) =>
      `# ${name}\n-r base.txt\nKeep==${version}\n${name}[extra]>=1 ; python_version > "3"\n`,
    'pyproject.toml': (name, version) =>
      `[project]\nversion = "${version}"\nkeywords = ["k${name}"]\ndependencies = [\n  "keep==${version}",\n  "${name}",\n]\n`,
    Pipfile: (name, version) => `[packages]\nkeep = "==${version}"\n${name} = "*"\n`,
    'app/Cargo.toml': (name, version) =>
      `[package]\nname = "${name}"\nversion = "${version}"\n[dependencies]\nkeep = { version = "${version}" }\n${name} = "1"\n`,
    'go.mod': (name, version) =>
      `module a.io/shop\ngo 1.22\nrequire a.io/keep v${version}\nrequire (\n\ta.io/${name} v1.0.0\n\tb.io/x${name} v1.0.0 // indirect\n)\n`,
  };
  const told = (changes) => changes.map(({ change, packageName }) => `${change} ${packageName.replace('a.io/', '')}`);

  it('are the same from two versions of a manifest as from their diff', () => {
    for (const [path, manifest] of Object.entries(MANIFESTS)) {
      const [before, after] = [manifest('old', '1.0.0'), manifest('new', '2.0.0')];
      const expected = ['updated keep', 'removed old', 'added new'];
      assert.deepEqual(told(dependencyChangesBetween(path, before, after)), expected, path);
      assert.deepEqual(told(dependencyChangesIn(path, compare(before, after))), expected, path);
    }
  });

  it('are unknown for a manifest that does not parse, and for other files', () => {
    assert.equal(dependencyChangesBetween('package.json', '{}', '{"dep'), undefined);
    assert.equal(dependencyChangesBetween('node_modules/a/package.json', null, '{}'), undefined);
    check(
      fc.property(fc.constantFrom(...Object.keys(MANIFESTS)), fc.string(), (path, text) =>
        assert.equal(dependencyChangesBetween(path, text, text)?.length ?? 0, 0),
      ),
    );
  });

  it('come from a few edited lines and from package managers, once each', () => {
    const run = runOf(
      edit('package.json', '"version": "1.0.0",', '"version": "1.1.0",\n"description": "2.0 is near",'),
      edit('package.json', '"zod": "^3.0.0"', '"zod": "^3.0.0",\n"dayjs": "^1.11.0"'),
      bash('npm install dayjs @types/node@20 -D && npm install && npm i -g tsx && pnpm --filter web remove moment'),
      bash(
        'python -m pip install -r requirements.txt -e . "Flask_Cors>=4"; cargo add serde --features derive; go get a.io/b@v1',
      ),
      bash('npm install no-such', 'npm error 404', true),
    );
    assert.deepEqual(told(activityOf(run).dependencyChanges), [
      'added dayjs',
      'added @types/node',
      'removed moment',
      'added flask-cors',
      'added serde',
      'added b',
    ]);
  });
});
