import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { WebSocketServer } from 'ws';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { assistant, boundaryEvent, claudeLine, jsonLines, queueLine, user } from '../node/formats/logs.ts';
import { serving, temporary } from '../system/serving.ts';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const said = (text: string) => JSON.stringify(user(text));

async function open(context, url: string) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  context.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.addInitScript(`window.told = [];
    for (const type of ['open', 'close']) addEventListener('trace-' + type, () => told.push(type))`);
  await page.goto(url);
  const shows = (text) => page.getByText(text).locator('visible=true').first().waitFor();
  const holds = (texts: string) =>
    page.waitForFunction((wanted) => {
      const { trace } = document.querySelector('trace-sequence, trace-viewer');
      return trace?.runs.flatMap(({ events }) => events.map(({ text }) => text)).join(' ') === wanted;
    }, texts);
  return { page, shows, holds };
}

/** A page with one element, whose stream the test writes. `next` gives its next socket, or request and response. */
async function streaming(context, scheme: 'ws' | 'http', attributes = '') {
  const server = createServer((request, response) => {
    if (request.url === '/stream') server.emit('stream', request, response);
    else if (request.url.endsWith('.js')) response.end(readFileSync(`dist${request.url}`));
    else
      response
        .setHeader('content-type', 'text/html; charset=utf-8')
        .end(
          `<script src="traceglass.js"></script><trace-sequence src="${scheme}://${request.headers.host}/stream" ${attributes}></trace-sequence>`,
        );
  });
  const streams = scheme === 'ws' ? on(new WebSocketServer({ server }), 'connection') : on(server, 'stream');
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  const opened = await open(context, `http://127.0.0.1:${server.address().port}/`);
  return { ...opened, next: async () => (await streams.next()).value };
}

test('a socket comes back after a loss, whether its server replays or goes on', async (context) => {
  const { page, shows, holds, next } = await streaming(context, 'ws');
  let [socket] = await next();
  await shows('Waiting for events');
  for (const frame of [said('a'), said('a'), 'not JSON', said('b')]) socket.send(frame);
  await holds('a a b');
  await shows('1 problem in the input');
  socket.terminate();
  [socket] = await next();
  for (const frame of [`${said('a')}\n${said('a')}`, 'not JSON', said('b'), said('c')]) socket.send(frame);
  await holds('a a b c');
  socket.close(1012);
  [socket] = await next();
  socket.send(said('c'));
  socket.send(said('d'));
  await holds('a a b c c d');
  socket.close();
  await shows('ended');
  await shows('1 problem in the input');
  assert.equal((await page.evaluate('told')).join(' '), 'open close open close open close');
});

test('an event stream resumes from its last whole event, after the wait that it asks for', async (context) => {
  const { shows, holds, next } = await streaming(context, 'http');
  const headers = { 'content-type': 'text/event-stream' };
  let [, response] = await next();
  response.writeHead(200, headers).write(`retry: 10\nid: 1\ndata: ${said('a')}\n\nid: 2\ndata: {"ro`);
  await holds('a');
  response.destroy();
  [, response] = await next();
  assert.equal(response.req.headers['last-event-id'], '1');
  response.writeHead(200, headers).end(`retry: 25000\nid: 2\ndata: ${said('a')}\n\n`);
  await holds('a a');
  await shows(/reconnecting in \d+ s/);
});

test('a streamed response shows as it comes, and a replay of it doubles nothing', async (context) => {
  const { shows, holds, next } = await streaming(context, 'http');
  let [, response] = await next();
  response.write(`${said('a')}\n`);
  await holds('a');
  await shows(/^live$/);
  response.write('{"ro', () => response.destroy());
  [, response] = await next();
  response.end(`${said('a')}\n${said('b')}`);
  await holds('a b');
  await shows('ended');
});

test('what came before a break is kept, even if the code for streams was still loading', async (context) => {
  const { page, holds, next } = await streaming(context, 'http');
  await next();
  const held = new Promise((resolve) => page.route('**/traceglass-live.js', resolve));
  await page.reload();
  const [request, response] = await next();
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`data: ${said('a')}\n\n`);
  const route = await held;
  const failed = page.waitForEvent('requestfailed', (each) => each.url().endsWith(request.url));
  response.destroy();
  await failed;
  await route.continue();
  await holds('a');
});

test('past its cap an element drops the oldest finished runs, and says so', async (context) => {
  const { page, shows, next } = await streaming(context, 'ws', 'max-events="10"');
  const [socket] = await next();
  const runs = [...'abcdefgh'].flatMap((id) =>
    ['run.started', 'run.succeeded'].map((type) => boundaryEvent(type, undefined, {}, id)),
  );
  socket.send(jsonLines(runs));
  await shows('4 earlier runs dropped');
  assert.equal(await page.evaluate(() => document.querySelector('trace-sequence').selectedRun.id), 'e');
  socket.close(4001, 'signed out');
  await shows('The server closed the connection: signed out.');
});

test('view --follow shows a file as it grows, is corrected and is rewritten, until Ctrl-C', async (context) => {
  const file = join(temporary(context), 'session.jsonl');
  const earlier = claudeLine(user('Old.'), { sessionId: 'earlier', timestamp: '2026-01-01T00:00:00Z' });
  writeFileSync(file, jsonLines([earlier, claudeLine(user('Go.'), { timestamp: '2026-01-02T00:00:00Z' })]));
  const { url, stop } = await serving(context, ['view', file, '--follow']);
  const { page, shows, holds } = await open(context, url.href);
  await holds('Old. Go.');
  appendFileSync(file, jsonLines([queueLine('enqueue', 'Oops'), claudeLine(assistant('Done.'))]));
  await page.locator('trace-sequence [part=row]').getByText('Done.').click();
  appendFileSync(file, jsonLines([queueLine('popAll', 'Oops')]));
  await holds('Old. Go. Done.');
  assert.equal(await page.evaluate(() => document.querySelector('trace-viewer').selectedEvent.text), 'Done.');
  writeFileSync(file, JSON.stringify([user('Afresh')]));
  await holds('Afresh');
  assert.equal((await stop()).status, 0);
  await shows('ended');
});
