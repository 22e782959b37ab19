import { createReadStream, fstatSync, type Stats } from 'node:fs';
import { isatty } from 'node:tty';
import { TraceError } from '../../model/error.ts';
import type { Trace } from '../../model/trace.ts';
import { readTraceFiles } from '../../read-files.ts';
import { readTraceStream, type ReadOptions } from '../../read-trace.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import { checkInputSize } from '../../read/limits.ts';
import type { Redactor } from '../../redact/redactor.ts';
import { FileFinder, type FoundFile } from './find-files.ts';
import { loadFormats } from './format-modules.ts';
import { isSystemError, reasonOf, safeMessage, tell } from './messages.ts';

const STDIN = 0;
const STDIN_PATH = '-';
const CHUNK_SIZE = 1 << 20;
const LISTED_DIAGNOSTICS = 20;

export interface InputOptions {
  provider?: string;
  formatModule?: string[];
  redact: boolean | Redactor;
}

export interface Input {
  trace: Trace;
  /** What was read, so that it is never written over. */
  files: Stats[];
}

function nameOf(path: string): string {
  return path === STDIN_PATH ? 'standard input' : path;
}

function explained(cause: unknown, path: string): unknown {
  if (isSystemError(cause)) return new TraceError(`Cannot read ${nameOf(path)}: ${reasonOf(cause)}.`, { cause });
  return isTraceError(cause) ? new TraceError(`${nameOf(path)}: ${cause.message}`, { cause }) : cause;
}

function findFiles(paths: readonly string[]): FoundFile[] {
  const finder = new FileFinder();
  for (const path of new Set(paths)) {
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

/** The file is opened only when it is first read, by which time the format's name has been checked. */
async function* chunksOf({ path, info, error }: FoundFile): AsyncGenerator<Uint8Array> {
  if (info === undefined) throw error;
  checkInputSize(info.size);
  const highWaterMark = Math.min(CHUNK_SIZE, info.size || CHUNK_SIZE);
  yield* path === STDIN_PATH ? process.stdin : createReadStream(path, { highWaterMark });
}

async function* chunksOfOneAmongMany(file: FoundFile): AsyncGenerator<Uint8Array> {
  try {
    yield* chunksOf(file);
  } catch (cause) {
    throw isSystemError(cause) ? new TraceError(`It cannot be read: ${reasonOf(cause)}.`, { cause }) : cause;
  }
}

function read(files: FoundFile[], only: FoundFile | undefined, options: ReadOptions): Promise<Trace> {
  if (only !== undefined)
    return readTraceStream(chunksOf(only), options).catch((cause: unknown) => {
      throw explained(cause, only.path);
    });
  return readTraceFiles(
    files.map((file) => ({ name: nameOf(file.path), content: chunksOfOneAmongMany(file) })),
    options,
  );
}

function reportDiagnostics({ diagnostics }: Trace, prefix: string, redact: boolean | Redactor): void {
  for (const { message } of diagnostics.slice(0, LISTED_DIAGNOSTICS)) tell(prefix + message, redact);
  const rest = diagnostics.length - LISTED_DIAGNOSTICS;
  if (rest > 0) tell(`${prefix}and ${rest} more, which -f json lists.`, redact);
}

/** Reads files and folders or, given none or `-`, standard input. What could not be read goes to standard error. */
export async function loadInput(paths: readonly string[], options: InputOptions): Promise<Input> {
  if (paths.length === 0 && isatty(STDIN))
    throw new TraceError('Name a log file, or pipe one in. "traceglass --help" shows the options.');
  const formats = await loadFormats(options.formatModule);
  const files = findFiles(paths.length === 0 ? [STDIN_PATH] : paths);
  const only = files.length === 1 ? files[0] : undefined;
  const trace = await read(files, only, { format: options.provider, formats }).catch((cause: unknown) => {
    // An error may quote the input, and whoever prints it does not know the user's patterns.
    throw isTraceError(cause) ? new TraceError(safeMessage(cause.message, options.redact), { cause }) : cause;
  });
  reportDiagnostics(trace, only === undefined ? '' : `${nameOf(only.path)}: `, options.redact);
  return { trace, files: files.flatMap(({ info }) => info ?? []) };
}
