import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { elementsOf } from '../../../scripts/manifest/elements.ts';
import { quietPage } from '../support.ts';
import { CHAT } from './files.ts';
import { startSite } from './site.ts';
import type { Workspace } from './workspace.ts';

const ELEMENTS = elementsOf(JSON.parse(readFileSync('dist/custom-elements.json', 'utf8')));
const ANY_ELEMENT = ELEMENTS.map(({ tagName }) => `${tagName}`).join();
const WITH_ROWS = ELEMENTS.filter(({ cssParts }) => cssParts?.some(({ name }) => name === 'row'));

const SOME_ELEMENTS = `<script src="traceglass.js"></script>
  <run-list id="runs" src="runs.json"></run-list>
  <attempt-timeline for="runs"></attempt-timeline>
  <event-detail for="runs"></event-detail>`;

type PageCheck = (page: Page) => Promise<void>;

/** Visits a page whose every element must know its attributes, get a run and draw its rows, with no complaint. */
export async function visit({ t, browser }: Workspace, url: string, check?: PageCheck): Promise<void> {
  const page = await quietPage(t, browser);
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  await page.addInitScript("addEventListener('trace-error', ({ detail }) => console.error(detail.error.message))");
  await page.goto(url);
  await page.locator(ANY_ELEMENT).first().waitFor({ state: 'attached' });
  // XPath stays out of shadow roots, so these are the elements that the snippet itself wrote.
  for (const element of await page.locator('xpath=//*').and(page.locator(ANY_ELEMENT)).all()) {
    await element.evaluate((each) => each.scrollIntoView());
    await page.waitForFunction((each) => each.selectedRun, await element.elementHandle());
    const [tag, ...attributes] = await element.evaluate((each) => [each.localName, ...each.getAttributeNames()]);
    const known = ['id', ...ELEMENTS.find(({ tagName }) => tagName === tag)!.attributes!.map(({ name }) => name)];
    for (const name of attributes) assert.ok(known.includes(name), `<${tag}> has no attribute ${name}.`);
    if (WITH_ROWS.some(({ tagName }) => tagName === tag)) await element.locator('[part~=row]').first().click();
  }
  await check?.(page);
  // Left open, a live page would complain when its server is stopped.
  await page.close();
}

export async function showFolder(
  workspace: Workspace,
  folder: string,
  headers?: Record<string, string>,
): Promise<void> {
  await visit(workspace, `http://${await startSite(workspace.t, folder, headers)}/`);
}

async function followLinks(page: Page): Promise<void> {
  for (const link of await page.locator('a[href*="event="]').all()) {
    await link.click();
    const key = Number(/event=(\d+)/.exec((await link.getAttribute('href'))!)![1]);
    await page.waitForFunction((wanted) => document.querySelector('[with-url]').selectedEvent?.key === wanted, key);
  }
}

export function showHtml(workspace: Workspace, html: string, check = followLinks): Promise<void> {
  workspace.write('snippet.html', `<!doctype html><meta charset="utf-8"><body>${html}`);
  return visit(workspace, `http://${workspace.site}/snippet.html`, check);
}

export async function showModule(workspace: Workspace, contents: string): Promise<void> {
  const { folder } = workspace;
  const stdin = { contents, loader: 'tsx', resolveDir: folder } as const;
  await build({ stdin, bundle: true, splitting: true, format: 'esm', jsx: 'automatic', outdir: join(folder, 'built') });
  await showHtml(workspace, '<div id="root"></div><script type="module" src="built/stdin.js"></script>');
}

/** Renders the component that the snippet exports. */
export const showReact = (workspace: Workspace, component: string): Promise<void> =>
  showModule(
    workspace,
    `${component}
    import { createRoot } from 'react-dom/client';
    createRoot(document.querySelector('#root')).render(<${/export (?:function|const) (\w+)/.exec(component)?.[1]} messages={${JSON.stringify(CHAT)}} />);`,
  );

export async function showStyled(workspace: Workspace, css: string): Promise<void> {
  const properties = ELEMENTS.flatMap(({ cssProperties = [] }) => cssProperties.map(({ name }) => name));
  for (const [name] of css.matchAll(/--trace-[\w-]+/g)) assert.ok(properties.includes(name), `There is no ${name}.`);
  await showHtml(workspace, SOME_ELEMENTS, async (page) => {
    for (const [, tag, part] of css.matchAll(/([\w-]+)::part\((.+?)\)/g))
      await page.locator(`${tag} [part~=${part}]`).first().waitFor();
    const plain = await page.screenshot();
    await page.addStyleTag({ content: css });
    assert.ok(!plain.equals(await page.screenshot()), 'The styles change nothing.');
  });
}

export async function showWithHeader(workspace: Workspace, header: string): Promise<void> {
  const [, name, value] = /^([\w-]+): (.+)$/.exec(header) ?? assert.fail(`This is not one header: ${header}`);
  workspace.write('index.html', `<!doctype html>${SOME_ELEMENTS}`);
  await showFolder(workspace, workspace.folder, { [name!]: value! });
}
