import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { TestContext } from 'node:test';

const MAIN = resolve('dist/src/node/cli/main.js');
export const SUITE = { skip: process.platform === 'win32' && 'needs a POSIX shell', concurrency: 2, timeout: 180_000 };

export const says = (content: string) => `${JSON.stringify({ role: 'user', content })}\n`;

/** A folder in which bash has the built CLI as `traceglass`, on a heap of so many megabytes. */
export function placeFor(test: TestContext, files: Record<string, string | Uint8Array>, heap = 64) {
  const cwd = mkdtempSync(join(tmpdir(), 'traceglass-built-'));
  test.after(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const env = {
    PATH: process.env.PATH,
    TERM: 'xterm',
    XDG_CACHE_HOME: join(cwd, '.cache'),
    NODE_OPTIONS: `--max-old-space-size=${heap}`,
  };
  // The cap on processor time, unlike one on the clock, holds however busy the machine is.
  const argsOf = (script: string) => [
    '-c',
    `ulimit -c 0 -t 20; traceglass() { "${process.execPath}" "${MAIN}" "$@"; }; ${script}`,
  ];
  async function run(script: string) {
    const child = spawn('bash', argsOf(script), { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { status, stdout, stderr };
  }
  return { cwd, env, argsOf, run };
}
