import { setTimeout as sleep } from 'node:timers/promises';
import { TEST_RESULT_HINT } from '../../analysis/activity/test-results.ts';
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
/** How many milliseconds a test command waits for the edits that it tests to be recorded. */
const EDITS_TIME = 250;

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

/** A command as it was seen, ready to be written. */
interface Sighting {
  pid: number;
  words: string[];
  cwd: string;
  isTest: boolean;
}

/** Records the programs that the command starts, by looking at the process tree, which changes nothing for them. */
export class CommandWatcher {
  readonly #log: SessionLog;
  readonly #tests: TestWatcher;
  readonly #agents: AgentLogs;
  readonly #removals = new ScriptRemovals();
  #seen = new Map<number, Seen>();
  /** What agents ran before their logs were found. If one is found, that was the agent starting up. */
  readonly #held: [agent: number, sighting: Sighting][] = [];
  /** The latest look, until it has been read. */
  #unread: Process[] | undefined;
  #count = 0;
  #isStopped = false;

  constructor(log: SessionLog, launch: readonly string[], tests: TestWatcher, agents: AgentLogs) {
    this.#log = log;
    this.#tests = tests;
    this.#agents = agents;
    log.guard('ProcessError', () => this.#removals.expect(launch, log.cwd));
  }

  /** `recordEdits` resolves once the changes to files so far are in the log. */
  async watch(tree: ProcessTree, recordEdits: () => Promise<void> | undefined): Promise<void> {
    for (;;) {
      const start = performance.now();
      const processes = await tree.look();
      if (this.#isStopped) return;
      this.#unread = processes;
      const startsTests = this.#startsTests(processes ?? []);
      if (!startsTests) this.#catchUp();
      const pause = Math.min(SLOWEST_PACE, (performance.now() - start) / DUTY);
      // A change is found later than a process, and the log would have the tests run before the edit that they test.
      if (startsTests) await Promise.race([recordEdits(), sleep(EDITS_TIME, undefined, { ref: false })]);
      this.#catchUp();
      await sleep(Math.max(tree.pace, pause), undefined, { ref: false });
    }
  }

  stop(): void {
    this.#isStopped = true;
    this.#catchUp();
    this.noteUnlogged();
  }

  /** A test command can wait no longer once it prints its totals. */
  noteOutput(text: string): void {
    if (this.#unread !== undefined && TEST_RESULT_HINT.test(text)) this.#catchUp();
  }

  /** Writes the commands that only their effects call for: those of an agent that keeps no log, and quick removals. */
  noteUnlogged(): void {
    this.#release();
    this.#noteRemovals();
  }

  #release(): void {
    const held = this.#held.splice(0);
    const logged = new Set([...new Set(held.map(([agent]) => agent))].filter((agent) => this.#agents.hasLogOf(agent)));
    for (const [agent, sighting] of held) if (!logged.has(agent)) this.#write(sighting);
  }

  #noteRemovals(): void {
    for (const { words, cwd, script } of this.#removals.takeDone()) {
      const [command, ...args] = this.#log.mask(words);
      this.#log.write('CommandRun', { command, args, runsTests: false }, { cwd, inferredFrom: script });
    }
  }

  #startsTests(processes: Process[]): boolean {
    const isInTest = (pid = 0): boolean => this.#seen.get(pid)?.isInTest === true;
    return processes.some(
      ({ pid, parent, words }) =>
        parent !== undefined &&
        this.#seen.get(pid)?.line !== words.join(' ') &&
        !isInTest(pid) &&
        !isInTest(parent) &&
        runsTests(words),
    );
  }

  #catchUp(): void {
    const processes = this.#unread;
    this.#unread = undefined;
    if (processes === undefined) return;
    this.#read(processes);
    this.#noteRemovals();
  }

  #read(processes: Process[]): void {
    const earlier = this.#seen;
    this.#seen = new Map();
    for (const each of processes) {
      const above = this.#seen.get(each.parent ?? 0);
      let seen = earlier.get(each.pid);
      const title = each.words.join(' ');
      // While it reads its settings, npm hides its arguments.
      const line = title === 'npm' ? (seen?.line ?? '') : title;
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

  #meet(process: Process, line: string, above: Seen | undefined): Seen {
    const { pid, parent, words } = process;
    const seen = { isInTest: false, ...above, line, script: scriptOf(words) ?? above?.script };
    if (parent === undefined || line === '' || line === above?.line || seen.isInTest) return seen;
    // The agent's own log tells what it ran, and how that ended.
    const { agent } = seen;
    if (agent !== undefined && (this.#agents.isPartOf(agent, process) || this.#agents.hasLogOf(agent))) return seen;
    seen.isInTest = runsTests(words);
    if (!seen.isInTest && above?.script?.includes(asTyped(words).join(' '))) return seen;
    if (++this.#count === MAX_COMMANDS + 1)
      this.#log.notice(`The command has started more than ${MAX_COMMANDS} programs. Later ones are not listed.`);
    if (this.#count > MAX_COMMANDS) return seen;
    const sighting = { pid, words, cwd: folderOf(pid) ?? this.#log.cwd, isTest: seen.isInTest };
    if (agent !== undefined && !sighting.isTest) this.#held.push([agent, sighting]);
    else {
      if (agent !== undefined) this.#release();
      this.#write(sighting);
    }
    return seen;
  }

  #write({ pid, words, cwd, isTest }: Sighting): void {
    const [command, ...args] = this.#log.mask(withoutInterpreter(words));
    this.#removals.forget(words, cwd);
    if (isShell(words[0])) this.#removals.expect(words, cwd);
    const id = this.#log.write('CommandRun', { command: command || '?', args, pid, runsTests: isTest }, { cwd });
    if (isTest) this.#tests.started(id, [command ?? '', ...args], pid);
  }
}
