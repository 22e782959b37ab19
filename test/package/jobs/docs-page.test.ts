import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import type { Locator } from 'playwright-core';
import { startServer } from '../../../scripts/serve.ts';
import { userProject } from '../installed.ts';
import { openPage, rowsOf } from './support.ts';

const PALETTES = {
  light: { paper: 'rgb(253, 246, 227)', ink: 'rgb(67, 52, 34)', brand: 'rgb(165, 62, 10)' },
  dark: { paper: 'rgb(0, 43, 54)', ink: 'rgb(238, 232, 213)', brand: 'rgb(245, 169, 127)' },
};
const both = (name: 'paper' | 'ink' | 'brand') => `light-dark(${PALETTES.light[name]}, ${PALETTES.dark[name]})`;

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>How it plans</title>
<link rel="icon" href="data:,">
<style>
  :root {
    color-scheme: light dark;
    --trace-background: ${both('paper')};
    --trace-text: ${both('ink')};
    --trace-accent: ${both('brand')};
  }
  body { margin: 0 16px; background: ${both('paper')}; color: ${both('ink')}; font: 17px/1.6 Georgia, serif; }
</style>
<h1>How it plans</h1>
<script src="traceglass.js" defer></script>
<trace-sequence src="run.json"></trace-sequence>`;

/** Red, green and blue, in whatever notation the browser keeps the colour. */
const colourOf = (target: Locator, property: string): Promise<number[]> =>
  target.evaluate((element, name) => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d')!;
    canvas.fillStyle = getComputedStyle(element).getPropertyValue(name);
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, property);
const channelsOf = (colour: string): number[] => colour.match(/\d+/g)!.map(Number);

describe('putting a trace into a docs page', () => {
  const site = userProject({ 'index.html': PAGE, 'run.json': readFileSync('demo/examples/trip-planner.json', 'utf8') });
  const dist = join(site, 'node_modules/traceglass/dist');
  for (const name of readdirSync(dist)) if (/^traceglass.*\.js$/.test(name)) cpSync(join(dist, name), join(site, name));

  it("takes two lines, and follows the site's colours into the dark, on a phone", async (t) => {
    const server = await startServer({ root: site });
    t.after(server.close);
    const page = await openPage(t, server.url, {
      viewport: { width: 360, height: 740 },
      isMobile: true,
      hasTouch: true,
    });
    const element = page.locator('trace-sequence');
    await rowsOf(page, 'trace-sequence', 'Somewhere dry').tap();
    const selected = element.locator('[part~=row][aria-selected=true]', { hasText: 'Somewhere dry' });
    await selected.waitFor();

    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    for (const lane of ['User', 'Assistant']) {
      const { x, width } = (await element.locator('[part~=head]').getByText(lane).boundingBox())!;
      assert.ok(x >= 16 && x + width <= 344, `${lane} is cut off`);
    }
    assert.match(await selected.evaluate((row) => getComputedStyle(row).fontFamily), /^Georgia/);

    await page.addScriptTag({ path: 'node_modules/axe-core/axe.min.js' });
    for (const [colorScheme, { paper, ink, brand }] of Object.entries(PALETTES)) {
      await page.emulateMedia({ colorScheme: colorScheme as 'light' | 'dark' });
      assert.deepEqual(await colourOf(element, 'background-color'), channelsOf(paper));
      assert.deepEqual(await colourOf(element, 'color'), channelsOf(ink));
      assert.deepEqual(await colourOf(element.locator('[part~=head]').getByText('User'), 'color'), channelsOf(brand));
      // What the site has not named is a shade of its own paper.
      const bar = await colourOf(element.locator('[part~=footer]'), 'background-color');
      const shifts = channelsOf(paper).map((channel, index) => Math.abs(channel - bar[index]!));
      assert.ok(Math.max(...shifts) <= 16, `The footer is ${bar.join()} on ${paper}`);
      const faint = await page.evaluate(
        "axe.run({ runOnly: ['color-contrast'] }).then(({ violations }) => violations.flatMap(({ nodes }) => nodes.map((node) => node.failureSummary)))",
      );
      assert.deepEqual(faint, []);
    }
  });
});
