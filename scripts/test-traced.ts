// Runs the core's Node tests, or those under the given paths, with all of src/ instrumented.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtFile } from '../src/node/instrument/own-files.ts';

/** Keeps the trace small. Calls beyond the limit run through the same added code, unrecorded. */
const LIMITS = { TRACEGLASS_MAX_CALLS: '20', TRACEGLASS_MAX_VALUES: '100' };

// The CLI's tests start a process for each check, and each would instrument everything again.
const core = readdirSync('test/node', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.test.ts') && !/\bcli\b/.test(path))
  .map((path) => join('test/node', path));
const paths = process.argv.length > 2 ? process.argv.slice(2) : core;
const folder = mkdtempSync(join(tmpdir(), 'traceglass-traced-'));
const tests = [process.execPath, '--import', 'tsx', 'scripts/test.ts', ...paths];
const { status } = spawnSync(
  process.execPath,
  [builtFile('cli/main'), 'trace', '--dir', folder, '--include', 'src', '--', ...tests],
  {
    env: { ...LIMITS, ...process.env },
    stdio: 'inherit',
  },
);
const functions = readdirSync(folder).filter((name) => name.endsWith('.jsonl')).length;
rmSync(folder, { recursive: true });
console.log(`${functions} functions were traced.`);
process.exitCode = status === 0 && functions > 0 ? 0 : 1;
