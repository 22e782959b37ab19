// `traceglass trace`: runs a command with the module hook in every Node process that it starts.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { join, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { pathToFileURL } from 'node:url';
import { TraceError } from '../../model/error.ts';
import { reasonOf } from '../cli/messages.ts';
import { settings } from '../runtime/settings.ts';
import { builtFile, SETTINGS_VARIABLE } from './own-files.ts';
import type { Globs } from './selection.ts';

export interface TraceOptions extends Globs {
  dir?: string;
}

export interface TraceResult {
  /** As a shell gives it. */
  status: number;
  folder: string;
  /** The files that the command added to. */
  files: string[];
  bytes: number;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function sizesIn(folder: string): Map<string, number> {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  const files = names.filter((name) => name.endsWith('.jsonl')).map((name) => join(folder, name));
  return new Map(files.map((file) => [file, statSync(file).size]));
}

function run([program = '', ...args]: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(program, args, { env, stdio: 'inherit' });
  const forward = (signal: NodeJS.Signals): void => {
    // A terminal sends Ctrl-C to the child too.
    if (signal !== 'SIGINT' || !isatty(0)) child.kill(signal);
  };
  for (const signal of SIGNALS) process.on(signal, forward);
  return new Promise<number>((done, fail) => {
    child.on('error', (cause) => fail(new TraceError(`Cannot run ${program}: ${reasonOf(cause)}.`, { cause })));
    child.on('exit', (code, signal) => done(code ?? 128 + constants.signals[signal ?? 'SIGKILL']));
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, forward);
  });
}

export async function traceProgram(command: string[], { dir, include, exclude }: TraceOptions): Promise<TraceResult> {
  const folder = dir === undefined ? settings.folder : resolve(dir);
  const before = sizesIn(folder);
  const status = await run(command, {
    ...process.env,
    LIBTRACE_DIR: folder,
    [SETTINGS_VARIABLE]: JSON.stringify({ root: realpathSync('.'), include, exclude }),
    NODE_OPTIONS:
      `${process.env.NODE_OPTIONS ?? ''} --import=${pathToFileURL(builtFile('instrument/register')).href}`.trim(),
  });
  const growth = [...sizesIn(folder)]
    .map(([file, size]) => ({ file, added: size - (before.get(file) ?? 0) }))
    .filter(({ added }) => added > 0);
  return {
    status,
    folder,
    files: growth.map(({ file }) => file),
    bytes: growth.reduce((sum, { added }) => sum + added, 0),
  };
}
