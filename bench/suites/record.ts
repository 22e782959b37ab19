import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, within, type Result } from '../table.ts';

const CLI = resolve('dist/src/node/cli/main.js');
const ROUNDS = 3;
const MAX_MEGABYTES = 300;
const IDLE_SECONDS = 20;
/** Linux counts processor time in hundredths of a second. */
const TICKS = 100;
const NOTE_MEMORY = `import { writeFileSync } from 'node:fs';
process.on('exit', () => writeFileSync('memory', String(process.resourceUsage().maxRSS)));`;

function writeOutput(path: string, megabytes: number): void {
  const lines = Array.from({ length: 10_000 }, (_, index) => {
    const line = `[${index}/10000] compiled src/module-${index % 97}/part-${index}.ts in ${index % 53} ms, no warnings`;
    return `${line.padEnd(99, '.')}\n`;
  });
  for (let count = 0; count < megabytes; count++) appendFileSync(path, lines.join(''));
}

/** Milliseconds for a command line to run in a terminal whose screen is thrown away. */
async function timeInTerminal(line: string, cwd: string): Promise<number> {
  const start = performance.now();
  const child = spawn('script', ['-qec', line, '/dev/null'], { cwd, stdio: ['pipe', 'ignore', 'inherit'] });
  const [status] = (await once(child, 'exit')) as [number];
  if (status !== 0) throw new Error(`${line} ended with status ${status}.`);
  return performance.now() - start;
}

async function printing(folder: string): Promise<Result> {
  writeOutput(join(folder, 'output'), 100);
  writeFileSync(join(folder, 'memory.mjs'), NOTE_MEMORY);
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(await timeInTerminal('script -qec "cat output" typescript', folder));
    ours.push(await timeInTerminal(`"${process.execPath}" --import ./memory.mjs "${CLI}" run -- cat output`, folder));
    for (const name of ['typescript', 'blackbox-sessions']) rmSync(join(folder, name), { recursive: true });
  }
  const megabytes = Math.round(Number(readFileSync(join(folder, 'memory'), 'utf8')) / 1000);
  const result = within('Record 100 MB of output, reports included', median(ours), '`script`', median(theirs), 2);
  return {
    ...result,
    ours: `${result.ours}, ${megabytes} MB of memory`,
    goal: `${result.goal}, in ${MAX_MEGABYTES} MB`,
    met: result.met && megabytes <= MAX_MEGABYTES,
  };
}

/** Of a process and its finished children. */
function secondsUsedBy(pid: number | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS;
}

async function idling(cwd: string): Promise<Result> {
  for (let folder = 0; folder < 1000; folder++) {
    const path = join(cwd, `package-${folder % 40}`, `module-${folder}`);
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < 20; file++)
      writeFileSync(join(path, `part-${file}.ts`), `export const part = ${file};\n`);
  }
  for (const args of ['init -q', 'add .']) execFileSync('git', args.split(' '), { cwd });
  const child = spawn(process.execPath, [CLI, 'run', '--', 'sh', '-c', 'echo started; read -r _'], { cwd });
  await once(child.stdout, 'data');
  const before = secondsUsedBy(child.pid);
  await sleep(1000 * IDLE_SECONDS);
  const share = (100 * (secondsUsedBy(child.pid) - before)) / IDLE_SECONDS;
  child.stdin.end('\n');
  await once(child, 'exit');
  return {
    work: 'Record an idle command among 20,000 files',
    ours: `${share.toFixed(1)}% of a core`,
    other: '',
    ratio: '',
    goal: 'under 5%',
    met: share < 5,
  };
}

/** Needs Linux, for its `script` and /proc. */
export default async function* record(): AsyncGenerator<Result> {
  for (const measure of process.platform === 'linux' ? [printing, idling] : []) {
    const folder = mkdtempSync(join(tmpdir(), 'traceglass-bench-'));
    try {
      yield await measure(folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
