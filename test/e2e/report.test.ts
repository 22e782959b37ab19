import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, test, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { startServer } from '../../scripts/serve.ts';
import { costOf, readTrace } from '../../src/index.ts';
import { toHtml } from '../../src/report/html.ts';
import { viewerPage } from '../../src/report/viewer-page.ts';
import { formatCost } from '../../src/view/quantities.ts';
import { OPENAI_KEY } from '../node/redact/secrets.ts';
import { dataIn } from '../node/report/page-data.ts';
import { quietPage } from '../package/support.ts';

const MARKUP = '</script><!--<script><p id="stray">$& $\'</p>';
const call = (id: string, name: string, args: string) => ({
  role: 'assistant',
  tool_calls: [{ id, type: 'function', function: { name, arguments: args } }],
});
const LOG = {
  request: {
    model: 'gpt-4o',
    messages: [
      { role: 'user', content: `Tidy up with ${OPENAI_KEY}` },
      call('a', 'fetch', '{"order":12345678901234567891}'),
      { role: 'tool', tool_call_id: 'a', content: MARKUP },
      call('b', 'bash', '{"command":"rm -rf ~/photos"}'),
      { role: 'tool', tool_call_id: 'b', content: 'gone' },
    ],
  },
  response: {
    object: 'chat.completion',
    model: 'gpt-4o',
    choices: [{ message: { role: 'assistant', content: 'It is **spotless** now.' } }],
    usage: { prompt_tokens: 90_000, completion_tokens: 4000 },
  },
};
const trace = readTrace(LOG);

const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
let browser: Browser;
let files = 0;

before(async () => void (browser = await launchBrowser()));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens a page from file://, and fails the test if it asks for anything else, bar the `allowed` scripts. */
async function open(t: TestContext, html: string, allowed = /^$/): Promise<Page> {
  const path = join(folder, `page-${++files}.html`);
  writeFileSync(path, html);
  const page = await quietPage(t, browser, { permissions: ['clipboard-read', 'clipboard-write'] });
  const requests: string[] = [];
  page.on('request', (request) => allowed.test(request.url()) || requests.push(request.url()));
  t.after(() => assert.deepEqual(requests, [pathToFileURL(path).href]));
  await page.goto(pathToFileURL(path).href);
  return page;
}

const withoutData = (text: string) => text.replace(/"trace":"[^"]*"/, '');
const shows = (page: Page, text: string) => page.getByText(text).first().waitFor();

async function fromMenu(page: Page, label: string): Promise<void> {
  const item = page.locator('#export').getByRole('button', { name: label });
  if (!(await item.isVisible())) await page.getByRole('button', { name: 'Export' }).click();
  await item.click();
}

async function download(page: Page, label: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent('download'), fromMenu(page, label)]);
  return readFileSync(await file.path(), 'utf8');
}

test('a report shows its trace as text, with its lazy parts and its cost, and makes another', async (t) => {
  const html = await toHtml(trace);
  const page = await open(t, html);
  await shows(page, `${formatCost((await costOf(trace.runs[0]!))!.dollars)} est.`);
  await shows(page, '12345678901234567891');
  await shows(page, MARKUP);
  assert.equal(await page.locator('#stray').count(), 0);
  assert.deepEqual(await page.locator('trace-viewer').boundingBox(), { x: 0, y: 0, ...page.viewportSize() });
  await page.getByRole('tab', { name: 'Transcript' }).click();
  await page.locator('strong', { hasText: /^spotless$/ }).waitFor();
  await fromMenu(page, 'pull-request summary');
  await shows(page, 'Copied');
  assert.match(await page.evaluate('navigator.clipboard.readText()'), /destructive_command/);
  assert.equal(await page.getByRole('button', { name: 'SVG', includeHidden: true }).count(), 0);
  const again = await download(page, 'HTML report');
  assert.deepEqual(JSON.parse(dataIn(again)), JSON.parse(dataIn(html)));
  assert.equal(withoutData(again), withoutData(html));
});

