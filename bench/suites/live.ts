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
import { framesOf, sendFrames, type Rate } from '../socket-rate.ts';
import { median, within, type Result } from '../table.ts';

type Measures = typeof measures;

const VIEWER = ['trace-viewer'];
const BOTH = ['trace-sequence', ...VIEWER];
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

async function* receive({ browser }: Rig, tags: string[], name: string, lines: string[]): AsyncGenerator<Result> {
  const frames = framesOf(lines);
  const perSecond = ({ records, time }: Rate): number => Math.round((1000 * records) / time);
  const describe = (rate: Rate): string =>
    `${formatInteger(perSecond(rate))} a second, ${((1000 * rate.busy) / rate.records).toFixed(0)} µs of CPU each`;
  const floor = await sendFrames(browser, SCRIPT, null, frames, lines.length);
  for (const tag of tags) {
    const ours = await sendFrames(browser, SCRIPT, tag, frames, lines.length);
    const { records, longestTask } = ours;
    const lost = lines.length - records;
    yield {
      work: `${name} over a WebSocket into \`<${tag}>\`, one event a frame`,
      ours: `${describe(ours)}, ${lost} lost`,
      other: `JSON.parse alone ${describe(floor)}`,
      ratio: `longest task ${longestTask === 0 ? 'under 50' : longestTask.toFixed(0)} ms`,
      goal: `at least ${formatInteger(RATE_GOAL)} a second, no task over ${LONGEST_TASK_GOAL} ms`,
      met: perSecond(ours) >= RATE_GOAL && lost === 0 && longestTask <= LONGEST_TASK_GOAL,
    };
  }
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

async function* measure(rig: Rig, tags: string[], name: string, lines: string[]): AsyncGenerator<Result> {
  yield* receive(rig, tags, name, lines.slice(0, FRAMES));
  for (const tag of tags) {
    const work = `Append ${RECORDS} records to ${formatInteger(MANY)} events in \`<${tag}>\`: ${name}`;
    const least = await costOfAppend(rig, tag, lines.slice(0, FEW + APPENDED));
    yield within(work, await costOfAppend(rig, tag, lines), `at ${formatInteger(FEW)} events`, least, APPEND_GOAL);
  }
}

/** The logs have one event a line. */
export default async function* live(rig: Rig): AsyncGenerator<Result> {
  yield* receive(rig, BOTH, 'Boundary events', recordLines('boundary', FRAMES));
  yield* measure(rig, BOTH, 'Claude Code', recordLines('claude-code', MANY + APPENDED));
  const spans = spanLines(MANY + APPENDED);
  yield* measure(rig, VIEWER, 'OTLP', spans);
  const oneTrace = spans.map((line) => line.replace(/"traceId":"\w+"/, `"traceId":"${'ab'.repeat(16)}"`));
  yield* measure(rig, VIEWER, 'OTLP, one trace', oneTrace);
}
