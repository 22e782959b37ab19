import type { Stats } from 'node:fs';
import { TraceError } from '../../model/error.ts';
import type { Trace } from '../../model/trace.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import type { Redactor } from '../../redact/redactor.ts';
import { loadFormats } from './format-modules.ts';
import { findFiles, nameOf } from './input-files.ts';
import { safeMessage, tell } from './messages.ts';
import { readLogs, type ReadingOptions } from './read-logs.ts';

const LISTED_DIAGNOSTICS = 20;

export interface InputOptions extends Pick<ReadingOptions, 'withoutRecords'> {
  provider?: string;
  formatModule?: string[];
  redact: boolean | Redactor;
}

export interface Input {
  trace: Trace;
  /** What was read, so that it is never written over. */
  files: Stats[];
}

function reportDiagnostics({ diagnostics }: Trace, prefix: string, redact: boolean | Redactor): void {
  for (const { message } of diagnostics.slice(0, LISTED_DIAGNOSTICS)) tell(prefix + message, redact);
  const rest = diagnostics.length - LISTED_DIAGNOSTICS;
  if (rest > 0) tell(`${prefix}and ${rest} more, which -f json lists.`, redact);
}

/** Reads files and folders or, given none or `-`, standard input. What could not be read goes to standard error. */
export async function loadInput(paths: readonly string[], options: InputOptions): Promise<Input> {
  const { provider: format, withoutRecords, redact } = options;
  const formats = await loadFormats(options.formatModule);
  const files = findFiles(paths);
  const only = files.length === 1 ? files[0] : undefined;
  const trace = await readLogs(files, { formats, format, withoutRecords }).catch((cause: unknown) => {
    // An error may quote the input, and whoever prints it does not know the user's patterns.
    throw isTraceError(cause) ? new TraceError(safeMessage(cause.message, redact), { cause }) : cause;
  });
  reportDiagnostics(trace, only === undefined ? '' : `${nameOf(only.path)}: `, redact);
  return { trace, files: files.flatMap(({ info }) => info ?? []) };
}
