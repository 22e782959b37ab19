import {
  accessSync,
  chmodSync,
  constants,
  createWriteStream,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { TraceError } from '../../model/error.ts';
import { isSystemError, reasonOf } from './messages.ts';

const BATCH_LENGTH = 1 << 16;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Ends each piece with a line break, and gathers small pieces into fewer writes. */
function* batches(pieces: Iterable<string>): Generator<string> {
  let batch = '';
  for (const piece of pieces) {
    batch += `${piece}\n`;
    if (batch.length < BATCH_LENGTH) continue;
    yield batch;
    batch = '';
  }
  if (batch !== '') yield batch;
}

/** Writes beside the file and renames, so that it holds either all of the old content or all of the new. */
async function replaceFile(path: string, existing: Stats | undefined, chunks: Iterable<string>): Promise<void> {
  const target = existing === undefined ? path : realpathSync(path);
  // Renaming would go round the file's own permissions.
  if (existing !== undefined) accessSync(target, constants.W_OK);
  const draft = join(dirname(target), `.${basename(target).slice(0, 50)}.${process.pid}-${Date.now()}.tmp`);
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, abandon);
  try {
    await pipeline(chunks, createWriteStream(draft, { flags: 'wx', mode: existing?.mode }));
    if (existing !== undefined) chmodSync(draft, existing.mode);
    renameSync(draft, target);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, abandon);
    rmSync(draft, { force: true });
  }
}

async function writeFile(path: string, inputs: readonly Stats[], chunks: Iterable<string>): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe can be written to, but not replaced.
  if (existing !== undefined && !existing.isFile()) return pipeline(chunks, createWriteStream(path));
  if (inputs.some(({ dev, ino }) => dev === existing?.dev && ino === existing.ino))
    throw new TraceError(`${path} is the input. Choose another file for the output.`);
  return replaceFile(path, existing, chunks);
}

/**
 * Writes to a file or, given none or `-`, to standard output. A file gets all of the output or stays as it was. A reader
 * that has gone away is no error.
 */
export async function writeOutput(
  pieces: Iterable<string>,
  file?: string,
  inputs: readonly Stats[] = [],
): Promise<void> {
  const path = file === '-' || file === '/dev/stdout' ? undefined : file;
  try {
    if (path === undefined) await pipeline(batches(pieces), process.stdout);
    else await writeFile(path, inputs, batches(pieces));
  } catch (cause) {
    if (!isSystemError(cause)) throw cause;
    if (cause.code !== 'EPIPE')
      throw new TraceError(`Cannot write ${path ?? 'standard output'}: ${reasonOf(cause)}.`, { cause });
  }
}
