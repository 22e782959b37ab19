import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { AUTHORIZATION, langfuse, observationsOf } from '../../node/stores/langfuse-mock.ts';
import { EVENTS } from './files.ts';

type Answer = [status: number, body: unknown];

const STARTED = Date.now() - 60_000;
const JAEGER_TRACE = JSON.parse(readFileSync('test/fixtures/jaeger/search.json', 'utf8')).data[0];
const askLangfuse = langfuse(4, observationsOf('trace', STARTED));

function askJaeger(path: string): Answer {
  const nanoseconds = `${STARTED}000000`;
  const summary = { traceId: JAEGER_TRACE.traceID, minStartTimeUnixNano: nanoseconds, maxEndTimeUnixNano: nanoseconds };
  if (path === 'services') return [200, { data: ['agent'] }];
  if (path === 'v3/trace-summaries') return [200, { summaries: [{ ...summary, rootOperationName: 'plan' }] }];
  return path === `traces/${JAEGER_TRACE.traceID}` ? [200, { data: [JAEGER_TRACE] }] : [404, {}];
}

function askStore(url: URL): Answer | undefined {
  const [, store, path] = /^(?:\/(jaeger|langfuse))?\/api\/(.*)/.exec(url.pathname) ?? [];
  if (path === undefined) return undefined;
  if (store !== 'langfuse') return askJaeger(path);
  return askLangfuse(new URL(`/api/${path}${url.search}`, url), { headers: { authorization: AUTHORIZATION } });
}

/** Serves a folder on loopback with the package's scripts, both stores, an event stream and a WebSocket. */
export async function startSite(t: TestContext, folder: string, headers: Record<string, string> = {}): Promise<string> {
  const own = sirv(folder, { dev: true });
  const packaged = sirv(join(folder, 'node_modules/traceglass/dist'), { dev: true });
  const server = createServer((request, response) => {
    const url = new URL(request.url!, 'http://127.0.0.1');
    const answer = askStore(url);
    response.setHeaders(new Map(Object.entries(headers)));
    if (answer) response.writeHead(answer[0]).end(JSON.stringify(answer[1]));
    else if (url.pathname === '/favicon.ico') response.writeHead(204).end();
    else if (url.pathname === '/runs/42/stream') {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(EVENTS.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    } else own(request, response, () => packaged(request, response));
  });
  new WebSocketServer({ server }).on('connection', (socket) => socket.send(JSON.stringify(EVENTS)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}
