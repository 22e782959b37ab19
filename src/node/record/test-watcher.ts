import { TEST_RESULT_HINT, testResultsIn, type TestResult } from '../../analysis/activity/test-results.ts';
import { commandLine } from '../../formats/blackbox/command-line.ts';
import { attempt } from './proc.ts';
import { runsTests } from './programs.ts';
import type { SessionLog } from './session-log.ts';

/** Milliseconds to wait after what looks like totals: for the rest of them, and for the exit code. */
const SETTLING_TIME = 500;
/** Characters of output searched at once, and those carried over in case totals lie across the cut. */
const WINDOW = 1 << 18;
const OVERLAP = 1000;

interface Source {
  /** The id of its CommandRun event. */
  id: string;
  line: string;
  pid?: number;
  start: number;
}

/** Recognises test runs by the totals that runners print. It is given masked text only. */
export class TestWatcher {
  readonly #log: SessionLog;
  readonly #launch: Source;
  readonly #launchesTests: boolean;
  #inner: Source | undefined;
  #text = '';
  #timer: NodeJS.Timeout | undefined;
  /** An agent's screen shows totals again at every redraw, and its log has the real ones. */
  hasAgent = false;

  constructor(log: SessionLog, launchId: string, command: readonly string[]) {
    this.#log = log;
    this.#launch = { id: launchId, line: commandLine(command), start: Date.now() };
    this.#launchesTests = runsTests(command);
  }

  /** A test command has been seen among the processes. */
  started(id: string, words: readonly string[], pid: number): void {
    if (!this.#launchesTests) this.#inner = { id, line: commandLine(words), pid, start: Date.now() };
  }

  read(text: string): void {
    if (this.#isMuted) return;
    if (
      this.#timer === undefined &&
      !TEST_RESULT_HINT.test(text) &&
      !TEST_RESULT_HINT.test(this.#text + text.slice(0, 20))
    ) {
      this.#text = text.length < OVERLAP ? (this.#text + text).slice(-OVERLAP) : text.slice(-OVERLAP);
      return;
    }
    this.#text += text;
    this.#timer ??= setTimeout(() => this.settle(), SETTLING_TIME);
    if (this.#text.length > WINDOW) this.settle();
  }

  /** Writes the runs whose totals have been printed. `exitCode` is given once the whole command has ended. */
  settle(exitCode?: number | null): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const hasEnded = exitCode !== undefined;
    const whole = hasEnded ? this.#text.length : this.#text.lastIndexOf('\n') + 1;
    const results = this.#isMuted ? [] : testResultsIn(this.#text.slice(0, whole));
    const last = results.at(-1);
    if (last !== undefined && !hasEnded && this.#awaitsMore(last)) {
      this.#timer = setTimeout(() => this.settle(), SETTLING_TIME);
      return;
    }
    this.#text = this.#text.slice(last === undefined ? 0 : whole).slice(-OVERLAP);
    for (const result of results) this.#write(result, result === last ? exitCode : undefined);
  }

  get #isMuted(): boolean {
    return this.hasAgent && this.#inner === undefined;
  }

  /** Go and cargo print totals for each package, and the run is over only when the program is. */
  #awaitsMore({ runner }: TestResult): boolean {
    if ((runner !== 'go' && runner !== 'cargo') || this.#text.length > WINDOW) return false;
    const pid = this.#inner?.pid;
    return pid === undefined ? this.#launchesTests : attempt(() => process.kill(pid, 0)) === true;
  }

  #write({ summary, ...totals }: TestResult, exitCode: number | null | undefined): void {
    const source = this.#inner ?? this.#launch;
    const isWholeCommand = this.#launchesTests && exitCode !== undefined;
    const commandId = isWholeCommand || source === this.#inner ? source.id : undefined;
    // Where no test command was seen, nothing says when the run began.
    const durationMs = source === this.#inner || this.#launchesTests ? Math.max(0, Date.now() - source.start) : 0;
    source.start = Date.now();
    this.#inner = undefined;
    this.#log.write('TestRun', {
      command: source.line,
      exitCode: isWholeCommand ? exitCode : null,
      durationMs,
      output: summary,
      ...totals,
      commandId,
    });
  }
}
