import { spawnSync } from 'node:child_process';
import { relative } from 'node:path';
import { TraceError } from '../../model/error.ts';
import type { Redactor } from '../../redact/redactor.ts';
import { formatBytes, plural } from '../../view/quantities.ts';
import type { InstrumentOptions } from '../instrument/instrument-project.ts';
import { traceProgram, type TraceOptions } from '../instrument/trace-program.ts';
import type { ReplayOptions } from '../replay/write-replays.ts';
import { loadInput } from './input.ts';
import { isSystemError, reasonOf, safeMessage, tell } from './messages.ts';
import { writeOutput } from './output.ts';

export type InstrumentFlags = InstrumentOptions & { verbose?: boolean };
export type TraceFlags = TraceOptions & { output?: string; redact: false | Redactor };
export type ReplayFlags = ReplayOptions;

const FAILED_CHECK = 1;

function shown(path: string): string {
  const near = relative('.', path) || '.';
  return near.startsWith('..') ? path : near;
}

function explain(cause: unknown): never {
  throw isSystemError(cause)
    ? new TraceError(`Cannot use ${cause.path ?? 'a file'}: ${reasonOf(cause)}.`, { cause })
    : cause;
}

export async function instrument(flags: InstrumentFlags): Promise<void> {
  const { instrumentProject } = await import('../instrument/instrument-project.ts');
  const { outDir, functions, files, details, problems } = await instrumentProject(flags).catch(explain);
  for (const line of [...(flags.verbose ? details : []), ...problems]) tell(line, true);
  tell(`Instrumented ${plural(functions, 'function')} in ${plural(files, 'file')}, into ${shown(outDir)}.`, true);
  if (functions === 0) tell('No function is traced. --verbose shows which files were included.', true);
  if (problems.length > 0) throw new TraceError(`${plural(problems.length, 'file')} could not be compiled.`);
}

export async function trace(command: string[], flags: TraceFlags): Promise<void> {
  const { output, redact } = flags;
  const { status, folder, files, bytes } = await traceProgram(command, flags);
  process.exitCode = status;
  if (files.length === 0)
    return tell(
      'No call was recorded. Only the files in this folder are traced, and vitest needs traceglass/vite.',
      redact,
    );
  const where = /^[\w./-]+$/.test(shown(folder)) ? shown(folder) : JSON.stringify(shown(folder));
  tell(`Recorded ${formatBytes(bytes)} in ${where}.`, redact);
  if (output === undefined) {
    tell(`To see it:    traceglass view ${where}`, redact);
    tell(`For tests:    traceglass replay ${where} --outDir test/replays --test`, redact);
    return tell(`For a report: traceglass ${where} -f html -o report.html`, redact);
  }
  const { toHtml } = await import('../../report/html.ts');
  const input = await loadInput(files, { redact });
  await writeOutput([await toHtml(input.trace, { redact })], output, input.files);
  tell(`Wrote ${output}.`, redact);
}

export async function replay(path: string, flags: ReplayFlags): Promise<void> {
  const { redact, limit } = flags;
  const { writeReplays } = await import('../replay/write-replays.ts');
  const { outDir, written, testFile, skipped, beyondLimit, badLines, isTiedToMachine } = await writeReplays(
    path,
    flags,
  ).catch(explain);
  if (badLines > 0) tell(`Passed over ${plural(badLines, 'line')} that could not be read.`, redact);
  for (const [reason, count] of skipped) tell(`Skipped ${plural(count, 'call')} of ${reason}.`, redact);
  if (beyondLimit > 0) tell(`Skipped ${plural(beyondLimit, 'call')} beyond --limit ${limit}.`, redact);
  tell(`Wrote ${plural(written.length, 'replay')} to ${shown(outDir)}.`, redact);
  if (isTiedToMachine && written.length > 0)
    tell(
      'They import this installation by its path. To commit them, add traceglass to the project and write them again.',
      redact,
    );
  if (testFile === undefined) return writeOutput(written.map((file) => safeMessage(shown(file), false)));
  // Inside another test run, this variable would make the runner report to that one and run nothing.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const { status } = spawnSync(process.execPath, ['--test', '--test-reporter=spec', testFile], {
    env,
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = FAILED_CHECK;
}
