import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, type TestContext } from 'node:test';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { launchBrowser } from '../../../scripts/find-browser.ts';
import { quietPage } from '../support.ts';

export const binOf = (project: string): string => join(project, 'node_modules/.bin/traceglass');

/** A user's shell is not inside a test run. */
export const USER_ENV = { ...process.env, NODE_TEST_CONTEXT: undefined, FORCE_COLOR: undefined };

export function run(project: string, program: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project, env: USER_ENV, encoding: 'utf8' });
  return { status, stdout, stderr };
}

/** What the installed CLI prints, having ended with `status`. */
export function traceglass(project: string, args: string[], status = 0): string {
  const result = run(project, binOf(project), ...args);
  assert.equal(result.status, status, result.stdout + result.stderr);
  return result.stdout;
}

/** Starts `view` or `serve` for the length of a test, and returns the addresses that it prints. */
export async function serving(t: TestContext, project: string, args: string[], env = {}): Promise<string[]> {
  const options = { cwd: project, env: { ...USER_ENV, ...env } };
  const child = spawn(binOf(project), [...args, '--no-open', '--port', '0'], options);
  const [stderr, closed] = [text(child.stderr), once(child, 'close')];
  // A page would complain of the lost connection, so it is closed first: it must have been opened by `openPage`.
  t.after(async () => {
    for (const context of (await browser)?.contexts() ?? []) await context.close();
    child.kill();
    await closed;
  });
  const failed = closed.then(async () => Promise.reject(new Error(await stderr)));
  const [printed] = await Promise.race([once(child.stdout, 'data'), failed]);
  return String(printed).trim().split('\n');
}

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

export async function openPage(t: TestContext, url: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await quietPage(t, await (browser ??= launchBrowser()), options);
  await page.goto(url);
  return page;
}

export const rowsOf = (page: Page, tag: string, hasText?: string | RegExp): Locator =>
  page.locator(`${tag} [part~=row]`, { hasText });

export const shows = (page: Page, tag: string, hasText: string | RegExp): Promise<void> =>
  page.locator(tag, { hasText }).first().waitFor();

export function assertMasked(shown: string, ...secrets: string[]): void {
  for (const secret of secrets) assert.ok(!shown.includes(secret.slice(-12)), `${secret} is shown`);
}
