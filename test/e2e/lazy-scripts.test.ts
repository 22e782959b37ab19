import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { rollup } from 'rollup';
import { typescript } from '../../scripts/build/esbuild.ts';
import { lazyScripts } from '../../scripts/build/lazy-scripts.ts';
import { minify } from '../../scripts/build/minify.ts';
import { launchBrowser } from '../../scripts/find-browser.ts';

const STRICT = "default-src 'none'; script-src 'nonce-abc'; require-trusted-types-for 'script'";

describe('a lazy module in a classic script', () => {
  const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
  let browser: Browser;

  before(async () => {
    mkdirSync(join(folder, 'lazy'));
    writeFileSync(join(folder, 'lazy/heavy.ts'), 'export const word = String.raw`größe`;');
    writeFileSync(join(folder, 'main.ts'), "window.use = async () => (await import('./lazy/heavy.ts')).word;");
    const plugins = [typescript(), minify(), lazyScripts({ folder: join(folder, 'lazy') })];
    const bundle = await rollup({ input: join(folder, 'main.ts'), plugins });
    await bundle.write({ dir: join(folder, 'out'), format: 'iife', inlineDynamicImports: true });
    browser = await launchBrowser();
  });

  after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });

  async function open(policy: string) {
    const head = `<meta charset="windows-1252"><meta http-equiv="Content-Security-Policy" content="${policy}">`;
    writeFileSync(join(folder, 'page.html'), `${head}<script nonce="abc" src="out/main.js"></script>`);
    const page = await browser.newPage();
    await page.goto(pathToFileURL(join(folder, 'page.html')).href);
    return page;
  }

  const use = (page: Page) => page.evaluate('use().catch((error) => error.message)') as Promise<string>;

  it('loads once, from file://, under a nonce and Trusted Types, whatever the encoding of the page', async () => {
    const page = await open(STRICT);
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    assert.deepEqual([await use(page), await use(page)], ['größe', 'größe']);
    assert.deepEqual(requests, [pathToFileURL(join(folder, 'out/traceglass-heavy.js')).href]);
  });

  it('names the file that is missing, and tries again on the next use', async () => {
    const page = await open(STRICT);
    renameSync(join(folder, 'out/traceglass-heavy.js'), join(folder, 'away.js'));
    assert.match(await use(page), /could not load .*traceglass-heavy\.js/);
    renameSync(join(folder, 'away.js'), join(folder, 'out/traceglass-heavy.js'));
    assert.equal(await use(page), 'größe');
  });

  it('names the Trusted Types policy that the page must allow', async () => {
    assert.match(await use(await open(`${STRICT}; trusted-types other`)), /Add "traceglass" to/);
  });
});
