// Runs in the browser, for suites/live.ts.
import type { TraceSequence } from '../components/index.ts';

export interface Received {
  /** From the opening of the socket until the last event is painted, in milliseconds. */
  time: number;
  records: number;
  longestTask: number;
}

const pause = (time: number): Promise<void> => new Promise((resume) => setTimeout(resume, time));

async function painted(): Promise<void> {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

function mount(tag: string): TraceSequence {
  return document.body.appendChild(document.createElement(tag) as TraceSequence);
}

function recordsIn({ trace }: TraceSequence): number {
  return trace?.runs.reduce((sum, { records }) => sum + records.length, 0) ?? 0;
}

/** The least that any page must do with the frames. */
async function parseOnly(src: string, count: number): Promise<Received> {
  const socket = new WebSocket(src);
  const records: unknown[] = [];
  await new Promise((opened) => (socket.onopen = opened));
  const start = performance.now();
  await new Promise(
    (done) => (socket.onmessage = ({ data }) => records.push(JSON.parse(data as string)) === count && done(0)),
  );
  return { time: performance.now() - start, records: count, longestTask: 0 };
}

async function receive(tag: string | null, src: string, count: number): Promise<Received> {
  if (tag === null) return parseOnly(src, count);
  const element = Object.assign(mount(tag), { src });
  let longestTask = 0;
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: 'longtask' });
  await new Promise((opened) => element.addEventListener('trace-open', opened));
  const start = performance.now();
  while (recordsIn(element) < count && performance.now() - start < 60_000) await pause(50);
  // The latest records are drawn by the next flush, unless it has just been.
  const revision = element.trace?.revision;
  await painted();
  let end = performance.now();
  for (let waited = 0; waited < 600 && element.trace?.revision === revision; waited += 20) await pause(20);
  if (element.trace?.revision !== revision) end = await painted().then(() => performance.now());
  return { time: end - start, records: recordsIn(element), longestTask };
}

let growing: { element: TraceSequence; rest: string[] } | undefined;

/** Shows all but the last `kept` lines of a log, scrolled to its end. */
async function load(tag: string, text: string, kept: number): Promise<void> {
  const lines = text.trim().split('\n');
  const element = mount(tag);
  element.push(lines.slice(0, -kept));
  await new Promise((loaded) => element.addEventListener('trace-load', loaded));
  const run = element.trace?.runs.at(-1);
  element.select({ run: run?.id, event: run && run.events.length - 1 });
  growing = { element, rest: lines.slice(-kept) };
  await painted();
}

async function append(times: number, size: number): Promise<void> {
  if (growing === undefined) throw new Error('Nothing is loaded');
  const { element, rest } = growing;
  for (let turn = 0; turn < times; turn++) {
    const revision = element.trace?.revision;
    element.push(rest.splice(0, size));
    while (element.trace?.revision === revision) await pause(0);
    await painted();
  }
}

export const live = {
  receive,
  append,
  load: async (tag: string, url: string, kept: number) => load(tag, await (await fetch(url)).text(), kept),
};

Object.assign(globalThis, { live });
