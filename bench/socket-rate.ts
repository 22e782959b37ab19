import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser } from 'playwright-core';
import { WebSocketServer } from 'ws';
import type { Received } from './live-page.ts';

export interface Rate extends Received {
  /** The processor time of the page's main thread, in milliseconds. A busy machine changes it far less than `time`. */
  busy: number;
}

const TEXT_FRAME = 0x81;
const LONG_FRAME = 126;

/** The bytes of a frame for each line, made beforehand so that the sender takes no time from the browser. */
export function framesOf(lines: readonly string[]): Buffer {
  return Buffer.concat(
    lines.flatMap((line) => {
      const text = Buffer.from(line);
      if (text.length < LONG_FRAME) return [Buffer.of(TEXT_FRAME, text.length), text];
      const head = Buffer.of(TEXT_FRAME, LONG_FRAME, 0, 0);
      head.writeUInt16BE(text.length, 2);
      return [head, text];
    }),
  );
}

/** A page that Playwright does not drive, because it has every frame of a driven page copied to it. */
async function inBarePage<Value>(
  browser: Browser,
  work: (send: <Reply>(method: string, params?: object) => Promise<Reply>) => Promise<Value>,
): Promise<Value> {
  const session = await browser.newBrowserCDPSession();
  const { targetId } = await session.send('Target.createTarget', {
    url: '',
    newWindow: true,
    width: 1280,
    height: 800,
  });
  const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false });
  const send = <Reply>(method: string, params = {}): Promise<Reply> =>
    new Promise((resolve, reject) => {
      session.once('Target.receivedMessageFromTarget', ({ message }) => {
        const { result, error } = JSON.parse(message) as { result: Reply; error?: { message: string } };
        if (error === undefined) resolve(result);
        else reject(new Error(error.message));
      });
      const message = JSON.stringify({ id: 1, method, params });
      session.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
    });
  try {
    return await work(send);
  } finally {
    await session.send('Target.closeTarget', { targetId });
    await session.detach();
  }
}

/** Sends `count` frames to an element, or to a page that only parses them. */
export async function sendFrames(
  browser: Browser,
  script: string,
  tag: string | null,
  frames: Buffer,
  count: number,
): Promise<Rate> {
  const page = `<!doctype html><meta charset="utf-8"><body><script src="traceglass.js"></script><script>${script};fetch('/ready')</script>`;
  const server = createServer(({ url = '' }, response) => {
    if (url === '/ready') server.emit('ready');
    response.end(/^\/traceglass[\w-]*\.js$/.test(url) ? readFileSync(`dist${url}`) : page);
  });
  new WebSocketServer({ server }).on('connection', (socket, request) => {
    socket.on('error', () => undefined);
    request.socket.write(frames);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return inBarePage(browser, async (send) => {
    await Promise.all([once(server, 'ready'), send('Page.navigate', { url: `http://${host}/` })]);
    await send('Performance.enable', { timeDomain: 'threadTicks' });
    const { result } = await send<{ result: { value: Received } }>('Runtime.evaluate', {
      expression: `live.receive(...${JSON.stringify([tag, `ws://${host}`, count])})`,
      awaitPromise: true,
      returnByValue: true,
    });
    const { metrics } = await send<{ metrics: { name: string; value: number }[] }>('Performance.getMetrics');
    return { ...result.value, busy: 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN) };
  }).finally(() => server.close().closeAllConnections());
}
