// The built script in pages that are not ours.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { startServer } from '../../scripts/serve.ts';

const POLICY = "default-src 'self'; require-trusted-types-for 'script'";
const VIEWS = readdirSync('components').filter((name) => name.includes('-') && name !== 'trace-source');
const chat = (count) =>
  Array.from({ length: count }, (_, at) => ({ role: at % 2 ? 'assistant' : 'user', content: `Line ${at}.` }));
const root = mkdtempSync(join(tmpdir(), 'traceglass-guest-'));

let browser, server, page, complaints, requests;

before(async () => {
  for (const name of readdirSync('dist').filter((each) => /^traceglass.*\.js$/.test(each)))
    cpSync(join('dist', name), join(root, name));
  cpSync('demo/examples/coding-agent.jsonl', join(root, 'run.jsonl'));
  writeFileSync(join(root, 'long.json'), JSON.stringify(chat(500)));
  writeFileSync(join(root, 'favicon.ico'), '');
  browser = await launchBrowser(['--js-flags=--expose-gc']);
  server = await startServer({ root, headers: { 'Content-Security-Policy': POLICY } });
});
after(async () => {
  await browser.close();
  await server.close();
  rmSync(root, { recursive: true });
});
beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1100, height: 700 } });
  page.setDefaultTimeout(20_000);
  [complaints, requests] = [[], []];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('request', (request) => requests.push(request.url().slice(server.url.length)));
  await page.addInitScript(`for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation'])
    addEventListener(type, (event) => console.log(type, event.message ?? event.violatedDirective ?? event.reason))`);
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(complaints, []);
});

async function open(body, script = '<script src="traceglass.js"></script>') {
  writeFileSync(join(root, 'page.html'), `<!doctype html><html lang="en"><meta charset="utf-8">${script}<body>${body}`);
  await page.goto(`${server.url}page.html`);
}

const rowsOf = (selector) => page.locator(`${selector} [part=row]`);
const loadedCount = () =>
  page.evaluate(() => [...document.querySelectorAll('trace-sequence')].filter((each) => each.trace).length);

test('every element draws under a strict policy, and leaves the window as it was', async () => {
  await open(
    VIEWS.map(
      (tag) => `<${tag} src="run.jsonl" loading="eager"></${tag}><${tag} src="long.json" loading="eager"></${tag}>`,
    ).join(''),
  );
  await page.locator('trace-viewer').first().getByText('est.').first().waitFor();
  await page.locator('trace-transcript .token-kwd').first().waitFor({ state: 'attached' });
  const widths = await page
    .locator('body > trace-waterfall .bar')
    .evaluateAll((bars) => bars.map((bar) => bar.offsetWidth));
  assert.ok(widths[0] > 250 && widths[2] > 30 && widths[2] < widths[0] / 4, `${widths}`);
  await page.setViewportSize({ width: 500, height: 400 });
  await page.mouse.wheel(0, 2000);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.match(await page.evaluate(() => String(scrollTo)), /native code/);
});

test('properties set before the definition count', async () => {
  await open('<trace-sequence></trace-sequence>', '');
  await page.evaluate(
    (data) => Object.assign(document.querySelector('trace-sequence'), { data, withoutFooter: true }) && undefined,
    chat(3),
  );
  writeFileSync(join(root, 'late.js'), "import './traceglass.js';");
  await page.evaluate(`import('/late.js')`);
  await rowsOf('trace-sequence').nth(2).waitFor();
  assert.equal(await page.locator('[part=footer]').count(), 0);
});

test('a moved element keeps its trace and selection, and still scrolls', async () => {
  await open('<div id="a"><trace-sequence src="long.json"></trace-sequence></div><div id="b"></div>');
  await rowsOf('trace-sequence').nth(3).click();
  await page.evaluate(() => document.querySelector('#b').append(document.querySelector('trace-sequence')));
  await page.locator('#b [aria-selected=true]').getByText('Line 3.').waitFor();
  await page.getByRole('listbox').evaluate((list) => (list.scrollTop = list.scrollHeight));
  await page.getByText('Line 499.').waitFor();
  assert.equal(requests.filter((url) => url === 'long.json').length, 1);
});

test('an element in a hidden tab loads when it is shown, or when a visible one needs it', async () => {
  await open(
    '<div hidden><trace-sequence src="long.json"></trace-sequence></div><div hidden><run-list id="far" src="run.jsonl"></run-list></div><trace-waterfall for="far"></trace-waterfall>',
  );
  await rowsOf('trace-waterfall').first().waitFor();
  assert.ok(!requests.includes('long.json'));
  await page.evaluate(() => (document.querySelector('div').hidden = false));
  await page.getByText('Line 10.').waitFor();
});

