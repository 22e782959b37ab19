import 'tsx/esm';
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import which from 'which';

// Imported late, once tsx can load them.
const { BROWSER_ARGS, findBrowser } = await import('./scripts/find-browser.ts');
const { prebundle } = await import('./scripts/prebundle.ts');

/** `BROWSER=firefox` drives a stock Firefox, found in `FIREFOX_PATH` or on the PATH. */
function launchOptions() {
  if (process.env.BROWSER !== 'firefox')
    return { executablePath: findBrowser(), args: [...BROWSER_ARGS], ignoreDefaultArgs: ['--hide-scrollbars'] };
  const names = [process.env.FIREFOX_PATH, 'firefox', 'firefox-esr'].filter(Boolean);
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (executablePath === undefined) throw new Error('No Firefox was found. Install it, or set FIREFOX_PATH.');
  return { browser: 'firefox', executablePath, args: [] };
}

export default {
  files: 'test/browser/**/*.test.ts',
  hostname: '127.0.0.1',
  nodeResolve: { browser: true },
  // A page in the background gets neither focus nor animation frames.
  concurrency: 1,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 20_000 } },
  browsers: [chromeLauncher({ launchOptions: launchOptions() })],
  plugins: [
    // anser and picomatch are CommonJS, and lucide's entry imports every icon as a file of its own.
    prebundle(['anser', 'picomatch/posix.js', 'lucide']),
    esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
    emulateMediaPlugin(),
    sendKeysPlugin(),
    sendMousePlugin(),
    setViewportPlugin(),
  ],
};
