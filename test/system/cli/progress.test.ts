import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it, type TestContext } from 'node:test';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { until } from '../record/support.ts';
import { placeFor, says, SUITE } from './place.ts';

const FILES = { log: `${says('hello').repeat(40_000)}broken\n` };
/** Reads a named pipe, and so waits, however fast the machine is, until progress is due. */
const SLOWLY = 'mkfifo pipe; (exec > pipe; sleep 0.4; cat log) & traceglass';
const DIAGNOSTIC = 'traceglass: pipe: Line 40001 is cut off or is not valid JSON, and was skipped.';

function inTerminal(test: TestContext, script: string) {
  const { cwd, env, argsOf } = placeFor(test, FILES);
  const whole = `trap : INT; ${script}; echo "status $?."; exec sleep 600`;
  const terminal = pty.spawn('bash', argsOf(whole), { cols: 100, rows: 30, cwd, env });
  test.after(() => terminal.kill('SIGKILL'));
  let sent = '';
  terminal.onData((text) => (sent += text));
  const shows = (pattern: RegExp) => until(String(pattern), () => pattern.exec(sent));
  /** What is left on the screen in the end. */
  async function rows() {
    await shows(/status \d+\./);
    const screen = new xterm.Terminal({ cols: 100, rows: 30, allowProposedApi: true });
    await new Promise<void>((resolve) => screen.write(sent, resolve));
    const lines = Array.from({ length: 30 }, (_, row) => screen.buffer.active.getLine(row)?.translateToString(true));
    return lines.filter(Boolean);
  }
  return { cwd, terminal, shows, rows, sent: () => sent };
}

describe('progress', SUITE, () => {
  it('shows on a terminal, and leaves no trace among the messages and the output', async (test) => {
    const { rows, sent } = inTerminal(test, `${SLOWLY} stats pipe`);
    const [first, second, ...rest] = await rows();
    assert.deepEqual([first, second, rest.at(-1)], [DIAGNOSTIC, 'Format       openai-chat', 'status 0.']);
    assert.match(sent(), /Receiving: [\d.]+ MB.*Working on 1\.4 MB/s);
  });

  it('stays out of output that goes to a file', async (test) => {
    const { cwd, rows, sent } = inTerminal(test, `${SLOWLY} pipe -f text > out`);
    assert.deepEqual(await rows(), [DIAGNOSTIC, 'status 0.']);
    assert.match(sent(), /Working on/);
    assert.ok(readFileSync(join(cwd, 'out'), 'utf8') === 'USER      │ hello\n'.repeat(40_000));
  });

  it('goes at Ctrl-C', async (test) => {
    const { terminal, shows, rows } = inTerminal(test, 'traceglass <(while sleep 0.2; do cat log; done)');
    await shows(/Receiving/);
    terminal.write('\x03');
    assert.deepEqual(await rows(), ['status 130.']);
  });

  it('is not written where standard error is no terminal', async (test) => {
    const { stderr } = await placeFor(test, FILES).run(`${SLOWLY} stats pipe`);
    assert.equal(stderr, `${DIAGNOSTIC}\n`);
  });
});
