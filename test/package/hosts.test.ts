import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { npm } from '../../scripts/hosts/npm.ts';
import { listTags } from '../../scripts/manifest/analyze.ts';
import { startServer, type StaticServer } from '../../scripts/serve.ts';
import { installedHosts } from './installed.ts';
import { quietPage, runModule } from './support.ts';

const STRICT = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html traceglass";
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

const rows = (page: Page, host: string): Locator => page.locator(`${host} [part~=row]`);
const shows = (page: Page, host: string, text: string | RegExp): Promise<void> =>
  page.locator(host).getByText(text).first().waitFor();
const registered = (page: Page): Promise<string[]> =>
  page.evaluate((tags) => tags.filter((tag) => customElements.get(tag)), listTags());
const styleOf = (target: Locator, name: string): Promise<string> =>
  target.first().evaluate((element, property) => getComputedStyle(element).getPropertyValue(property), name);

describe('the hosts, built from the tarball', () => {
  let project: string;
  let browser: Browser;
  let plain: StaticServer;
  let strict: StaticServer;

  before(async () => {
    project = installedHosts();
    // React and Vue warn only in their development builds.
    npm(project, ['run', 'build'], { NODE_ENV: 'development' });
    const root = join(project, 'dist');
    plain = await startServer({ root });
    strict = await startServer({ root, headers: { 'content-security-policy': STRICT } });
    browser = await launchBrowser();
  });

  after(() => Promise.all([browser?.close(), plain?.close(), strict?.close()]));

  async function open(t: TestContext, url: string, options?: BrowserContextOptions): Promise<Page> {
    const page = await quietPage(t, browser, options);
    await page.goto(url);
    return page;
  }

  const fileUrl = (path: string): string => pathToFileURL(join(project, 'dist', path)).href;

  async function downloadedSvg(page: Page, host: string): Promise<string> {
    const download = page.waitForEvent('download');
    await page.locator(host).getByRole('button', { name: 'Download as SVG' }).click();
    return readFileSync(await (await download).path(), 'utf8');
  }

  describe('static HTML', () => {
    it('shows an inline and a fetched log, and loads Mermaid, under a strict policy', async (t) => {
      const page = await open(t, `${strict.url}static/`);
      await shows(page, '#inline [part~=row]', 'on its way back');
      await page.locator('#fetched').scrollIntoViewIfNeeded();
      await shows(page, '#fetched', 'Somewhere dry');
      assert.match(await downloadedSvg(page, '#inline'), /<svg[^]*refund/);
    });

    it('works from file://, where a src explains itself', async (t) => {
      const page = await open(t, fileUrl('static/index.html'));
      await shows(page, '#inline [part~=row]', 'on its way back');
      await page.locator('#fetched').scrollIntoViewIfNeeded();
      await shows(page, '#fetched', /opened from a file.*serve the folder/);
      assert.match(await downloadedSvg(page, '#inline'), /<svg[^]*refund/);
    });

    it('shows an image from a log once img-src allows data:', async (t) => {
      const headers = { 'content-security-policy': `${STRICT}; img-src 'self' data:` };
      const server = await startServer({ root: join(project, 'dist'), headers });
      t.after(server.close);
      const page = await open(t, `${server.url}cdn/`);
      const content = [{ type: 'image_url', image_url: { url: `data:image/png;base64,${PIXEL}` } }];
      await page
        .locator('trace-transcript')
        .evaluate((element, data) => void Object.assign(element, { data }), [{ role: 'user', content }]);
      const width = await page
        .locator('trace-transcript img')
        .evaluate((image: HTMLImageElement) => image.decode().then(() => image.naturalWidth));
      assert.equal(width, 1);
    });
  });

  describe('the modules for CDNs', () => {
    it('show a log under a strict policy, and register only the tag asked for', async (t) => {
      const page = await open(t, `${strict.url}cdn/`);
      await rows(page, 'trace-transcript').first().waitFor();
      assert.deepEqual(await registered(page), ['trace-transcript']);
    });

    it('have an entry for each tag, and one for all', async (t) => {
      const page = await open(t, plain.url);
      for (const tag of listTags()) {
        await page.goto(plain.url);
        await page.evaluate(`import('/traceglass/cdn/${tag}.js')`);
        assert.ok((await registered(page)).includes(tag), tag);
      }
      await page.goto(plain.url);
      await page.evaluate("import('/traceglass/cdn/elements.js')");
      assert.deepEqual(await registered(page), listTags());
    });

    it('load from another origin, lazy parts included', async (t) => {
      const cdn = await startServer({
        root: join(project, 'dist/traceglass/cdn'),
        headers: { 'access-control-allow-origin': '*' },
      });
      t.after(cdn.close);
      writeFileSync(
        join(project, 'dist/elsewhere.html'),
        `<link rel="icon" href="icon.svg"><script type="module" src="${cdn.url}trace-sequence.js"></script>
        <trace-sequence src="logs/trip-planner.json"></trace-sequence>`,
      );
      const page = await open(t, `${plain.url}elsewhere.html`);
      assert.match(await downloadedSvg(page, 'trace-sequence'), /<svg[^]*forecast/);
    });
  });

  describe('React', () => {
    it('renders on the server', async (t) => {
      const page = await open(t, `${plain.url}react/`, { javaScriptEnabled: false });
      await shows(page, 'trace-sequence#trip', 'finds a train');
    });

    it('hydrates with no warning, and passes properties, events and refs through the wrappers', async (t) => {
      const assets = join(project, 'dist/react/assets');
      const canWarn = (name: string) => readFileSync(join(assets, name), 'utf8').includes('A tree hydrated but some');
      assert.ok(readdirSync(assets).some(canWarn), 'This build of React would not warn.');

      const page = await open(t, `${plain.url}react/`);
      await shows(page, 'output', 'Read as openai');
      assert.equal(await page.locator('trace-sequence [part~=footer]').count(), 0);
      await rows(page, 'trace-sequence').filter({ hasText: 'Somewhere dry' }).click();
      await shows(page, 'output', 'Selected: message');
      await shows(page, 'event-detail', 'Somewhere dry');
      await page.getByRole('button', { name: 'Reply' }).click();
      await shows(page, 'trace-sequence', 'Book the 08:06');
      assert.deepEqual(await registered(page), ['event-detail', 'trace-sequence']);
    });

    it('passes properties, events and refs to plain tags', async (t) => {
      const page = await open(t, `${plain.url}react/tags.html`);
      await rows(page, 'trace-waterfall').first().waitFor();
      await page.getByRole('button', { name: 'Select the first' }).click();
      await page.locator('trace-waterfall [part~=row][aria-selected=true]').waitFor();
      await page.locator('.controls').getByLabel('Critical path').check();
      assert.equal(await page.evaluate("document.querySelector('trace-waterfall').criticalPath"), true);
      await rows(page, 'trace-waterfall').last().click();
      await shows(page, 'output', 'Selected:');
    });
  });

  describe('Vue', () => {
    it('binds properties and hears events', async (t) => {
      const page = await open(t, `${plain.url}vue/`);
      await shows(page, 'output', '4 runs');
      const first = rows(page, 'run-list').first();
      await first.getByText('extract-invoice').waitFor();
      await page.locator('.controls').getByRole('button', { name: 'Reverse' }).click();
      await first.getByText('triage-ticket').click();
      await shows(page, 'output', 'Selected: triage-ticket');
      await shows(page, 'attempt-timeline', 'billing');
    });

    it('knows every tag of ours, and no other', () => {
      const asked = JSON.stringify([...listTags(), 'trace-unknown', 'div']);
      const source = `import { isCustomElement } from 'traceglass/vue'; console.log(${asked}.filter(isCustomElement).join())`;
      assert.equal(runModule(project, source), listTags().join());
    });
  });

  describe('the docs site', () => {
    it('shows a trace in place of its fallback, and follows the dark switch', async (t) => {
      const page = await open(t, `${plain.url}docs/`, { viewport: { width: 1400, height: 900 } });
      await shows(page, 'trace-sequence', 'Somewhere dry');
      assert.equal(await page.getByText('Read the log').isVisible(), false);
      const light = await styleOf(page.locator('trace-sequence'), 'background-color');
      await page.getByRole('switch').first().click();
      await page.locator('html.dark').waitFor();
      assert.notEqual(await styleOf(page.locator('trace-sequence'), 'background-color'), light);
    });

    it('shows the fallback without JavaScript', async (t) => {
      const page = await open(t, `${plain.url}docs/`, { javaScriptEnabled: false });
      await shows(page, 'trace-sequence', 'Read the log');
    });
  });

  describe('the dashboard', () => {
    it('joins three elements that stand apart, under a strict policy', async (t) => {
      const page = await open(t, `${strict.url}dashboard/`);
      await shows(page, '#run-count', '4');
      await rows(page, 'run-list').filter({ hasText: 'split-refund' }).click();
      await shows(page, '#run-name', 'split-refund');
      await shows(page, 'event-detail', 'split-refund');
      await page.locator('attempt-timeline').getByRole('listitem').nth(1).click();
      await shows(page, 'event-detail', /event \d+ of/);
    });

    it("takes the host's colours and parts, and follows its dark switch", async (t) => {
      const page = await open(t, `${strict.url}dashboard/`);
      const backgrounds = () =>
        Promise.all(
          ['run-list', 'attempt-timeline', 'event-detail'].map((tag) => styleOf(page.locator(tag), 'background-color')),
        );
      assert.equal(await styleOf(rows(page, 'run-list'), 'padding-top'), '11.2px');
      assert.deepEqual(await backgrounds(), Array(3).fill('rgb(255, 253, 248)'));
      await page.getByRole('switch').check();
      assert.deepEqual(await backgrounds(), Array(3).fill('rgb(28, 26, 23)'));
    });
  });

  it('type-checks the hosts, and rejects wrong properties, events and refs', () => {
    cpSync('test/package/types/react.tsx', join(project, 'react/wrong.tsx'));
    cpSync('test/package/types/template.vue', join(project, 'vue/wrong.vue'));
    assert.doesNotThrow(() => npm(project, ['run', 'typecheck']));
  });
});
