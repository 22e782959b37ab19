import { AUDIT } from '../../formats/blackbox/placeholders.ts';
import { AgentLogs } from './agents/agent-logs.ts';
import { CommandWatcher } from './command-watcher.ts';
import type { Repository } from './files/repository.ts';
import type { Command, Exit } from './launch/child.ts';
import { OutputRecorder } from './output-recorder.ts';
import { processTreeOf } from './process-tree.ts';
import { ARTIFACTS, type Reports } from './reports.ts';
import type { SessionLog } from './session-log.ts';
import { TestWatcher } from './test-watcher.ts';

/** Everything that is watched while a command runs, from the first line of its log to the last. */
export class Session {
  readonly output: OutputRecorder;
  readonly #log: SessionLog;
  readonly #command: Command;
  readonly #repository: Repository | undefined;
  readonly #tests: TestWatcher;
  readonly #agents: AgentLogs;
  readonly #commands: CommandWatcher;
  readonly #start = performance.now();

  constructor(log: SessionLog, command: Command, repository: Repository | undefined, scope: string[] | undefined) {
    this.#log = log;
    this.#command = command;
    this.#repository = repository;
    const masked = log.mask(command);
    const { cwd, folder: outputDir } = log;
    log.write(
      'SessionStart',
      {
        command: masked,
        gitHead: repository?.head ?? null,
        redact: log.redactor !== undefined,
        recorder: 'traceglass',
      },
      { cwd, outputDir, repository: repository?.root, scope },
    );
    const launchId = log.write('CommandRun', { command: masked[0], args: masked.slice(1) }, { cwd });

    this.#tests = new TestWatcher(log, launchId, masked);
    this.output = new OutputRecorder(log, (text) => {
      this.#commands.noteOutput(text);
      this.#tests.read(text);
    });
    this.#agents = new AgentLogs(log, () => (this.#tests.hasAgent = true));
    this.#commands = new CommandWatcher(log, command, this.#tests, this.#agents);
    log.beforeEvent = (type): void => {
      this.output.flush();
      if (type !== 'TestRun') this.#tests.settle();
    };
    // A call or a command goes in ahead of the change that it made.
    repository?.record(log, () => {
      this.#agents.poll();
      this.#commands.noteUnlogged();
    });
  }

  started(pid: number): void {
    this.#agents.notice({ pid, parent: undefined, words: [...this.#command] }, undefined);
    const tree = processTreeOf(pid);
    if (tree !== undefined)
      this.#commands
        .watch(tree, () => this.#repository?.catchUp())
        .catch((error: unknown) => this.#log.error('ProcessError', error));
  }

  async end({ exitCode, signal }: Exit, reports: Reports): Promise<void> {
    const log = this.#log;
    const durationMs = Math.round(performance.now() - this.#start);
    this.#commands.stop();
    this.output.end();
    this.#tests.settle(exitCode);
    this.#agents.end();
    await this.#repository?.end();
    log.file.retry();
    const audit = log.audit();
    log.guard('FindingsError', () => reports.writeFindings());
    if (audit !== undefined) log.write('AgentMessage', { role: 'system', text: AUDIT + JSON.stringify(audit) });
    log.write('SessionEnd', { exitCode, signal, durationMs, artifacts: ARTIFACTS });
  }
}
