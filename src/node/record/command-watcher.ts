import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentLogs } from './agents/agent-logs.ts';
import { folderOf } from './proc.ts';
import type { Process, ProcessTree } from './process-tree.ts';
import { asTyped, isShell, runsTests, scriptOf, withoutInterpreter } from './programs.ts';
import { ScriptRemovals } from './script-removals.ts';
import type { SessionLog } from './session-log.ts';
import type { TestWatcher } from './test-watcher.ts';

const MAX_COMMANDS = 10_000;
/** Looking takes at most this share of the time, unless that would leave gaps longer than `SLOWEST_PACE`. */
const DUTY = 1 / 80;
const SLOWEST_PACE = 200;

/** What a process hands down to those below it. */
interface Seen {
  line: string;
  /** The latest `sh -c` script, whose commands are in the log already. */
  script?: string;
  /** A test runner's workers are not commands. */
  isInTest: boolean;
  /** The process of the agent that this one is, or is below. */
  agent?: number;
}

/** Records the programs that the command starts, by looking at the process tree, which changes nothing for them. */
export class CommandWatcher {
  readonly #log: SessionLog;
  readonly #tests: TestWatcher;
  readonly #agents: AgentLogs;
  readonly #removals = new ScriptRemovals();
  #seen = new Map<number, Seen>();
  #count = 0;
  #isStopped = false;

  constructor(log: SessionLog, launch: readonly string[], tests: TestWatcher, agents: AgentLogs) {
    this.#log = log;
    this.#tests = tests;
    this.#agents = agents;
    log.guard('ProcessError', () => this.#removals.expect(launch, log.cwd));
  }

  async watch(tree: ProcessTree): Promise<void> {
    for (;;) {
      const start = performance.now();
      const processes = await tree.look();
      if (this.#isStopped) return;
      if (processes !== undefined) {
        this.#read(processes);
        this.noteRemovals();
      }
      const pause = Math.min(SLOWEST_PACE, (performance.now() - start) / DUTY);
      await sleep(Math.max(tree.pace, pause), undefined, { ref: false });
    }
  }

  stop(): void {
    this.#isStopped = true;
    this.noteRemovals();
  }

  noteRemovals(): void {
    for (const { words, cwd, script } of this.#removals.takeDone()) {
      const [command, ...args] = this.#log.mask(words);
      this.#log.write('CommandRun', { command, args, runsTests: false }, { cwd, inferredFrom: script });
    }
  }

  #read(processes: Process[]): void {
    const earlier = this.#seen;
    this.#seen = new Map();
    for (const each of processes) {
      const above = this.#seen.get(each.parent ?? 0);
      const line = each.words.join(' ');
      let seen = earlier.get(each.pid);
      // Until it runs a program of its own, a new process looks like its parent.
      const isFresh = seen === undefined || seen.line === '' || seen.line === above?.line;
      // A version manager's shim turns into the test runner. Any other change is likely to be a new title.
      if (seen === undefined || (seen.line !== line && (isFresh || (!seen.isInTest && runsTests(each.words)))))
        seen = this.#meet(each, line, above);
      seen.line = line;
      if (this.#agents.notice(each, seen.agent)) seen.agent = each.pid;
      this.#seen.set(each.pid, seen);
    }
  }

  #meet({ pid, parent, words }: Process, line: string, above: Seen | undefined): Seen {
    const seen = { isInTest: false, ...above, line, script: scriptOf(words) ?? above?.script };
    if (parent === undefined || line === '' || line === above?.line || seen.isInTest) return seen;
    // The agent's own log tells what it ran, and how that ended.
    if (seen.agent !== undefined && this.#agents.hasLogOf(seen.agent)) return seen;
    seen.isInTest = runsTests(words);
    if (!seen.isInTest && above?.script?.includes(asTyped(words).join(' '))) return seen;
    if (++this.#count === MAX_COMMANDS + 1)
      this.#log.notice(`The command has started more than ${MAX_COMMANDS} programs. Later ones are not listed.`);
    if (this.#count > MAX_COMMANDS) return seen;
    const [command, ...args] = this.#log.mask(withoutInterpreter(words));
    const cwd = folderOf(pid) ?? this.#log.cwd;
    this.#removals.forget(words, cwd);
    if (isShell(words[0])) this.#removals.expect(words, cwd);
    const id = this.#log.write('CommandRun', { command: command || '?', args, pid, runsTests: seen.isInTest }, { cwd });
    if (seen.isInTest) this.#tests.started(id, [command ?? '', ...args], pid);
    return seen;
  }
}
