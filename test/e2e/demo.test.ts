import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { WebSocketServer } from 'ws';
import { examples } from '../../demo/examples.ts';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { startServer } from '../../scripts/serve.ts';

const POLICY =
  "default-src 'self'; connect-src 'self' ws://127.0.0.1:*; img-src 'self' data:; require-trusted-types-for 'script'";
const SECRET = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6'].join('_');
const chat = (text) => JSON.stringify([{ role: 'user', content: text }]);
const step = (type, attempt) => ({
  system: 'guard',
  runId: 'live-run',
  ts: '2026-01-01T00:00:00Z',
  type,
  attempt,
  data: {},
});

let browser, server, page, complaints;

before(async () => {
  browser = await launchBrowser();
  server = await startServer({ headers: { 'Content-Security-Policy': POLICY } });
});
after(async () => {
  await browser.close();
  await server.close();
});
beforeEach(async () => {
  page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(15_000);
  complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  await page.addInitScript(`for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation'])
    addEventListener(type, (event) => console.log(type, event.message ?? event.violatedDirective ?? event.reason))`);
  await page.goto(server.url);
  await page.locator('trace-sequence [part=row]').first().waitFor();
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(complaints, []);
});

const shows = (text) => page.locator('#shot-run-inspector').getByText(text).first().waitFor();

async function paste(text) {
  await page.getByRole('button', { name: 'Paste' }).click();
  await page.getByRole('textbox', { name: 'Log' }).fill(text);
  await page.getByRole('button', { name: 'Show', exact: true }).click();
}

async function socketServer(context) {
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  context.after(() => sockets.close());
  await once(sockets, 'listening');
  await page.getByLabel('WebSocket URL').fill(`ws://127.0.0.1:${sockets.address().port}`);
  return async () => {
    const connection = once(sockets, 'connection');
    await page.getByRole('button', { name: 'Connect', exact: true }).click();
    return (await connection)[0];
  };
}

test('the six screenshot anchors are in the document and have a size', async () => {
  for (const name of ['header', 'controls', 'runs-list', 'run-inspector', 'event-details', 'layout']) {
    const anchor = await page.evaluate((id) => {
      const { dataset, offsetHeight } = document.querySelector(id);
      return [dataset.shot, offsetHeight > 20];
    }, `#shot-${name}`);
    assert.deepEqual(anchor, [name, true]);
  }
});

test('every example opens without problems in every tab', async () => {
  for (const { title } of examples.toReversed()) {
    const loaded = page.evaluate(
      () => new Promise((done) => addEventListener('trace-load', ({ detail }) => done(detail.trace.diagnostics))),
    );
    await page.getByLabel('Example').selectOption({ label: title });
    assert.deepEqual(await loaded, []);
    const tabs = page.locator('#shot-run-inspector').getByRole('tab');
    // At first the tabs may still be those of the example before.
    for (let index = 0; index === 0 || index < (await tabs.count()); index++) {
      const tab = tabs.nth(index);
      await tab.click();
      // The other tabs may rightly be empty.
      if (/Sequence|Transcript|Waterfall|Attempts/.test(await tab.textContent()))
        await page.locator('#shot-run-inspector [part=row]').first().waitFor();
    }
  }
});

test('a link reopens the example, view, filter and selection', async () => {
  const search = page.getByRole('searchbox');
  const transcript = page.getByRole('tab', { name: 'Transcript' });
  await page.getByLabel('Example').selectOption({ label: 'Parallel calls (OpenAI)' });
  await page.locator('trace-viewer [part=footer]').getByText('openai-chat').waitFor();
  await transcript.click();
  await search.fill('kind:assistant');
  await search.press('Enter');
  await page.waitForURL(/#example=trip-planner.json&run=.*&view=transcript&event=\d+&filter=kind:assistant$/);
  const link = page.url();
  const isRestored = async () => {
    await page
      .getByText(/^1 of \d+$/)
      .first()
      .waitFor();
    assert.deepEqual(
      [await search.inputValue(), await transcript.getAttribute('aria-selected')],
      ['kind:assistant', 'true'],
    );
  };
  await page.reload();
  await isRestored();

  await paste(chat('My own log'));
  await shows('My own log');
  assert.doesNotMatch(page.url(), /example|filter/);
  await page.evaluate((url) => location.assign(url), link);
  await isRestored();
});

test('a log can be pasted, picked and dropped', async () => {
  await paste(chat('From the clipboard'));
  await shows('From the clipboard');
  await page
    .locator('#file')
    .setInputFiles({ name: 'log.bin', mimeType: 'text/plain', buffer: Buffer.from(chat('From the picker')) });
  await shows('From the picker');
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'log.json'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, chat('From a drop'));
  await shows('From a drop');
});

