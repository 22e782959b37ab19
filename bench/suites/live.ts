import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { build } from 'esbuild';
import type { CDPSession, Page } from 'playwright-core';
import { recordsIn } from '../../src/read/framer.ts';
import { formatInteger } from '../../src/view/quantities.ts';
import { generate } from '../generators.ts';
import type { live as measures } from '../live-page.ts';
import type { Rig } from '../rig.ts';
import { sendFrames } from '../socket-rate.ts';
import { median, within, type Result } from '../table.ts';

type Measures = typeof measures;

const TAGS = ['trace-sequence', 'trace-viewer'];
const FRAMES = 50_000;
const RATE_GOAL = 20_000;
const LONGEST_TASK_GOAL = 200;
const APPEND_GOAL = 1.5;
const [FEW, MANY] = [1000, 100_000];
/** Each round appends so many times, so many records at a time. The first round warms up. */
const [ROUNDS, APPENDS, RECORDS] = [4, 8, 5];
const APPENDED = ROUNDS * APPENDS * RECORDS;

function spanLines(count: number): string[] {
  const { resourceSpans } = JSON.parse(generate('otlp', count)) as {
    resourceSpans: { scopeSpans: { spans: object[] }[] }[];
  };
  const spans = resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans));
  return spans.map((span) => JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }));
}

function recordLines(format: string, count: number): string[] {
  return (recordsIn(generate(format, count))?.records ?? []).flat().map((record) => JSON.stringify(record));
}

/** One event a line. */
const LOGS: Record<string, (count: number) => string[]> = {
  'Claude Code': (count) => recordLines('claude-code', count),
  OTLP: spanLines,
  'OTLP, one trace': (count) =>
    spanLines(count).map((line) => line.replace(/"traceId":"\w+"/, `"traceId":"${'ab'.repeat(16)}"`)),
};

function call<Name extends keyof Measures>(
  page: Page,
  name: Name,
  ...args: Parameters<Measures[Name]>
): ReturnType<Measures[Name]> {
  return page.evaluate(`live.${name}(...${JSON.stringify(args)})`) as ReturnType<Measures[Name]>;
}

const { outputFiles } = await build({ entryPoints: ['bench/live-page.ts'], bundle: true, write: false });
const SCRIPT = outputFiles[0]?.text ?? '';

function inPage<Value>(rig: Rig, work: (page: Page) => Promise<Value>): Promise<Value> {
  return rig.inPage('traceglass', async (page) => {
    await page.addScriptTag({ content: SCRIPT });
    // The files that the script loads on first use.
    await page.route('**/traceglass-*.js', (route) =>
      route.fulfill({ path: `dist/${route.request().url().split('/').at(-1)}` }),
    );
    return work(page);
  });
}

async function receive(tag: string, name: string, frames: string[]): Promise<Result> {
  const floor = await sendFrames(SCRIPT, undefined, frames);
  const { time, records, longestTask } = await sendFrames(SCRIPT, tag, frames);
  const rate = Math.round((1000 * records) / time);
  const lost = frames.length - records;
  return {
    work: `${name} over a WebSocket into \`<${tag}>\`, one event a frame`,
    ours: `${formatInteger(rate)} a second, ${lost} lost`,
    other: `JSON.parse alone ${formatInteger(Math.round((1000 * floor.records) / floor.time))} a second`,
    ratio: `longest task ${longestTask === 0 ? 'under 50' : longestTask.toFixed(0)} ms`,
    goal: `at least ${formatInteger(RATE_GOAL)} a second, no task over ${LONGEST_TASK_GOAL} ms`,
    met: rate >= RATE_GOAL && lost === 0 && longestTask <= LONGEST_TASK_GOAL,
  };
}

/** The processor time of the page's main thread: script, style, layout and paint, and no waiting for frames. */
async function busyTime(session: CDPSession): Promise<number> {
  const { metrics } = await session.send('Performance.getMetrics');
  return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
}

/** Work that loading has put off must not be charged to the appends. */
async function untilIdle(session: CDPSession): Promise<void> {
  for (let before = -Infinity, now = await busyTime(session); now - before > 5; now = await busyTime(session)) {
    before = now;
    await setTimeout(300);
  }
}

async function costOfAppend(rig: Rig, tag: string, lines: string[]): Promise<number> {
  const server = createServer((_, response) =>
    response.setHeader('access-control-allow-origin', '*').end(lines.join('\n')),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return inPage(rig, async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    await call(page, 'load', tag, url, APPENDED);
    await untilIdle(session);
    const costs: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const before = await busyTime(session);
      await call(page, 'append', APPENDS, RECORDS);
      costs.push(((await busyTime(session)) - before) / APPENDS);
    }
    return median(costs.slice(1));
  }).finally(() => server.close());
}

export default async function* live(rig: Rig): AsyncGenerator<Result> {
  for (const tag of TAGS) yield await receive(tag, 'Boundary events', recordLines('boundary', FRAMES));
  for (const [name, linesOf] of Object.entries(LOGS)) {
    const [few, many] = [linesOf(FEW + APPENDED), linesOf(MANY + APPENDED)];
    yield await receive('trace-viewer', name, many.slice(0, FRAMES));
    for (const tag of TAGS) {
      const work = `Append ${RECORDS} records to ${formatInteger(MANY)} events in \`<${tag}>\`: ${name}`;
      const [least, ours] = [await costOfAppend(rig, tag, few), await costOfAppend(rig, tag, many)];
      yield within(work, ours, `at ${formatInteger(FEW)} events`, least, APPEND_GOAL);
    }
  }
}
