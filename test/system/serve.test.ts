import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BasicTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { WebSocket } from 'ws';
import { readTrace } from '../../src/read-trace.ts';
import { assistant, boundaryEvent, claudeLine, gists, jsonLines, user } from '../node/formats/logs.ts';
import { MAIN, serving, temporary } from './serving.ts';

const SECRET = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6'].join('_');
const JSON_TYPE = { 'content-type': 'application/json' };
const OVER_LIMIT = Buffer.alloc((32 << 20) + 1, ' ');

async function ask(url: string, { body, ...options }: Record<string, unknown> = {}) {
  const sent = request(url, { method: body === undefined ? 'GET' : 'POST', ...options });
  const [response] = await once(sent.end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function connect(origin: string) {
  const socket = new WebSocket(`${origin.replace('http', 'ws')}/v1/events`);
  await once(socket, 'open');
  return socket;
}

const cli = (...args: string[]) => spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' });

test("the SDK's exporters are understood, packed or not, and what is appended reopens redacted", async (context) => {
  const file = join(temporary(context), 'traces.jsonl');
  const { origin, stop } = await serving(context, ['serve', '--append', file]);
  const attributes = { text: 'é', count: -3, share: 0.5, done: true, tags: ['a', 'b'] };
  for (const Exporter of [JsonExporter, ProtobufExporter]) {
    for (const compression of ['none', 'gzip']) {
      const exporter = new Exporter({ url: `${origin}/v1/traces`, compression });
      const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
      const tracer = provider.getTracer('test');
      const root = tracer.startSpan('ask', { attributes: { command: `deploy ${SECRET}` } });
      const child = tracer.startSpan('fetch', { attributes }, trace.setSpan(ROOT_CONTEXT, root));
      child.addEvent('retry').setStatus({ code: SpanStatusCode.ERROR, message: 'timed out' }).end();
      root.end();
      await provider.forceFlush();
      await provider.shutdown();
    }
  }
  assert.equal((await stop()).status, 0);
  const saved = readFileSync(file, 'utf8');
  assert.ok(!saved.includes(SECRET) && !saved.includes('$traceglass'));
  const { runs, diagnostics } = readTrace(saved);
  assert.deepEqual([runs.length, diagnostics], [4, []]);
  for (const { events } of runs) {
    const child = events.find(({ name }) => name === 'fetch');
    assert.deepEqual(
      [child.attributes, child.error, child.logs[0].name, events[child.parent].name],
      [attributes, 'timed out', 'retry', 'ask'],
    );
  }
});

test('producers in several formats at once stay apart, in the feed and in the file', async (context) => {
  const folder = temporary(context);
  const [file, patterns] = [join(folder, 'all.jsonl'), join(folder, 'patterns')];
  writeFileSync(file, `${jsonLines([user('Earlier')])}{"cut`);
  writeFileSync(patterns, '/plum-\\d+/');
  const { origin, feed, stop } = await serving(context, ['serve', '--append', file, '--redact-patterns', patterns]);
  const watched = await fetch(feed);
  const sockets = [await connect(origin), await connect(origin)];
  const post = (record, query = '') => ask(`${origin}/v1/events${query}`, { body: JSON.stringify(record) });
  for (const [turn, say] of [user, assistant].entries()) {
    sockets[0].send(JSON.stringify(say('socket')));
    sockets[0].send(turn ? '{"$traceglass":"end"}' : 'not JSON');
    sockets[1].send(gzipSync(JSON.stringify(claudeLine(say('claude')))));
    await post(say('plum-7'));
    await post(boundaryEvent(turn ? 'run.succeeded' : 'run.started'));
    assert.equal((await post(say('named'), '?source=other')).body, '{"records":1,"problems":0}');
  }
  await Promise.all(sockets.map((socket) => (socket.close(), once(socket, 'close'))));
  await stop();

  const chats = ['socket', 'claude', '[REDACTED:custom]', 'named'].map((said) => `user "${said}",assistant "${said}"`);
  const expected = [...chats, 'step run.started "",step run.succeeded ""'];
  const sent = await watched.text();
  assert.equal(sent.match(/"end"/g).length, 1);
  for (const [input, more] of [
    [sent, []],
    [readFileSync(file), ['user "Earlier"']],
  ]) {
    const { runs, diagnostics } = readTrace(input);
    assert.deepEqual(runs.map((run) => gists(run).join()).sort(), [...expected, ...more].sort());
    assert.match(diagnostics.at(-1).message, /^socket 1: Frame 2: /);
  }
});

test('a secret that is split between frames is not appended, and Ctrl-C writes what was held', async (context) => {
  const file = join(temporary(context), 'traces.jsonl');
  const { origin, stop } = await serving(context, ['serve', '--append', file]);
  const socket = await connect(origin);
  for (const text of ['Use ', SECRET.slice(0, 9), SECRET.slice(9), ' now\n'])
    socket.send(
      JSON.stringify({
        id: `evt_${text.length}`,
        ts: '2026-01-01T00:00:00Z',
        sessionId: 's',
        type: 'CommandOutput',
        payload: { stream: 'stdout', text, raw: text },
      }),
    );
  await stop();
  assert.match(gists(readTrace(readFileSync(file)).runs[0]).join(), /Use \[REDACTED:github_token\] now/);
});

test('what is not allowed, not understood or too large is refused clearly', async (context) => {
  const { url, origin, feed, stop } = await serving(context, ['serve']);
  const traces = `${origin}/v1/traces`;
  const protobuf = { 'content-type': 'application/x-protobuf' };
  const cases = [
    [200, /<trace-viewer/, url.href],
    [403, /token/, origin],
    [403, /token/, `${origin}/trace?token=wrong`],
    [403, /only to 127/, feed, { headers: { host: `rebound.example:${url.port}` } }],
    [403, /other origins/, feed, { headers: { origin: 'http://other.example' } }],
    [403, /other origins/, traces, { headers: { ...JSON_TYPE, origin: 'null' }, body: '{}' }],
    [404, /nothing/, origin, { path: `/../package.json${url.search}` }],
    [404, /Post OTLP/, `${origin}/v1/metrics`, { body: '{}' }],
    [200, /^{}$/, traces, { headers: JSON_TYPE, body: '{}' }],
    [200, /^$/, traces, { headers: protobuf, body: '' }],
    [405, /only POST/, traces],
    [415, /x-protobuf/, traces, { body: '{}' }],
    [400, /^{"code":3,"message":"The body is not a JSON/, traces, { headers: JSON_TYPE, body: '{' }],
    [400, /^.{4}This is not an OTLP/s, traces, { headers: protobuf, body: Buffer.of(10, 9) }],
    [400, /gzip/, traces, { headers: { ...JSON_TYPE, 'content-encoding': 'gzip' }, body: '{}' }],
    [400, /no JSON records/, `${origin}/v1/events`, { body: 'hello' }],
    [413, /32 MiB/, traces, { headers: JSON_TYPE, body: OVER_LIMIT }],
    [413, /32 MiB/, traces, { headers: { ...JSON_TYPE, 'transfer-encoding': 'chunked' }, body: OVER_LIMIT }],
    [413, /Unpacked/, traces, { headers: { ...JSON_TYPE, 'content-encoding': 'gzip' }, body: gzipSync(OVER_LIMIT) }],
  ];
  for (const [status, message, target, options] of cases) {
    const answer = await ask(target, options);
    assert.equal(answer.status, status, String(message));
    assert.match(answer.body, message);
  }
  const foreign = new WebSocket(`ws://${url.host}/v1/events`, { origin: 'http://other.example' });
  assert.match((await once(foreign, 'error'))[0].message, /403/);
  const socket = await connect(origin);
  socket.send(OVER_LIMIT);
  assert.equal((await once(socket, 'close'))[0], 1009);

  const busy = cli('serve', '--no-open', '--port', url.port);
  assert.deepEqual([busy.status, busy.stdout], [2, '']);
  assert.match(busy.stderr, new RegExp(`Port ${url.port} is in use`));
  const left = once(await connect(origin), 'close');
  const { status, stderr } = await stop();
  assert.deepEqual([status, (await left)[0]], [0, 1001]);
  assert.match(stderr, /Frame 1 is larger than the limit of 32 MiB/);
});

test('view sends a folder redacted, and starts the browser with an address that works once', async (context) => {
  const [folder, tools] = [temporary(context), temporary(context)];
  writeFileSync(join(folder, 'chat.json'), JSON.stringify([user(`Use ${SECRET}`)], null, 2));
  writeFileSync(join(folder, 'settings.json'), '{"name":"private"}');
  const [browser, opened] = [join(tools, 'browser'), join(tools, 'opened')];
  writeFileSync(browser, `#!/bin/sh\necho "$1" > "${opened}.new" && mv "${opened}.new" "${opened}"\n`, { mode: 0o755 });
  const { url, feed } = await serving(context, ['view', folder], { BROWSER: browser });
  const { body } = await ask(feed);
  assert.doesNotMatch(body, /private|ghp_/);
  const { runs, diagnostics } = readTrace(body);
  assert.match(gists(runs[0])[0], /Use \[REDACTED/);
  assert.match(diagnostics[0].message, /settings.json: No trace could be read. Found an object with the key name/);

  while (!existsSync(opened)) await setTimeout(20);
  const launch = readFileSync(opened, 'utf8').trim();
  assert.deepEqual([(await ask(launch)).headers.location, (await ask(launch)).status], [`/${url.search}`, 403]);

  const plain = await serving(context, ['view', join(folder, 'chat.json'), '--no-redact']);
  assert.ok((await ask(plain.feed)).body.includes(SECRET));
  for (const [name, message] of [
    ['settings.json', /No trace could be read/],
    ['absent', /Cannot read/],
  ]) {
    const { status, stderr } = cli('view', join(folder, name), '--no-open', '--port', '0');
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test('a page of an allowed origin reads the feed with the token, and does nothing else', async (context) => {
  const [page, token] = ['http://localhost:5173', 'the-same-at-each-launch'];
  const start = () =>
    serving(context, ['serve', '--no-open', '--allow-origin', `${page}/`], { TRACEGLASS_TOKEN: token });
  const { origin, url, feed } = await start();
  assert.equal(url.searchParams.get('token'), token);
  const headers = { origin: page };
  for (const [status, allowed, target, options] of [
    [204, page, feed, { headers, method: 'OPTIONS' }],
    [403, page, `${origin}/trace`, { headers }],
    [403, undefined, feed, { headers: { origin: 'http://localhost:5174' } }],
    [403, undefined, feed, { headers: { ...headers, host: 'rebound.example' } }],
    [403, undefined, url.href, { headers }],
    [403, undefined, `${origin}/v1/events`, { headers, body: '{}' }],
  ] as const) {
    const answer = await ask(target, options);
    assert.deepEqual([answer.status, answer.headers['access-control-allow-origin']], [status, allowed], target);
  }

  const readAfterSending = async (server, texts: string[], lastId = '') => {
    await ask(`${server.origin}/v1/events`, { body: jsonLines(texts.map((each) => user(each))) });
    const [response] = await once(
      request(server.feed, { headers: { ...headers, 'last-event-id': lastId } }).end(),
      'response',
    );
    let seen = '';
    for await (const chunk of response) if ((seen += chunk).includes('"ready"')) break;
    return seen;
  };
  const [, lastId] = /^id: (.*)$/m.exec(await readAfterSending({ origin, feed }, ['one']))!;
  assert.doesNotMatch(await readAfterSending({ origin, feed }, ['two'], lastId), /"one"/);
  // An id from an earlier launch must not make the next one skip anything.
  assert.match(await readAfterSending(await start(), ['three', 'four'], lastId), /"three"[^]*"four"/);
});

test('an origin that is no single page, and a token that could be guessed, are refused', async (context) => {
  for (const origin of ['*', 'null', 'https://*.example.com', 'http://localhost:5173/runs'])
    await assert.rejects(serving(context, ['serve', '--allow-origin', origin]), /origin of one page/);
  await assert.rejects(serving(context, ['serve', '--no-open'], { TRACEGLASS_TOKEN: 'short' }), /16 or more/);
});
