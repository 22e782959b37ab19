// Runs the Node tests, or those under the given paths, with all of src/ instrumented.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtFile } from '../src/node/instrument/own-files.ts';

/** Of each function in each process. The tests make hundreds of millions, which no disk would hold. */
const RECORDED_CALLS = '20';

const paths = process.argv.length > 2 ? process.argv.slice(2) : ['test/node'];
const folder = mkdtempSync(join(tmpdir(), 'traceglass-traced-'));
const tests = [process.execPath, '--import', 'tsx', 'scripts/test.ts', ...paths];
const { status } = spawnSync(
  process.execPath,
  [builtFile('cli/main'), 'trace', '--dir', folder, '--include', 'src', '--', ...tests],
  {
    env: { TRACEGLASS_MAX_CALLS: RECORDED_CALLS, ...process.env },
    stdio: 'inherit',
  },
);
const functions = readdirSync(folder).filter((name) => name.endsWith('.jsonl')).length;
rmSync(folder, { recursive: true });
console.log(`${functions} functions were traced.`);
process.exitCode = status === 0 && functions > 0 ? 0 : 1;
