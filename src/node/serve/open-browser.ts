import { spawn } from 'node:child_process';

function commandFor(url: string): [command: string, ...args: string[]] {
  const { BROWSER } = process.env;
  if (BROWSER) return [BROWSER, url];
  if (process.platform === 'win32') return ['rundll32', 'url.dll,FileProtocolHandler', url];
  return [process.platform === 'darwin' ? 'open' : 'xdg-open', url];
}

/** The browser is left to itself, so that Ctrl-C does not close it. */
export function openBrowser(url: string, onFailure: () => void): void {
  const [command, ...args] = commandFor(url);
  spawn(command, args, { stdio: 'ignore', detached: true })
    .on('error', onFailure)
    .on('exit', (status) => status && onFailure())
    .unref();
}
