import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { builtFile } from '../../src/node/instrument/own-files.ts';
import { fasterThan, median, type Result } from '../table.ts';

const CALLS = 100_000;
const ROUNDS = 3;
const HEAP_LIMIT = 32;

const ADD = 'export function add(a: number, b: number): number { return a + b; }';

/** What libtrace does for each call. */
const BASELINE = `
import { appendFileSync, mkdirSync } from 'node:fs';
import superjson from ${JSON.stringify(import.meta.resolve('superjson'))};
mkdirSync('.libtrace');
const fnId = 'add.mts#-#add#L1C1';
const write = (event) => appendFileSync('.libtrace/add.jsonl', superjson.stringify(event) + '\\n');
let count = 0;
export function add(a, b) {
  const callId = String(++count);
  write({ type: 'enter', fnId, callId, thisArg: undefined, thisArgType: 'undefined', args: [a, b], argsTypes: ['number', 'number'], env: {}, envTypes: [] });
  const value = a + b;
  write({ type: 'call', fnId, callId, childInvocations: [] });
  write({ type: 'exit', fnId, callId, outcome: { kind: 'return', value, error: undefined }, outcomeTypes: ['number', 'unknown'], env: {}, envTypes: [] });
  return value;
}`;

/** The clock stops when the last line is written. */
const DRIVER = `
const { add } = await import(process.argv[2]);
const start = performance.now();
for (let i = 0; i < Number(process.argv[3]); i++) add(i, 1);
globalThis.__traceglass?.flush();
console.log(JSON.stringify({ time: performance.now() - start, memory: process.resourceUsage().maxRSS / 1000 }));`;

export default function* tracer(): Generator<Result> {
  const cwd = mkdtempSync(join(tmpdir(), 'traceglass-bench-'));
  const folder = join(cwd, '.libtrace');
  const hook = ['--import', pathToFileURL(builtFile('instrument/register')).href];
  const run = (flags: string[], file: string, calls: number): { time: number; memory: number } => {
    rmSync(folder, { recursive: true, force: true });
    const printed = execFileSync(process.execPath, [...flags, 'driver.mjs', file, String(calls)], {
      cwd,
      encoding: 'utf8',
    });
    return JSON.parse(printed) as { time: number; memory: number };
  };
  try {
    for (const [name, text] of Object.entries({ 'add.mts': ADD, 'baseline.mjs': BASELINE, 'driver.mjs': DRIVER }))
      writeFileSync(join(cwd, name), text);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      theirs: run([], './baseline.mjs', CALLS),
      ours: run(hook, './add.mts', CALLS),
    }));
    const [ours, theirs] = [
      median(rounds.map((round) => round.ours.time)),
      median(rounds.map((round) => round.theirs.time)),
    ];
    yield fasterThan('Trace 100,000 calls of `add` to disk', ours, 'superjson and appends', theirs, 10);

    const small = median(rounds.map((round) => round.ours.memory));
    const { memory } = run([`--max-old-space-size=${HEAP_LIMIT}`, ...hook], './add.mts', 10 * CALLS);
    const written = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
    yield {
      work: `Peak memory for a million calls (${(written / 1e6).toFixed(0)} MB written, heap limited to ${HEAP_LIMIT} MB)`,
      ours: `${memory.toFixed(0)} MB`,
      other: `100,000 calls ${small.toFixed(0)} MB`,
      ratio: `${(memory / small).toFixed(2)}x`,
      goal: 'at most 1.5x',
      met: memory / small <= 1.5,
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
