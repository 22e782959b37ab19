// Opens every story and docs page of the built Storybook: run `npm run build:storybook` first.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, afterEach, before, describe, test } from 'node:test';
import axe from 'axe-core';
import { launchBrowser } from '../../scripts/find-browser.ts';
import { startServer } from '../../scripts/serve.ts';
import { builtInFormats } from '../../src/formats/index.ts';

const ROOT = 'storybook-static';
const TAGS = readdirSync('components').filter((name) => name.includes('-'));
const entries = Object.values(JSON.parse(readFileSync(`${ROOT}/index.json`, 'utf8')).entries);
const opened = new Set();
const complaints = [];

let browser, server, page;

async function newPage(path) {
  // Under any other name Storybook waits five seconds for the tabs' scroll-driven animation, which never ends.
  const userAgent = 'Chrome StorybookTestRunner';
  const tab = await browser.newPage({ viewport: { width: 1200, height: 800 }, userAgent });
  tab.setDefaultTimeout(30_000);
  tab.on(
    'console',
    (message) => message.type() === 'error' && complaints.push(`${message.text()} (${message.location().url})`),
  );
  tab.on('pageerror', (error) => complaints.push(error.message));
  tab.on('request', (request) => {
    if (/^(http|ws)/.test(request.url()) && !request.url().startsWith(server.url)) complaints.push(request.url());
  });
  await tab.goto(server.url + path);
  return tab;
}

before(async () => {
  browser = await launchBrowser();
  server = await startServer({ root: ROOT });
  // The panel's own run of axe would collide with ours.
  page = await newPage('iframe.html?id=elements-trace-sequence--empty&globals=a11y.manual:!true');
  await page.locator('trace-sequence').waitFor();
  await page.evaluate(`${axe.source}; window.ownAxe = window.axe; undefined`);
});
after(async () => {
  await browser.close();
  await server.close();
});
afterEach(() => assert.deepEqual(complaints.splice(0), []));

/** Goes to a story as the sidebar does, without loading the page again. Returns its root. */
async function open(title, name) {
  const entry = entries.find((each) => each.title === title && each.name === name);
  assert.ok(entry, `${title} has no story "${name}"`);
  opened.add(entry.id);
  await page.evaluate(
    ({ id, type }) =>
      new Promise((resolve) => {
        const channel = window.__STORYBOOK_ADDONS_CHANNEL__;
        channel.once(type === 'docs' ? 'docsRendered' : 'storyRendered', resolve);
        for (const failure of ['storyMissing', 'storyThrewException']) channel.once(failure, resolve);
        channel.emit('setCurrentStory', { storyId: id, viewMode: type });
      }),
    entry,
  );
  return page.locator(entry.type === 'docs' ? '#storybook-docs' : '#storybook-root');
}

async function assertAccessible() {
  const { violations } = await page.evaluate(() => window.ownAxe.run('#storybook-root'));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}

const eventCount = (element) =>
  element.evaluate(({ trace }) => trace?.runs.flatMap(({ events }) => events).length ?? 0);
const stateOf = (element, text) => element.locator('[part~=state]', { hasText: text }).first();
const backgroundOf = (element) => element.evaluate((node) => getComputedStyle(node).backgroundColor);

/** The element that draws: itself or, if it only holds others, the first of them. */
async function drawn(element) {
  const isHolder = await element.evaluate((node) => getComputedStyle(node).display === 'contents');
  return isHolder ? element.locator(TAGS.join()).first() : element;
}

async function showsTrace(element) {
  await element.locator('[part~=row], [part~=section], [part~=head], [part~=bar]').first().waitFor();
  assert.ok((await eventCount(element)) > 0);
  assert.deepEqual(await element.locator('[part~=state], [role=progressbar], [role=alert]').allTextContents(), []);
}