test('a socket sends one event or an array a frame, and a bad frame costs only itself', async (context) => {
  const socket = await (await socketServer(context))();
  await page.getByText('Waiting for events').first().waitFor();
  socket.send(JSON.stringify(step('run.started')));
  await shows('run started');
  socket.send('not JSON');
  socket.send(JSON.stringify([step('attempt.started', 1), step('run.succeeded')]));
  await shows('run succeeded');
  await page.getByText('1 problem in the input').waitFor();

  const closed = once(socket, 'close');
  await page.getByRole('button', { name: 'Disconnect' }).click();
  await closed;
  await shows('run succeeded');
});

test('a lost connection says so, keeps its events and can be made again', async (context) => {
  const connect = await socketServer(context);
  const first = await connect();
  first.send(JSON.stringify(step('run.started')));
  await shows('run started');
  first.terminate();
  await page.getByRole('alert').getByText('The connection was lost').waitFor();
  await shows('run started');

  const second = await connect();
  const closed = once(second, 'close');
  await page.getByText('Waiting for events').first().waitFor();
  await page.evaluate(() => document.querySelector('trace-viewer').remove());
  await closed;
});

test('copies and downloads are redacted, and mermaid loads only for the SVG', async () => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const clipboard = async (name) => {
    await page.evaluate(() => navigator.clipboard.writeText(''));
    await page.getByRole('button', { name }).click();
    return page.evaluate(async () => {
      for (;;) {
        const text = await navigator.clipboard.readText();
        if (text !== '') return text;
      }
    });
  };
  const download = async (name) => {
    const started = page.waitForEvent('download');
    await page.getByRole('button', { name }).click();
    return readFileSync(await (await started).path(), 'utf8');
  };
  await paste(chat(`Deploy with ${SECRET}`));
  await page.locator('trace-sequence [part=row]').getByText('Deploy with').click();
  const outputs = [await clipboard('Copy message')];
  await page.getByRole('tab', { name: 'Raw' }).click();
  outputs.push(await clipboard('Copy source record'));
  await page.getByRole('button', { name: 'Export' }).click();
  for (const name of ['Copy as Mermaid', 'Copy as Markdown', 'Copy as text']) outputs.push(await clipboard(name));
  outputs.push(await download('Download as JSON'));
  assert.equal(requests.filter((url) => url.includes('mermaid')).length, 0);
  outputs.push(await download('Download as SVG'));

  assert.match(outputs[2], /^sequenceDiagram/);
  assert.match(outputs.at(-1), /<svg/);
  for (const output of outputs)
    assert.ok(output.includes('Deploy with') && !output.includes(SECRET.slice(0, 12)), output);
});

test('one script and one tag work from a file, SVG included', async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const script = `<script src="${pathToFileURL(resolve('dist/traceglass.js'))}"></script>`;
  const inline = `<trace-sequence><script type="application/json">${chat('Inline')}</script></trace-sequence>`;
  writeFileSync(
    join(folder, 'page.html'),
    `<!doctype html>${script}${script}${inline}<trace-sequence src="run.json"></trace-sequence>`,
  );
  await page.goto(pathToFileURL(join(folder, 'page.html')).href);
  await page.getByRole('alert').getByText('serve the folder over HTTP').waitFor();
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download as SVG' }).click();
  assert.match(readFileSync(await (await started).path(), 'utf8'), /Inline/);
});
