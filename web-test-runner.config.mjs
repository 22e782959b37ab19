import 'tsx/esm';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import which from 'which';

// Imported late, once tsx can load it.
const { BROWSER_ARGS, findBrowser } = await import('./scripts/find-browser.ts');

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
  hostname: '127.0.0.1',
  // A page in the background gets neither focus nor animation frames.
  concurrency: 1,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 20_000 } },
  browsers: [chromeLauncher({ launchOptions: launchOptions() })],
  plugins: [emulateMediaPlugin(), sendKeysPlugin(), sendMousePlugin(), setViewportPlugin()],
};
