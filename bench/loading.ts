// What the suites that time loading share.
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import type { Loaded, Way } from './load-page.ts';

export interface Input {
  url: string;
  /** For a drop. */
  path?: string;
}

interface TraceEntry {
  name: string;
  ph: string;
  pid: number;
  tid: number;
  /** In microseconds. */
  ts: number;
  dur?: number;
}

let script: string | undefined;

/** Readies a page to be given an input in some way. */
export async function hold(page: Page, way: Way, { url, path }: Input): Promise<void> {
  script ??= buildSync({ entryPoints: ['bench/load-page.ts'], bundle: true, write: false }).outputFiles[0]?.text;
  await page.addScriptTag({ content: script });
  if (way === 'a drop') {
    await page.evaluate(`document.head.append(Object.assign(document.createElement('input'), { type: 'file' }))`);
    await page.setInputFiles('input', path ?? []);
  }
  await page.evaluate(`loading.hold('${way}', '${url}')`);
}

export function load(page: Page, tag: string, way: Way, stops = false): Promise<Loaded> {
  return page.evaluate(`loading.load('${tag}', '${way}', ${stops})`);
}

/** Milliseconds of the longest task on the page's main thread during `work`, less any parsing of a whole document. */
export async function longestTask(page: Page, work: () => Promise<unknown>): Promise<number> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', 'blink.console'] });
  await page.evaluate(`loading.markParsing(); console.time('page'); console.timeEnd('page')`);
  await work();
  const { traceEvents } = JSON.parse(String(await browser?.stopTracing())) as { traceEvents: TraceEntry[] };
  const main = traceEvents.find(({ name }) => name === 'page');
  const entries = traceEvents.filter(({ pid, tid }) => pid === main?.pid && tid === main.tid);
  const [from = 0, to = 0] = entries.filter(({ name }) => name === 'parse').map(({ ts }) => ts);
  const tasks = entries.filter(({ name }) => name === 'RunTask');
  if (tasks.length === 0) throw new Error('The profile holds no tasks');
  const lengths = tasks.map(({ ts, dur = 0 }) => (ts <= from && to <= ts + dur ? dur - (to - from) : dur));
  return lengths.reduce((longest, length) => Math.max(longest, length)) / 1000;
}