test('a report runs every script that it carries, and no other', async (t) => {
  const html = await toHtml(trace);
  const carried = [...html.matchAll(/"(traceglass-[\w-]+\.js)":\{"hash"/g)].map(([, file]) => file!);
  for (const part of readdirSync('src/lazy').map((name) => name.replace('.ts', '')))
    assert.equal(carried.includes(`traceglass-${part}.js`), !/^(?:live|mermaid|prices|viewer-.*)$/.test(part), part);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.addInitScript(`new MutationObserver((changes) => changes.forEach(({ addedNodes: [node] }) =>
    window.load ??= node?.traceglassLoad)).observe(document, { childList: true, subtree: true })`);
  writeFileSync(join(folder, 'strict.html'), html.replace('</main>', '</main><script>window.ran = true</script>'));
  await page.goto(pathToFileURL(join(folder, 'strict.html')).href);
  await shows(page, 'spotless');
  for (const file of carried)
    assert.ok(await page.evaluate(`load('${file}').then((part) => Object.keys(part).length)`), file);
  assert.equal(await page.evaluate('window.ran'), undefined);
});

test('a report that was cut off or damaged says so', async (t) => {
  const html = await toHtml(trace);
  await shows(await open(t, html.slice(0, -200)), 'The file is incomplete.');
  await shows(await open(t, html.replace(/(?<="trace":".{100}).{8}/, 'AAAAAAAA')), 'The file is damaged.');
});

test('the classic script exports a selected range as a report', async (t) => {
  const script = pathToFileURL(resolve('dist/traceglass.js')).href;
  const page = await open(t, `<script src="${script}"></script><trace-viewer></trace-viewer>`, /\/dist\/traceglass/);
  await page.locator('trace-viewer').evaluate((viewer, data) => Object.assign(viewer, { data }), LOG);
  const rows = page.locator('trace-sequence [part~=row]');
  await rows.nth(3).click();
  await rows.nth(4).click({ modifiers: ['Shift'] });
  const html = await download(page, 'HTML report');
  assert.doesNotMatch(dataIn(html), /Tidy|stray|spotless/);
  await page.getByRole('checkbox', { name: '2 events' }).uncheck();
  assert.match(await download(page, 'JSON'), /Tidy up with \[REDACTED[^]*spotless/);
  await shows(await open(t, html), 'rm -rf ~/photos');
});

test('the modules for CDNs make the same report as the library', async (t) => {
  const server = await startServer({ root: 'dist/cdn' });
  t.after(() => server.close());
  const page = await quietPage(t, browser);
  const body = '<link rel="icon" href="data:,"><script type="module" src="trace-viewer.js"></script><trace-viewer>';
  await page.route(server.url, (route) => route.fulfill({ body, contentType: 'text/html' }));
  await page.goto(server.url);
  await page.locator('trace-viewer').evaluate((viewer, data) => Object.assign(viewer, { data }), LOG);
  const [made, expected] = [await download(page, 'HTML report'), await toHtml(trace)];
  assert.deepEqual(
    [withoutData(made), JSON.parse(dataIn(made))],
    [withoutData(expected), JSON.parse(dataIn(expected))],
  );
});

test('traceglass.all.js needs no file beside it', async (t) => {
  copyFileSync('dist/traceglass.all.js', join(folder, 'all.js'));
  const page = await open(t, '<script src="all.js"></script><trace-viewer></trace-viewer>', /all\.js$/);
  const data = readFileSync('test/fixtures/otlp/genai.jsonl', 'utf8');
  await page.locator('trace-viewer').evaluate((viewer, data) => Object.assign(viewer, { data }), data);
  assert.match(await download(page, 'SVG'), /^<svg/);
  assert.equal(readTrace(dataIn(await download(page, 'HTML report'))).format, 'otlp');
});

test('a viewer page reads any format from its own origin, and from no other', async (t) => {
  const [server, other] = [await startServer({ root: folder }), await startServer({ root: folder })];
  t.after(() => Promise.all([server.close(), other.close()]));
  copyFileSync('test/fixtures/otlp/genai.jsonl', join(folder, 'spans.jsonl'));
  writeFileSync(join(folder, 'viewer.html'), await viewerPage({ src: 'spans.jsonl?a=1&b="' }));
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${server.url}viewer.html`);
  assert.equal(readTrace(dataIn(await download(page, 'HTML report'))).format, 'otlp');
  const fetched = (url: string) =>
    page.evaluate(`fetch('${url}spans.jsonl', { mode: 'no-cors' }).then(() => true, () => false)`);
  assert.deepEqual([await fetched(server.url), await fetched(other.url)], [true, false]);
});
