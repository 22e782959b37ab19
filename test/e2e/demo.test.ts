import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { WebSocketServer } from 'ws';
import { examples } from '../../demo/examples.ts';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { startServer } from '../../scripts/serve.ts';
import { builtInFormats } from '../../src/formats/index.ts';
import { readTrace } from '../../src/index.ts';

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

/** Opens an example, and gives the problems found in it. */
async function open(name) {
  const loaded = page.evaluate(
    () => new Promise((done) => addEventListener('trace-load', ({ detail }) => done(detail.trace.diagnostics))),
  );
  await page.getByRole('link', { name, exact: true }).click();
  return loaded;
}

async function copied(copy) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await copy();
  return page.evaluate(async () => {
    for (;;) {
      const text = await navigator.clipboard.readText();
      if (text !== '') return text;
    }
  });
}

async function paste(text) {
  await page.getByRole('button', { name: 'Paste' }).click();
  await page.getByRole('textbox', { name: 'Log', exact: true }).fill(text);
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

test('it opens on a failure, with its cause, its findings and the sub-agent behind it in view', async () => {
  const inView = async (locator) => {
    const { y, height } = await locator.first().boundingBox();
    assert.ok(y > 0 && y + height < 800, `${locator} lies at ${y}`);
  };
  await inView(page.locator('event-detail').getByText('no such column: refunded_cents'));
  await inView(page.locator('trace-sequence [aria-selected=true]').getByText('no such column'));
  await inView(page.locator('trace-sequence').getByText('test deleted'));
  await inView(page.locator('trace-sequence [part=head]').getByText('Fix tests'));
  await inView(page.getByText('Drop a log'));
  await inView(page.locator('#snippet'));
});

test('the gallery has every format, and each example opens cleanly on its own tab', async () => {
  const formats = examples.map(({ file }) =>
    // An export names the format of the log that it was made from.
    file.endsWith('.export.json') ? 'traceglass' : readTrace(readFileSync(join('demo/examples', file))).format,
  );
  assert.deepEqual(new Set(formats), new Set(builtInFormats.map(({ id }) => id)));
  for (const { name, place } of examples.toReversed()) {
    assert.deepEqual(await open(name), [], name);
    await page.locator(`#tab-${new URLSearchParams(place).get('view')}[aria-selected=true]`).waitFor();
    await page.locator('#shot-run-inspector [part=row]').first().waitFor();
    assert.equal(await page.locator('#gallery [aria-current]').textContent(), name);
  }
});

test('the snippet follows the example, tab and theme, and works in a page of another origin', async (context) => {
  await open('LangSmith');
  await page.getByRole('tab', { name: 'Transcript' }).click();
  await page.getByLabel('Theme').selectOption('dark');
  const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
  const other = await startServer({ root: folder });
  const host = await browser.newPage();
  context.after(async () => {
    await host.close();
    await other.close();
    rmSync(folder, { recursive: true });
  });
  for (const [scope, tag] of [
    ['Whole viewer', 'trace-viewer'],
    ['This tab alone', 'trace-transcript'],
  ]) {
    await page.getByLabel('What to embed').selectOption({ label: scope });
    const snippet = await copied(() => page.locator('#copy').click());
    assert.equal(snippet, await page.locator('#snippet').textContent());
    writeFileSync(join(folder, `${tag}.html`), `<!doctype html>${snippet}`);
    await host.goto(`${other.url}${tag}.html`);
    await host.locator('trace-transcript').getByText('Compare the battery life').first().waitFor();
    assert.equal(await host.locator(`body > ${tag}`).evaluate((node) => getComputedStyle(node).colorScheme), 'dark');
  }
  await paste(chat('My own log'));
  await page.locator('#snippet').getByText('"run.json"').waitFor();
});

test('text that is pasted into the search box filters the log, and does not replace it', async () => {
  await page.evaluate(() => navigator.clipboard.writeText('is:error'));
  await page.locator('trace-search input').press('ControlOrMeta+v');
  await page.waitForURL(/filter=is/);
  assert.match(page.url(), /example=/);
});

test('a log can be loaded from a URL, and opens on the tab that suits it', async () => {
  const url = `${server.url}examples/slow-shard.jaeger.json?a="&b`;
  await page.getByLabel('Log or WebSocket URL').fill(url);
  await page.getByRole('button', { name: 'Load', exact: true }).click();
  await page.locator('trace-waterfall').getByText('POST /search').waitFor();
  assert.match(await page.locator('#snippet').textContent(), /jaeger\.json\?a=&quot;&amp;b" view="waterfall"/);
});

test('on a phone it fits, passes axe, and its controls are large enough for a finger', async (context) => {
  const phone = await browser.newPage({ viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: 'dark' });
  context.after(() => phone.close());
  await phone.goto(server.url);
  await phone.locator('event-detail').getByText('no such column').waitFor();
  assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 360);
  const tabs = await phone.getByRole('tablist', { name: 'View' }).elementHandle();
  await phone.waitForFunction((node) => getComputedStyle(node, '::after').visibility === 'visible', tabs);
  // The drawer's handle is drawn small, and has a larger area around it.
  const controls = phone.locator(':is(button:not(.drawer), select, nav a, [part=row]):visible');
  const sizes = await controls.evaluateAll((nodes) =>
    nodes.map((node) => [node.ariaLabel ?? node.textContent, Math.min(node.offsetWidth, node.offsetHeight)]),
  );
  assert.ok(sizes.length > 50);
  assert.deepEqual(
    sizes.filter(([, size]) => size < 36),
    [],
  );
  await phone.evaluate(axe.source);
  for (const width of [360, 1280]) {
    await phone.setViewportSize({ width, height: 740 });
    await phone
      .locator('trace-viewer [role=separator]')
      .first()
      .waitFor({ state: width > 700 ? 'visible' : 'detached' });
    const { violations } = await phone.evaluate('axe.run()');
    assert.deepEqual(
      violations.map(({ id, nodes }) => [id, nodes[0].html]),
      [],
    );
  }
});

test('a link reopens the example, view, filter and selection', async () => {
  const search = page.getByRole('searchbox');
  const transcript = page.getByRole('tab', { name: 'Transcript' });
  await open('OpenAI Chat');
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
  const clipboard = (name) => copied(() => page.getByRole('button', { name }).click());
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
