import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebSocketServer } from 'ws';
import { BROWSER_ARGS, findBrowser } from '../scripts/find-browser.ts';
import type { Received } from './live-page.ts';

/** Frames in one write, which spares the cores that the server shares with the browser. */
const BURST = 100;

/**
 * Sends frames to an element, or to a page that only parses them. The browser runs by itself, because a driver has
 * every frame copied to it.
 */
export async function sendFrames(
  script: string,
  tag: string | undefined,
  frames: readonly string[],
): Promise<Received> {
  const server = createServer(({ url = '', headers }, response) => {
    const args = JSON.stringify([tag, `ws://${headers.host}`, frames.length]);
    const run = `live.receive(...${args}).then((result) => fetch('/result?' + encodeURIComponent(JSON.stringify(result))))`;
    if (url.startsWith('/result?')) server.emit('result', JSON.parse(decodeURIComponent(url.slice('/result?'.length))));
    if (/^\/traceglass[\w-]*\.js$/.test(url)) response.end(readFileSync(`dist${url}`));
    else
      response.end(
        `<!doctype html><meta charset="utf-8"><body><script src="traceglass.js"></script><script>${script};${run}</script>`,
      );
  });
  new WebSocketServer({ server }).on('connection', (socket, request) => {
    socket.on('error', () => undefined);
    for (let start = 0; start < frames.length; start += BURST) {
      request.socket.cork();
      for (const frame of frames.slice(start, start + BURST)) socket.send(frame);
      request.socket.uncork();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const profile = mkdtempSync(join(tmpdir(), 'traceglass-bench-'));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const flags = ['--headless', '--window-size=1280,800', `--user-data-dir=${profile}`];
  const browser = spawn(findBrowser(), [...BROWSER_ARGS, ...flags, url], { stdio: 'ignore' });
  const exited = once(browser, 'exit');
  try {
    const failed = exited.then(() => Promise.reject(new Error('The browser closed before it had a result')));
    return ((await Promise.race([once(server, 'result'), failed])) as [Received])[0];
  } finally {
    browser.kill();
    await exited;
    server.close().closeAllConnections();
    // The browser's helpers write on for a moment.
    await rm(profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
