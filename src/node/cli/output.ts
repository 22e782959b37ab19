import { fstatSync, statSync, type Stats } from 'node:fs';
import { TraceError } from '../../model/error.ts';
import { formatBytes } from '../../view/quantities.ts';
import { isSystemError, reasonOf } from './messages.ts';
import { progress } from './progress.ts';
import { MESSAGES, STDOUT, writeToStdout } from './standard-streams.ts';

const BATCH_LENGTH = 1 << 16;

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

/** Progress goes on only beside output to a file. Anything else may end up on the same screen, as through a pager. */
function* withProgress(chunks: Iterable<string>, path: string | undefined): Generator<string> {
  const destination = path === undefined ? fstatSync(STDOUT) : statSync(path, { throwIfNoEntry: false });
  const isFile = destination?.isFile() ?? true;
  let length = 0;
  for (const chunk of chunks) {
    length += chunk.length;
    if (!isFile) progress.clear();
    else if (chunk.length >= BATCH_LENGTH) progress.update(() => `Writing: ${formatBytes(length)}`);
    yield chunk;
  }
}

/** Undefined for standard output. A supervised child has the user's standard error under another number. */
function pathOf(file: string | undefined): string | undefined {
  if (file === '-' || file === '/dev/stdout') return undefined;
  return file === '/dev/stderr' || file === '/dev/fd/2' ? `/dev/fd/${MESSAGES}` : file;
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
  const path = pathOf(file);
  const chunks = withProgress(batches(pieces), path);
  try {
    if (path === undefined) await writeToStdout(chunks);
    else await (await import('./output-file.ts')).writeFile(path, inputs, chunks);
  } catch (cause) {
    if (!isSystemError(cause)) throw cause;
    if (cause.code !== 'EPIPE')
      throw new TraceError(`Cannot write ${path ?? 'standard output'}: ${reasonOf(cause)}.`, { cause });
  } finally {
    progress.clear();
  }
}