test('fifty elements load only as they near the viewport', async () => {
  await open(Array.from({ length: 50 }, (_, at) => `<trace-sequence src="long.json?${at}"></trace-sequence>`).join(''));
  await rowsOf('trace-sequence').first().waitFor();
  await page.waitForLoadState('networkidle');
  assert.ok((await loadedCount()) < 12);
  await page.locator('trace-sequence').last().scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector('trace-sequence:last-of-type').trace);
  assert.ok((await loadedCount()) < 30);
});

test('fifty elements with one URL fetch it once, and keep their own selection and pushes', async () => {
  await open('<trace-sequence src="long.json" loading="eager"></trace-sequence>'.repeat(50));
  await page.waitForFunction(() => [...document.querySelectorAll('trace-sequence')].every((each) => each.trace));
  assert.equal(requests.filter((url) => url === 'long.json').length, 1);
  await rowsOf('trace-sequence').first().click();
  assert.equal(await page.locator('[aria-selected=true]').count(), 1);
  await page.evaluate(() => document.querySelector('trace-sequence').push({ role: 'user', content: 'Mine' }));
  await page.waitForFunction(() => document.querySelector('trace-sequence').trace?.runs[0].events.length === 501);
  assert.equal(
    await page.evaluate(() => document.querySelectorAll('trace-sequence')[1].trace.runs[0].events.length),
    500,
  );
});

