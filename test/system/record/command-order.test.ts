import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test, type TestContext } from 'node:test';
import { AgentLogs } from '../../../src/node/record/agents/agent-logs.ts';
import { CommandWatcher } from '../../../src/node/record/command-watcher.ts';
import { SessionLog } from '../../../src/node/record/session-log.ts';
import { TestWatcher } from '../../../src/node/record/test-watcher.ts';
import { temporary } from '../serving.ts';

/** The log's lines once `words` has been seen to start, with `meanwhile` standing in for the watcher of files. */
async function logged(context: TestContext, words: string[], meanwhile: (log, watcher) => Promise<void>) {
  const log = new SessionLog(temporary(context), undefined, assert.fail);
  const launch = ['make'];
  const watcher = new CommandWatcher(log, launch, new TestWatcher(log, '', launch), new AgentLogs(log, assert.fail));
  const looks = [
    [
      { pid: process.ppid, parent: undefined, words: launch },
      { pid: process.pid, parent: process.ppid, words },
    ],
  ];
  const look = async () => looks.shift() ?? void watcher.stop();
  // The watcher's own timers keep no process alive.
  const alive = setInterval(() => undefined, 1000);
  await watcher.watch({ pace: 0, look }, () => meanwhile(log, watcher)).finally(() => clearInterval(alive));
  log.file.close();
  const lines = readFileSync(log.file.path, 'utf8').split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line).type);
}

const edit = async (log) => void log.write('FileSnapshot', {});

test('a test command waits for the edits before it, and no other command does', async (context) => {
  assert.deepEqual(await logged(context, ['npm', 'test'], edit), ['FileSnapshot', 'CommandRun']);
  assert.deepEqual(await logged(context, ['npm', 'install'], edit), ['CommandRun']);
});

test("npm's passing title is no command", async (context) => {
  assert.deepEqual(await logged(context, ['npm'], edit), []);
});

test('a test command waits neither past its totals, nor past the end, nor for ever', async (context) => {
  for (const interrupt of [(watcher) => watcher.noteOutput('Tests: 3 passed\n'), (watcher) => watcher.stop()]) {
    const late = async (log, watcher) => (interrupt(watcher), edit(log));
    assert.deepEqual(await logged(context, ['npm', 'test'], late), ['CommandRun', 'FileSnapshot']);
  }
  assert.deepEqual(await logged(context, ['npm', 'test'], () => new Promise(() => undefined)), ['CommandRun']);
});
