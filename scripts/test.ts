// Runs the quick tests, or those under the given files and folders: `npm run test:only -- test/node/read`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf } from '../src/model/error.ts';
import { bundleTests, FOR_BROWSER, FOR_NODE } from './bundle-tests.ts';
import { findBrowser } from './find-browser.ts';

const RUNNER = ['--test', '--test-reporter=spec'];
const NODE_TEST = ['--import', 'tsx', ...RUNNER];

const QUICK = ['test/node', 'test/browser', 'test/e2e', 'test/system'];

const SUITES = [
  { folder: 'test/node', needsBrowser: false, command: ['--enable-source-maps', ...RUNNER], bundle: FOR_NODE },
  {
    folder: 'test/browser',
    needsBrowser: true,
    command: ['node_modules/@web/test-runner/dist/bin.js'],
    bundle: FOR_BROWSER,
  },
  { folder: 'test/e2e', needsBrowser: true, command: [...NODE_TEST, '--test-concurrency=1'] },
  { folder: 'test/system', needsBrowser: false, command: [...NODE_TEST, '--test-timeout=180000'] },
  { folder: 'test/stories', needsBrowser: true, command: [...NODE_TEST, '--test-concurrency=1'] },
  { folder: 'test/package', needsBrowser: true, command: [...NODE_TEST, '--test-concurrency=1'] },
];

function hasBrowser(): boolean {
  try {
    process.env.CHROME_PATH = findBrowser();
    return true;
  } catch (error) {
    console.error(messageOf(error));
    return false;
  }
}

// The tests of the package share one installation of it, which they keep here.
const scratch = (process.env.TRACEGLASS_TEST_FOLDER = realpathSync(mkdtempSync(join(tmpdir(), 'traceglass-'))));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const wanted = process.argv.length > 2 ? process.argv.slice(2) : QUICK;
// Node 20's test runner takes no globs.
const files = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((path) => join('test', path))
  .filter((path) => path.endsWith('.test.ts') && wanted.some((prefix) => resolve(path).startsWith(resolve(prefix))))
  .sort();

const results: { folder: string; passed: boolean }[] = [];
for (const { folder, needsBrowser, command, bundle } of SUITES) {
  const own = files.filter((path) => path.startsWith(join(folder)));
  if (own.length === 0) continue;
  const args = [...command, ...(bundle === undefined ? own : await bundleTests(own, bundle))];
  const passed =
    (!needsBrowser || hasBrowser()) && spawnSync(process.execPath, args, { stdio: 'inherit' }).status === 0;
  results.push({ folder, passed });
}

for (const { folder, passed } of results) console.log(`${folder}: ${passed ? 'passed' : 'FAILED'}`);
if (results.length === 0) console.error(`There are no tests under ${wanted.join(', ')}.`);
process.exitCode = results.length > 0 && results.every(({ passed }) => passed) ? 0 : 1;
