import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const MAIN = 'dist/src/node/cli/main.js';

export function temporary(context) {
  const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Starts the built CLI on a free port. */
export async function serving(context, args: string[], env?: object) {
  const child = spawn(process.execPath, [MAIN, ...args, '--port', '0', ...(env ? [] : ['--no-open'])], {
    env: { ...process.env, ...env },
  });
  context.after(() => child.kill('SIGKILL'));
  const [stderr, closed] = [text(child.stderr), once(child, 'close')];
  const failed = closed.then(async () => Promise.reject(new Error(await stderr)));
  const url = new URL(String((await Promise.race([once(child.stdout, 'data'), failed]))[0]).split('\n')[0]!);
  const stop = async () => {
    child.kill('SIGINT');
    return { status: (await closed)[0], stderr: await stderr };
  };
  return { url, origin: url.origin, feed: `${url.origin}/trace${url.search}`, stop };
}