test('a file that fails to load stops only the elements that need it, until a later need gets it', async () => {
  await page.route('**/traceglass-diff.js', (route) => route.abort(), { times: 1 });
  await open('<trace-diff id="d" src="run.jsonl"></trace-diff><trace-sequence for="d"></trace-sequence>');
  await page.locator('#d').getByRole('alert').getByText('traceglass-diff.js').waitFor();
  await rowsOf('trace-sequence').first().waitFor();
  assert.match(complaints.splice(0).join(), /^Failed to load resource[^,]*$/);
  await page.evaluate(() => document.body.append(Object.assign(document.createElement('trace-diff'), { for: 'd' })));
  await page.locator('trace-diff:not(#d) :is([part=row], .state.neutral)').first().waitFor();
  await rowsOf('trace-sequence').first().click();
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test('without the virtualizer, only a long list says that it is missing', async () => {
  const map = readdirSync('dist/cdn').find(
    (name) => name.endsWith('.map') && readFileSync(join('dist/cdn', name), 'utf8').includes('list/row-layout.ts"'),
  );
  await page.route('**/cdn/*', (route) => {
    const name = route.request().url().split('/').at(-1);
    return `${name}.map` === map ? route.abort() : route.fulfill({ path: join('dist/cdn', name) });
  });
  await open(
    `<trace-sequence id="long" src="long.json"></trace-sequence><event-detail for="long"></event-detail>
    <trace-sequence id="short"><script type="application/json">${JSON.stringify(chat(2))}</script></trace-sequence>`,
    '<script type="module" src="cdn/elements.js"></script>',
  );
  await page.locator('#long').getByText('Could not load a part').waitFor();
  await page.locator('event-detail').getByText('openai-chat').waitFor();
  await rowsOf('#short').first().click();
  assert.equal(await page.getByRole('alert').count(), 1);
  complaints = complaints.filter((text) => !text.startsWith('Failed to load resource'));
});

/** The heap without compiled code, which grows for thousands of turns as V8 optimises, and without Blink's caches. */
async function sizeOfData(session) {
  let text = '';
  const collect = ({ chunk }) => (text += chunk);
  session.on('HeapProfiler.addHeapSnapshotChunk', collect);
  await session.send('HeapProfiler.takeHeapSnapshot');
  session.off('HeapProfiler.addHeapSnapshotChunk', collect);
  const { snapshot, nodes } = JSON.parse(text);
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = ['type', 'self_size'].map((field) => fields.indexOf(field));
  let total = 0;
  for (let at = 0; at < nodes.length; at += fields.length)
    if (!['code', 'native'].includes(types[type][nodes[at + type]])) total += nodes[at + size];
  return total;
}

test('mounting and removing 500 times leaks nothing', async () => {
  // What is loaded on first use stays, so it must all be there before the first measure.
  const views = VIEWS.map((tag) => `<${tag} src="run.jsonl" loading="eager"></${tag}>`).join('');
  await open(`<trace-source id="kept" src="long.json"></trace-source><main>${views}</main>`);
  await page.locator('trace-viewer').getByText('est.').first().waitFor();
  await page.locator('trace-transcript .token-kwd').first().waitFor({ state: 'attached' });
  await rowsOf('main > trace-files').first().waitFor();
  await page.evaluate(() => document.querySelector('main').remove());
  const session = await page.context().newCDPSession(page);
  const churn = async (times) => {
    await page.evaluate(
      async ([tags, count, data]) => {
        for (let turn = 0; turn < count; turn++) {
          const element = document.createElement(tags[turn % tags.length]);
          document.body.append(Object.assign(element, [{ data }, { for: 'kept' }, { src: 'run.jsonl' }][turn % 3]));
          await element.updateComplete;
          if (turn % 5 === 0) await new Promise(requestAnimationFrame);
          element.remove();
        }
        await new Promise((done) => setTimeout(done, 300));
      },
      [VIEWS, times, chat(60)],
    );
    for (let round = 0; round < 3; round++) await session.send('HeapProfiler.collectGarbage');
    return { ...(await session.send('Memory.getDOMCounters')), data: await sizeOfData(session) };
  };
  const start = await churn(3 * VIEWS.length);
  const end = await churn(500);
  assert.ok(end.nodes - start.nodes < 500, `nodes: ${start.nodes} to ${end.nodes}`);
  assert.ok(
    end.jsEventListeners - start.jsEventListeners < 50,
    `listeners: ${start.jsEventListeners} to ${end.jsEventListeners}`,
  );
  assert.ok(end.data - start.data < 100_000, `data: ${start.data} to ${end.data} bytes`);
});

for (const tag of ['trace-sequence', 'trace-transcript', 'trace-waterfall', 'attempt-timeline', 'trace-viewer']) {
  test(`printing <${tag}> includes the last of 500 events`, async (context) => {
    if (spawnSync('pdftotext', ['-v']).error) return context.skip('pdftotext, from poppler, is not installed');
    await open(`<${tag} src="long.json"></${tag}>`);
    await rowsOf(tag).first().waitFor();
    const text = execFileSync('pdftotext', ['-', '-'], { input: await page.pdf(), encoding: 'utf8' });
    assert.equal(new Set(text.match(/Line \d+\./g)).size, 500);
    await page.waitForFunction((name) => document.querySelector(name).offsetHeight < 800, tag);
  });
}

test('forced colours keep the arrows, bars and selection visible', async () => {
  await page.emulateMedia({ forcedColors: 'active' });
  await open('<trace-sequence id="s" src="run.jsonl"></trace-sequence><trace-waterfall for="s"></trace-waterfall>');
  await rowsOf('trace-sequence').first().click();
  const style = (selector, property) =>
    page
      .locator(selector)
      .first()
      .evaluate((each, name) => getComputedStyle(each)[name], property);
  const canvas = await style('trace-sequence', 'backgroundColor');
  assert.notEqual(await style('.bar', 'backgroundColor'), canvas);
  assert.notEqual(await style('.arrow', 'borderTopColor'), canvas);
  assert.equal(await style('[aria-selected=true]', 'outlineStyle'), 'solid');
});

test('nothing moves for a reader who asked for reduced motion', async () => {
  await page.route('**/slow.json', () => undefined);
  const animations = () => page.locator('trace-sequence').evaluate((each) => each.shadowRoot.getAnimations().length);
  await open('<trace-sequence src="slow.json"></trace-sequence>');
  await page.getByRole('progressbar').waitFor({ state: 'attached' });
  assert.equal(await animations(), 1);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  assert.equal(await animations(), 0);
});

test('right-to-left text reads from the right, in a diagram that keeps its direction', async () => {
  const data = JSON.stringify([{ role: 'user', content: 'שלום עולם!' }]);
  await open(
    `<div dir="rtl"><trace-sequence id="s"><script type="application/json">${data}</script></trace-sequence><trace-transcript for="s"></trace-transcript></div>`,
  );
  for (const selector of ['trace-sequence .words', 'trace-transcript .text']) {
    const [first, last] = await page.locator(selector).evaluate((each) => {
      const text = [...each.childNodes].find((node) => node.nodeType === Node.TEXT_NODE && node.data.includes('!'));
      return [0, text.length - 1].map((at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
      });
    });
    assert.ok(last < first, selector);
  }
  const [user, assistant] = await page.locator('.party').evaluateAll((heads) => heads.map((head) => head.offsetLeft));
  assert.ok(user < assistant);
});
