import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { CLI, Place, RUN, SUITE, until } from './support.ts';

describe('a command with no terminal', SUITE, () => {
  it('keeps its bytes, streams, input and status, and says that there is no repository', async (test) => {
    const place = new Place(test);
    const inner = `test -t 1 || cat; printf "\\377\\n"; echo warned > /dev/stderr; exit 7`;
    const { status, stdout, stderr } = await place.run(`${RUN} sh -c '${inner}'`, 'piped\n');
    assert.deepEqual([status, stdout], [7, 'piped\n\xff\n']);
    assert.match(stderr, /^traceglass: .*not in a git repository\.\nwarned\ntraceglass: .*blackbox-report\.html\n$/);
    assert.match(stderr, /Recorded, with 1 finding: 1 high\./);
    assert.deepEqual(
      place.find('CommandOutput', { stream: 'stderr' }).map(({ text }) => text),
      ['warned\n'],
    );
    assert.equal(place.find('SessionStart', { gitHead: null }).length, 1);
    assert.match(JSON.stringify(place.recording.events), /not in a git repository/);
    assert.deepEqual(readdirSync(place.folder).sort(), [
      '.gitignore',
      'blackbox-pr-comment.md',
      'blackbox-report.html',
      'blackbox.jsonl',
    ]);
    assert.deepEqual(readdirSync(place.env.TMPDIR!), []);
  });

  it('is refused as a shell would, or when nothing could be recorded', async (test) => {
    const place = new Place(test);
    place.write({ plain: '' });
    const refusals = [
      ['-- no-such-program', 127, /Cannot run no-such-program: command not found/],
      ['-- ./plain', 126, /not an executable file/],
      ['--output-dir plain/logs -- touch ran', 2, /Cannot record in plain\/logs: not a directory.*not started/],
    ] as const;
    for (const [args, expected, message] of refusals) {
      const { status, stderr } = await place.run(`${RUN} ${args}`);
      assert.equal(status, expected);
      assert.match(stderr, message);
    }
    assert.deepEqual(readdirSync(place.cwd), ['plain']);
  });

  it('is passed a signal, and gives 128 plus its number', async (test) => {
    const place = new Place(test, {});
    const shell = place.shell();
    await shell.step('echo ready', 'CommandOutput');
    shell.child.kill('SIGTERM');
    assert.equal((await shell.ended).status, 143);
    assert.equal(place.find('SessionEnd', { signal: 'SIGTERM' }).length, 1);
    assert.equal(place.recording.status, 'error');
  });

  it('ends when its reader does, and does not wait for what it leaves running', async (test) => {
    const place = new Place(test, {});
    const left = '(until [ -e go ]; do sleep 0.05; done; echo late; touch lived) & yes >&2';
    const { stdout } = await place.run(`{ ${RUN} -- sh -c '${left}' 2>&1 >&3 | head -n 1; touch go; } 3>&1`);
    assert.equal(stdout, 'y\nlate\n');
    await until('the process that was left', () => existsSync(join(place.cwd, 'lived')));
  });
});

describe('a recording', SUITE, () => {
  it('outlives kill -9, and still makes a report', async (test) => {
    const place = new Place(test, { 'a.txt': 'one\n' });
    const shell = place.shell();
    await shell.step('echo two >> a.txt', 'FileSnapshot', { phase: 'after' });
    await shell.step('printf "Proceed? "', 'CommandOutput');
    shell.child.kill('SIGKILL');
    await shell.end();
    assert.equal(place.output, 'Proceed? ');
    assert.equal(place.recording.status, 'incomplete');
    const { status, stdout } = await place.run(`node "${CLI}" "${place.logPath}" -f html`);
    assert.equal(status, 0);
    assert.match(stdout, /<trace-viewer/);
  });

  // A limit on the size of files refuses writes as a full disk does, and root is not exempt.
  it('lets the command finish on a full disk, and keeps whole lines', async (test) => {
    const place = new Place(test, {});
    const { status, stdout, stderr } = await place.run(`ulimit -f 16; ${RUN} -- sh -c 'seq 20000; exit 4'`);
    assert.deepEqual([status, stdout.endsWith('\n20000\n')], [4, true]);
    assert.match(stderr, /Cannot write .*blackbox\.jsonl: file too large\. The command carries on/);
    assert.match(stderr, /blackbox\.jsonl is incomplete/);
    assert.ok(readFileSync(place.logPath, 'utf8').endsWith('}\n'));
    assert.equal(place.recording.status, 'incomplete');
  });

  it('catches up when there is room again, and comes back when it is deleted', async (test) => {
    const place = new Place(test, {});
    const { child, seen, ended } = place.start(
      `ulimit -S -f 16; exec ${RUN} -- sh -c 'seq 20000; read _; git clean -qfdx'`,
    );
    await until('the warning', () => seen.stderr.includes('Cannot write'));
    execFileSync('prlimit', ['--pid', String(child.pid), '--fsize=unlimited:']);
    child.stdin.end('\n');
    const { status, stdout, stderr } = await ended;
    assert.deepEqual([status, stderr.includes('incomplete')], [0, false]);
    assert.ok(place.output === stdout);
    assert.equal(place.recording.status, 'success');
  });

  it('holds all of a long output, of which the report takes the ends and the secrets', async (test) => {
    const place = new Place(test, {});
    place.env.KEY = `ghp_${'aB3d'.repeat(9)}`;
    const half = 'yes "a line of the build, of some length" | head -c 9000000';
    await place.run(`${RUN} -- sh -c '${half}; echo " $KEY"; ${half}' > /dev/null`);
    assert.ok(statSync(place.logPath).size > 18_000_000);
    const comment = readFileSync(join(place.folder, 'blackbox-pr-comment.md'), 'utf8');
    assert.match(comment, /leaves out 1[789] MB of output/);
    assert.match(comment, /secret_access/);
  });
});
