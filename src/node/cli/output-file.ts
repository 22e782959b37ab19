import {
  accessSync,
  chmodSync,
  constants,
  createWriteStream,
  existsSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TraceError } from '../../model/error.ts';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function targetOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

/** Where a process writes what is to replace the file. */
export function draftOf(path: string, pid: number): string {
  const target = targetOf(path);
  return join(dirname(target), `.${basename(target).slice(0, 50)}.${pid}.tmp`);
}

/** Writes beside the file and renames, so that it holds either all of the old content or all of the new. */
async function replaceFile(path: string, existing: Stats | undefined, chunks: Iterable<string>): Promise<void> {
  const target = targetOf(path);
  // Renaming would go round the file's own permissions.
  if (existing !== undefined) accessSync(target, constants.W_OK);
  const draft = draftOf(path, process.pid);
  const discard = (): void => rmSync(draft, { force: true });
  const abandon = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, abandon);
  try {
    // A process that was killed may have had the same id.
    discard();
    await pipeline(chunks, createWriteStream(draft, { flags: 'wx', mode: existing?.mode }));
    if (existing !== undefined) chmodSync(draft, existing.mode);
    renameSync(draft, target);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, abandon);
    discard();
  }
}

export async function writeFile(path: string, inputs: readonly Stats[], chunks: Iterable<string>): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe can be written to, but not replaced.
  if (existing !== undefined && !existing.isFile()) return pipeline(chunks, createWriteStream(path));
  if (inputs.some(({ dev, ino }) => dev === existing?.dev && ino === existing.ino))
    throw new TraceError(`${path} is the input. Choose another file for the output.`);
  return replaceFile(path, existing, chunks);
}
