import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { showFolder, visit } from './in-browser.ts';
import type { Workspace } from './workspace.ts';

const SERVER = /\btraceglass (view|serve)\b/;
const SITE_BUILDS: Record<string, string> = {
  'npx vite build': 'dist',
  'npx vitepress build docs': 'docs/.vitepress/dist',
};
const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));

/** In a process group of its own, so that all of a pipeline can be stopped. */
function start({ t, folder, env }: Workspace, command: string): ChildProcess {
  const child = spawn('bash', ['-o', 'pipefail', '-c', `exec 2>&1; ${command}`], {
    cwd: folder,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  t.after(() => void (child.exitCode ?? child.signalCode ?? process.kill(-child.pid!, 'SIGKILL')));
  return child;
}

/** What a terminal would show. */
export async function runCommand(workspace: Workspace, command: string, expectedStatus = 0): Promise<string> {
  const child = start(workspace, command);
  const [output, [status]] = await Promise.all([text(child.stdout!), once(child, 'close')]);
  assert.equal(status, expectedStatus, `${command}\n${output}`);
  assert.doesNotMatch(output, /^Node\.js v\d/m, `${command} crashed:\n${output}`);
  return output;
}

function addressOf(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = '';
    server.stdout!.on('data', (chunk) => {
      const address = /^(http:\/\/127\.0\.0\.1:\S+)\n/m.exec((output += chunk));
      if (address) resolve(address[1]!);
    });
    server.on('close', () => reject(new Error(output)));
  });
}

/** The checkout's own scripts rebuild what is being tested, or are what is running, so they are only looked up. */
function checkScript(command: string): void {
  const [, name, path] = /^npm (?:run )?(\S+)(?: -- (\S+))?$/.exec(command) ?? [];
  assert.ok(name! in scripts, `${command} names no script.`);
  if (path) assert.ok([path, `bench/suites/${path}.ts`].some(existsSync), `${command} names no tests and no suite.`);
}

/** Runs each line. A server runs until its section ends, and must show a trace by the end of its block. */
export async function runShell(workspace: Workspace, script: string): Promise<string> {
  const addresses: string[] = [];
  let output = '';
  for (const line of script.split('\n')) {
    const [command = '', comment = ''] = line.split(/(?:^| +)# /);
    if (command === '') continue;
    if (command.startsWith('npm ')) checkScript(command);
    else if (SERVER.test(command)) {
      const port = command.includes('traceglass serve') ? workspace.receiverPort : 0;
      addresses.push(await addressOf(start(workspace, `${command} --port ${port}`)));
    } else {
      const status = Number(/exits with (\d+)/.exec(comment)?.[1] ?? 0);
      output += await runCommand(workspace, command, status);
      if (command in SITE_BUILDS) await showFolder(workspace, join(workspace.folder, SITE_BUILDS[command]!));
    }
  }
  for (const address of addresses) await visit(workspace, address);
  return output;
}
