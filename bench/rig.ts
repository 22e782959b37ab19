import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../scripts/find-browser.ts';
import { startServer, type StaticServer } from '../scripts/serve.ts';
import { generate } from './generators.ts';
import { longLogs, type LongLog } from './inputs-long.ts';
import type { measures } from './page.ts';

type Measures = typeof measures;

/** Gives the page's clock its finest resolution. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const LIBRARIES = {
  traceglass: 'dist/traceglass.js',
  mermaid: 'node_modules/mermaid/dist/mermaid.min.js',
  'flame-chart': 'node_modules/flame-chart-js/dist/index.min.js',
};

export function measure<Name extends keyof Measures>(
  page: Page,
  name: Name,
  ...args: Parameters<Measures[Name]>
): ReturnType<Measures[Name]> {
  return page.evaluate(`measures.${name}(...${JSON.stringify(args)})`) as ReturnType<Measures[Name]>;
}

/** A browser, and a folder of pages and inputs for it. */
export class Rig {
  readonly browser: Browser;
  readonly #root: string;
  readonly #server: StaticServer;

  private constructor(browser: Browser, root: string, server: StaticServer) {
    this.browser = browser;
    this.#root = root;
    this.#server = server;
  }

  static async start(): Promise<Rig> {
    const root = mkdtempSync(join(tmpdir(), 'traceglass-bench-'));
    await build({
      entryPoints: ['bench/page.ts'],
      bundle: true,
      target: 'es2022',
      outfile: join(root, 'page.js'),
      external: ['../lazy/*'],
    });
    for (const [name, path] of Object.entries(LIBRARIES)) {
      copyFileSync(path, join(root, `${name}.js`));
      writeFileSync(
        join(root, `${name}.html`),
        `<!doctype html><meta charset="utf-8"><script src="${name}.js"></script><script src="page.js"></script>`,
      );
    }
    for (const name of readdirSync('dist'))
      if (/^traceglass-.*\.js$/.test(name)) copyFileSync(join('dist', name), join(root, name));
    return new Rig(await launchBrowser(), root, await startServer({ root, headers: ISOLATED }));
  }

  /** The URL of a generated log. */
  input(format: string, events: number): string {
    const name = `${format}-${events}.txt`;
    if (!existsSync(join(this.#root, name))) writeFileSync(join(this.#root, name), generate(format, events));
    return name;
  }

  /** The URL of a packed copy. Its name hides that it is one, or the server would have the browser unpack it. */
  gzipped(url: string): string {
    writeFileSync(join(this.#root, `${url}.packed`), gzipSync(readFileSync(join(this.#root, url))));
    return `${url}.packed`;
  }

  /** A log in JSON Lines, which may be longer than a string can be. It ends at the first line break past `maxBytes`. */
  longInput(log: LongLog, events: number, maxBytes = Infinity): { url: string; path: string } {
    const url = `${log.replace(' ', '-')}-${events}-${maxBytes}.jsonl`;
    const path = join(this.#root, url);
    let left = maxBytes;
    for (const piece of existsSync(path) ? [] : longLogs[log](events)) {
      appendFileSync(path, piece.length > left ? piece.slice(0, piece.indexOf('\n', left) + 1) : piece);
      if ((left -= piece.length) < 0) break;
    }
    return { url, path };
  }

  /** Runs `work` in a new page that has loaded a library and done nothing with it. */
  async inPage<Result>(library: keyof typeof LIBRARIES, work: (page: Page) => Promise<Result>): Promise<Result> {
    const page = await this.browser.newPage({ viewport: { width: 1280, height: 800 } });
    try {
      await page.goto(`${this.#server.url}${library}.html`);
      return await work(page);
    } finally {
      await page.close();
    }
  }

  async close(): Promise<void> {
    await this.browser.close();
    await this.#server.close();
    rmSync(this.#root, { recursive: true });
  }
}
