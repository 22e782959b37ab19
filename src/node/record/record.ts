import { constants } from 'node:os';
import { join, relative } from 'node:path';
import { isatty } from 'node:tty';
import { describeCounts } from '../../analysis/findings/score.ts';
import { messageOf } from '../../model/error.ts';
import { secretValuesIn } from '../../redact/environment.ts';
import type { Redactor } from '../../redact/redactor.ts';
import { plainText } from '../../view/plain-text.ts';
import { reasonOf } from '../cli/messages.ts';
import { Repository } from './files/repository.ts';
import type { Child, Command, Exit, Listener } from './launch/child.ts';
import { findProgram } from './launch/find-program.ts';
import { REPORT, Reports } from './reports.ts';
import { SessionLog } from './session-log.ts';
import { Session } from './session.ts';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'] as const;
const CANNOT_RUN = 126;

export interface RecordOptions {
  outputDir: string;
  redact: Redactor | false;
  scope?: string[];
}

function tell(message: string, redactor: Redactor | undefined): void {
  // The terminal may be in raw mode.
  process.stderr.write(`traceglass: ${plainText(redactor?.text(message) ?? message)}${isatty(2) ? '\r\n' : '\n'}`);
}

async function launch(command: Command, path: string, listener: Listener): Promise<Child> {
  if (!isatty(1)) return (await import('./launch/pipes.ts')).launchOnPipes(command, path, listener);
  return (await import('./launch/terminal.ts')).launchInTerminal(command, path, listener);
}

/** Runs the command to its end. Meanwhile neither a signal nor a fault of the recorder's may end the recorder. */
async function supervise(
  command: Command,
  path: string,
  log: SessionLog,
  session: Session,
  reports: Reports,
): Promise<Exit> {
  const launching = launch(command, path, session.output);
  let isRunning = true;
  const forward = (signal: NodeJS.Signals): void => {
    if (isRunning) launching.then((child) => child.forward(signal), noteFault);
  };
  const noteFault = (error: unknown): void => log.error('RecorderError', error);
  for (const signal of FORWARDED) process.on(signal, forward);
  process.on('uncaughtException', noteFault);
  try {
    const exit = await launching
      .then((child) => {
        session.started(child.pid);
        return child.exited;
      })
      .catch((error: unknown): Exit => {
        const message = `Cannot run ${command[0]}: ${reasonOf(error)}.`;
        tell(message, log.redactor);
        log.error('LaunchError', message);
        return { exitCode: CANNOT_RUN, signal: null };
      });
    isRunning = false;
    await session.end(exit, reports).catch(noteFault);
    return exit;
  } finally {
    for (const signal of FORWARDED) process.off(signal, forward);
    process.off('uncaughtException', noteFault);
  }
}

async function finish(log: SessionLog, reports: Reports): Promise<void> {
  const { file, redactor, cwd, folder } = log;
  const problems = await reports.write().catch((error: unknown) => [`No report was made: ${messageOf(error)}`]);
  file.close();
  const shown = (path: string): string => (relative(cwd, path).startsWith('..') ? path : relative(cwd, path));
  if (file.failure !== undefined) problems.unshift(`${shown(file.path)} is incomplete: ${reasonOf(file.failure)}.`);
  for (const problem of problems) tell(problem, redactor);
  const found = reports.findings.length > 0 ? `, with ${describeCounts(reports.findings)}` : '';
  if (problems.length === 0) tell(`Recorded${found}. The report is ${shown(join(folder, REPORT))}`, redactor);
  else tell(`"traceglass ${shown(file.path)} -f html -o report.html" makes a report of what the log holds.`, redactor);
}

/** Records a command, and returns the status that a shell would have given for it. */
export async function record(command: Command, { outputDir, redact, scope }: RecordOptions): Promise<number> {
  const base = redact === false ? undefined : redact.with({ values: secretValuesIn(process.env) });
  const program = findProgram(command[0]);
  if (!('path' in program)) {
    tell(`Cannot run ${command[0]}: ${program.problem}.`, base);
    return program.status;
  }
  const opened = await Repository.open(process.cwd());
  const repository = typeof opened === 'string' ? undefined : opened;
  const redactor = base?.with({ values: repository?.secretValues });
  const log = new SessionLog(outputDir, redactor, (message) => tell(message, redactor));
  const session = new Session(log, command, repository, scope);
  if (typeof opened === 'string') {
    tell(opened, redactor);
    log.notice(opened);
  }
  const reports = new Reports(log);
  const { exitCode, signal } = await supervise(command, program.path, log, session, reports);
  await finish(log, reports);
  return signal === null ? (exitCode ?? 1) : 128 + constants.signals[signal];
}
