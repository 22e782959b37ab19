import { fstatSync } from 'node:fs';
import { TraceError } from '../../model/error.ts';
import { isGzip } from '../../read/byte-decoder.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import { checkInputSize } from '../../read/limits.ts';
import { FileFinder, type FoundFile } from './find-files.ts';
import { bytesOfFile, bytesOfStdin, bytesOfStream, STDIN_PATH, type Bytes } from './input-bytes.ts';
import { isSystemError, reasonOf } from './messages.ts';
import { isTerminal, STDIN } from './standard-streams.ts';

/** The most that deflate can expand. */
const GZIP_RATIO = 1032;

export function nameOf(path: string): string {
  return path === STDIN_PATH ? 'standard input' : path;
}

export function explained(cause: unknown, path: string): unknown {
  if (isSystemError(cause)) return new TraceError(`Cannot read ${nameOf(path)}: ${reasonOf(cause)}.`, { cause });
  return isTraceError(cause) ? new TraceError(`${nameOf(path)}: ${cause.message}`, { cause }) : cause;
}

/** The files and folders that are named or, given none or `-`, standard input. */
export function findFiles(paths: readonly string[]): FoundFile[] {
  if (paths.length === 0 && isTerminal(STDIN))
    throw new TraceError('Name a log file, or pipe one in. "traceglass --help" shows the options.');
  const finder = new FileFinder();
  for (const path of new Set(paths.length === 0 ? [STDIN_PATH] : paths)) {
    try {
      if (path === STDIN_PATH) finder.files.push({ path, info: fstatSync(STDIN) });
      else finder.add(path);
    } catch (cause) {
      throw explained(cause, path);
    }
  }
  if (finder.files.length === 0) throw new TraceError(`There are no files in ${paths.join(', ')}.`);
  return finder.files;
}

export async function bytesOf({ path, info, error }: FoundFile): Promise<Bytes> {
  if (info === undefined) throw error;
  if (path !== STDIN_PATH) return info.isFile() ? bytesOfFile(path, info.size) : bytesOfStream(path);
  checkInputSize(info.size);
  return bytesOfStdin();
}

/** The most text that there can be in the bytes. */
export function boundOf({ size, start }: Bytes): number {
  return isGzip(start) ? GZIP_RATIO * size : size;
}
