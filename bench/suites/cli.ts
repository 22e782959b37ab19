import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { AWKWARD_SHAPES, writeLog } from '../cli-logs.ts';
import { median, within, type Result } from '../table.ts';

const CLI = resolve('dist/src/node/cli/main.js');
const START_ROUNDS = 21;
/** Node's default on a machine with 8 GB. */
const SMALL_HEAP = '--max-old-space-size=2048';
const GIGABYTE = 1e9;

const COMMANDS = ['-f mermaid', '-f text', '-f markdown', '-f json', 'stats', 'check'];

/** Runs Node in a folder, with its output to a file there. */
class Runner {
  readonly log: string;
  readonly output: string;
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.log = join(folder, 'log.jsonl');
    this.output = join(folder, 'output');
  }

  /** Milliseconds. The environment is bare, since variables such as NODE_EXTRA_CA_CERTS slow the floor down. */
  node(args: string[], variables: object = {}): number {
    const output = openSync(this.output, 'w');
    const env = { XDG_CACHE_HOME: this.#folder, ...variables };
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { env, stdio: ['ignore', output, 'pipe'] });
    const time = performance.now() - start;
    closeSync(output);
    assert.equal(status, 0, String(stderr));
    return time;
  }

  cli(command: string, variables?: object): number {
    const time = this.node([CLI, ...command.split(' '), this.log], variables);
    assert.ok(statSync(this.output).size > 0);
    return time;
  }
}

function* starting(runner: Runner): Generator<Result> {
  writeLog(runner.log, { dialect: 'Claude Code', steps: 10 });
  const cases = [...COMMANDS.map((command) => ({ command, isCached: true })), { command: '-f text', isCached: false }];
  for (const { command, isCached } of cases) {
    const variables = isCached ? {} : { NODE_DISABLE_COMPILE_CACHE: '1' };
    const rounds = Array.from({ length: START_ROUNDS }, () => ({
      floor: runner.node(['-e', '0']),
      ours: runner.cli(command, variables),
    }));
    const work = `\`${command}\` on a log of 20 kB${isCached ? '' : ', with no cache of compiled code'}`;
    yield within(
      work,
      median(rounds.map(({ ours }) => ours)),
      '`node -e 0`',
      median(rounds.map(({ floor }) => floor)),
      2,
    );
  }
}

function countIn(bytes: Buffer, text: string): number {
  let count = 0;
  for (let at = bytes.indexOf(text); at !== -1; at = bytes.indexOf(text, at + 1)) count++;
  return count;
}

function* scaling(runner: Runner): Generator<Result> {
  const timesAt = (bytes: number): { stats: number; text: number } => {
    const calls = writeLog(runner.log, { dialect: 'Claude Code', bytes });
    const stats = runner.cli('stats --json', { NODE_OPTIONS: SMALL_HEAP });
    assert.equal((JSON.parse(readFileSync(runner.output, 'utf8')) as { toolResults: number }).toolResults, calls);
    const text = runner.cli('-f text', { NODE_OPTIONS: SMALL_HEAP });
    assert.equal(countIn(readFileSync(runner.output), '\nRESULT '), calls);
    return { stats, text };
  };
  const [tenth, whole] = [timesAt(GIGABYTE / 10), timesAt(GIGABYTE)];
  yield within('`stats` on 1 GB, in a heap of 2 GB', whole.stats, 'ten times 100 MB', 10 * tenth.stats, 1.5);
  yield within('`-f text` on 1 GB, in a heap of 2 GB', whole.text, 'ten times 100 MB', 10 * tenth.text, 1.5);
}

function* awkward(runner: Runner): Generator<Result> {
  for (const [name, shape] of Object.entries(AWKWARD_SHAPES)) {
    writeLog(runner.log, shape);
    const times = [...COMMANDS, '-f html', '-f pr'].map((command) => ({ command, time: runner.cli(command) }));
    const slowest = times.reduce((worst, each) => (each.time > worst.time ? each : worst));
    const reading = times.find(({ command }) => command === 'stats')?.time ?? NaN;
    yield within(`The slowest command on ${name}, \`${slowest.command}\``, slowest.time, '`stats`', reading, 5);
  }
}

/** The awkward shapes take minutes, and run only as `npm run bench -- cli shapes`. */
export default function* cli(_rig: unknown, wanted: readonly string[]): Generator<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'traceglass-bench-'));
  try {
    for (const measure of wanted.includes('shapes') ? [awkward] : [starting, scaling])
      yield* measure(new Runner(folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