const CHECKS = {
  Default: showsTrace,
  Empty: (element) => stateOf(element, 'No trace yet').waitFor(),
  async Loading(element) {
    await stateOf(element, /Loading run\.json\s*[\d.]+ \w+ of [\d.]+ \w+/).waitFor();
    const bar = element.getByRole('progressbar').first();
    const percent = await bar.getAttribute('aria-valuenow');
    await bar.and(page.locator(`[aria-valuenow]:not([aria-valuenow="${percent}"])`)).waitFor();
  },
  Error: (element) => stateOf(element, 'Could not read run.json').waitFor(),
  async Narrow(element) {
    await showsTrace(element);
    const [width, overflow] = await (
      await drawn(element)
    ).evaluate((node) => [node.offsetWidth, node.scrollWidth - node.clientWidth]);
    assert.deepEqual({ width, overflow }, { width: 320, overflow: 0 });
  },
  async Dark(element) {
    await showsTrace(element);
    const channels = (await backgroundOf(await drawn(element))).match(/\d+/g).map(Number);
    assert.ok(channels.length === 3 && Math.max(...channels) < 64, `The background is ${channels}`);
  },
  async Live(element) {
    await page.waitForFunction(
      ([{ trace }, count]) => trace.runs.flatMap(({ events }) => events).length > count,
      [await element.elementHandle(), await eventCount(element)],
    );
    await showsTrace(element);
  },
  async 'Very Large'(element) {
    await showsTrace(element);
    assert.equal(await eventCount(element), 100_000);
    assert.ok((await element.locator('[part~=row]').count()) < 500);
  },
};

for (const tag of TAGS) {
  describe(`<${tag}>`, () => {
    for (const [state, check] of Object.entries(CHECKS)) {
      test(state, async () => {
        const root = await open(`Elements/${tag}`, state);
        await check(root.locator(tag).first());
        await assertAccessible();
      });
    }

    test('Docs', async () => {
      const root = await open(`Elements/${tag}`, 'Docs');
      assert.ok(await root.locator('.sbdocs-title + * p, .sbdocs-title + p').first().textContent());
      const table = await root.locator('.docblock-argstable').innerText();
      for (const text of ['The URL of a log', 'push(records)', 'trace-select']) assert.ok(table.includes(text), text);
      await root.locator(tag).first().locator('[part~=row], [part~=section], [part~=bar]').first().waitFor();
    });
  });
}

describe('the gallery', () => {
  for (const { id } of builtInFormats) {
    test(id, async () => {
      const viewer = (await open('Formats/Gallery', id)).locator('trace-viewer');
      await showsTrace(viewer);
      // An export keeps the name of the format that it was made from.
      const expected = id === 'traceglass' ? 'claude-code' : id;
      assert.equal(await viewer.evaluate(({ trace }) => trace.format), expected);
      await assertAccessible();
    });
  }

  test('Docs', async () => {
    const root = await open('Formats/Gallery', 'Docs');
    for (const { id } of builtInFormats) await root.locator(`h3#${id}`).waitFor();
  });
});

describe('Storybook', () => {
  test('has no story that was not opened', () => {
    assert.deepEqual(
      entries.map(({ id }) => id).filter((id) => !opened.has(id)),
      [],
    );
  });

  for (const next of ['Empty', 'Docs']) {
    test(`stops pushing when a live story is left for ${next}`, async () => {
      const element = await (await open('Elements/run-list', 'Live')).locator('run-list').elementHandle();
      await open('Elements/event-detail', next);
      await element.evaluate((node) => {
        node.push = () => console.error('A record was pushed after the story was left.');
        // A timer with the same period has fired by the time that this one does.
        return new Promise((resume) => setTimeout(resume, 500));
      });
    });
  }

  test('changes the element from its controls, and reports on accessibility', async () => {
    const manager = await newPage('?path=/story/elements-run-list--default');
    const list = manager.frameLocator('#storybook-preview-iframe').locator('run-list');
    await list.locator('[part~=row]').first().waitFor();
    await manager.locator('select#control-sort').selectOption('name');
    await list.and(manager.frameLocator('#storybook-preview-iframe').locator('[sort=name]')).waitFor();
    await manager.getByRole('tab', { name: 'Accessibility' }).click();
    await manager.getByRole('tab', { name: /Passes\s*[1-9]/ }).waitFor();
    await manager.close();
  });
});
