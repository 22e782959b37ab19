import type { JsonObject } from '../../../json/values.ts';
import { parseTime } from '../../../model/time.ts';
import { statOf } from '../files/versions.ts';
import { folderOf } from '../proc.ts';
import type { Process } from '../process-tree.ts';
import { asTyped } from '../programs.ts';
import type { SessionLog } from '../session-log.ts';
import type { Agent, AgentProcess, Candidate } from './agent.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { Conversation } from './conversation.ts';
import { LogTail } from './log-tail.ts';

const PACE = 250;
/** Searching for logs takes at most this share of the time. */
const DUTY = 1 / 100;
const OPENING_RECORDS = 20;
/** A file's time comes from a coarser clock than ours. */
const CLOCK_SLACK = 20;

interface Followed extends Candidate {
  tail: LogTail;
  header: JsonObject | undefined;
  /** Whether the records from here on are of this run. A resumed log opens with earlier ones. */
  isCurrent: boolean;
}

interface Running {
  agent: Agent;
  process: AgentProcess;
  logs: Followed[];
  conversation: Conversation;
}

function agentNamed(words: readonly string[]): Agent | undefined {
  const name = asTyped(words)[0]?.replace(/@.*/, '') ?? '';
  if (/^claude(?:-code)?$/.test(name) || words[1]?.endsWith('/claude-code/cli.js')) return claudeCode;
  return /^codex(?:-(?:x86_64|aarch64)-.*)?$/.test(name) ? codex : undefined;
}

function candidateAt(path: string, start: number): Candidate | undefined {
  if ((statOf(path)?.mtimeMs ?? 0) < start - CLOCK_SLACK) return undefined;
  const opening: JsonObject[] = [];
  for (const record of new LogTail(path).read()) if (opening.push(record) === OPENING_RECORDS) break;
  const begun = opening.map(({ timestamp }) => parseTime(timestamp)).find((time) => time !== undefined);
  return begun === undefined ? undefined : { path, opening, isNew: begun >= start };
}

/** Finds the logs that Claude Code and Codex write during the session, and merges them into the recording. */
export class AgentLogs {
  readonly #log: SessionLog;
  readonly #onAgent: () => void;
  readonly #start = Date.now();
  readonly #running = new Map<number, Running>();
  readonly #claimed = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #nextSearch = 0;

  constructor(log: SessionLog, onAgent: () => void) {
    this.#log = log;
    this.#onAgent = onAgent;
  }

  /** Returns whether the process is an agent of its own. `above` is the agent that it runs under, if any. */
  notice({ pid, words }: Process, above: number | undefined): boolean {
    const agent = agentNamed(words);
    if (agent === undefined || this.#running.has(pid)) return agent !== undefined;
    const outer = this.#running.get(above ?? 0);
    // A launcher and the program that it starts are one agent.
    if (outer?.agent === agent) {
      outer.process.pids.add(pid);
      return false;
    }
    const process = {
      pids: new Set([pid]),
      args: words.slice(1),
      cwd: folderOf(pid) ?? this.#log.cwd,
      start: this.#start,
    };
    this.#running.set(pid, { agent, process, logs: [], conversation: new Conversation(this.#log, agent.format) });
    this.#onAgent();
    this.#timer ??= setInterval(() => this.poll(), PACE).unref();
    return true;
  }

  /** Whether the process is the agent's program, as the one that its launcher starts is. */
  isPartOf(agent: number, { words }: Process): boolean {
    return agentNamed(words) === this.#running.get(agent)?.agent;
  }

  hasLogOf(pid: number): boolean {
    const running = this.#running.get(pid);
    if (running?.logs.length === 0) this.#log.guard('AgentLogError', () => this.#search(running));
    return Boolean(running?.logs.length);
  }

  /** Copies what the agents have written since the last call. */
  poll(searches = performance.now() >= this.#nextSearch): void {
    const start = performance.now();
    if (searches) {
      for (const running of this.#running.values()) this.#log.guard('AgentLogError', () => this.#search(running));
      this.#nextSearch = start + (performance.now() - start) / DUTY;
    }
    for (const running of this.#running.values()) this.#log.guard('AgentLogError', () => this.#copy(running));
  }

  end(): void {
    clearInterval(this.#timer);
    this.poll(true);
    for (const { agent, logs } of this.#running.values())
      if (logs.length === 0) this.#log.notice(`No ${agent.format} log of this run was found, so none was merged.`);
  }

  #search({ agent, process, logs }: Running): void {
    // A log may be known only by another, as a sub-agent's is.
    for (let count = -1; count < logs.length;) {
      count = logs.length;
      for (const path of agent.files(process, logs)) {
        const candidate = this.#claimed.has(path) ? undefined : candidateAt(path, process.start);
        if (candidate === undefined || !agent.owns(process, candidate, logs)) continue;
        this.#claimed.add(path);
        const header = candidate.opening.find((record) => agent.isHeader(record));
        logs.push({ ...candidate, tail: new LogTail(path), header, isCurrent: candidate.isNew });
      }
    }
  }

  /** Records from several files go in by their times, so that a sub-agent's lie between its call and its result. */
  #copy({ agent, process, logs, conversation }: Running): void {
    const fresh: { log: Followed; record: JsonObject; time: number }[] = [];
    for (const log of logs) {
      let time = 0;
      for (const record of log.tail.read()) {
        time = Math.max(time, parseTime(record.timestamp) ?? 0);
        log.isCurrent ||= time >= process.start;
        if (log.isCurrent || agent.isHeader(record)) fresh.push({ log, record, time });
      }
    }
    for (const { log, record } of fresh.sort((left, right) => left.time - right.time))
      conversation.add(log.path, record, log.header);
    if (fresh.length > 0) conversation.copy();
  }
}
