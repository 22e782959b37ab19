// Runs in the browser, for the suites that time loading.
import type { TraceViewer } from '../components/index.ts';
import type { Batch } from './inputs-long.ts';
import { paintedRows } from './painted-rows.ts';
import { timeToPaint } from './time-to-paint.ts';

interface FlameChartNode {
  name: string;
  start: number;
  duration: number;
  children: FlameChartNode[];
}

declare const flameChartJs: {
  FlameChart: new (options: { canvas: HTMLCanvasElement; data: FlameChartNode[] }) => object;
};

export type Way = 'src' | 'a drop' | 'text' | 'bytes' | 'parsed values' | 'an inline script';

export interface Loaded {
  /** Until the first rows are painted, and until all is read and drawn. */
  first: number;
  whole: number;
  events: number;
  /** The first rows stayed as they were when the rest came. */
  wereTrue: boolean;
}

/** In milliseconds. */
const PATIENCE = 60_000;
/** In characters. */
const DOCUMENT = 10_000_000;

/** What `hold` fetched, so that getting it is not timed. */
let held: unknown;
let element: TraceViewer;

const sleep = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

function find(root: ParentNode, selector: string): Element[] {
  const inner = [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
    shadowRoot ? find(shadowRoot, selector) : [],
  );
  return [...root.querySelectorAll(selector), ...inner];
}

const rows = (): Element[] => find(document.body, '[part=row]');

/** Each row's depth and first words, without the sums, which count only what has been read. */
const outline = (): string =>
  rows()
    .slice(0, 12)
    .map((row) => `${row.ariaLevel} ${row.querySelector('.name')?.textContent ?? row.textContent}`)
    .join();

async function until(isDone: () => boolean): Promise<void> {
  for (const start = performance.now(); !isDone(); await sleep(100))
    if (performance.now() - start > PATIENCE) throw new Error(`It never came true that ${String(isDone)}`);
}

async function parseLines(response: Response): Promise<unknown> {
  const records: unknown[] = [];
  let rest = '';
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let next = await reader?.read(); next?.value !== undefined; next = await reader?.read()) {
    const lines = (rest + next.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) records.push(JSON.parse(line));
  }
  const batches = records as Partial<Batch>[];
  return batches[0]?.resourceSpans ? { resourceSpans: batches.flatMap((batch) => batch.resourceSpans) } : records;
}

async function hold(way: Way, url: string): Promise<void> {
  if (way === 'src') held = url;
  else if (way === 'a drop') held = document.querySelector('input')?.files?.[0];
  else if (way === 'parsed values') held = await parseLines(await fetch(url));
  else if (way === 'bytes') held = await (await fetch(url)).arrayBuffer();
  else held = await (await fetch(url)).text();
  if (way === 'an inline script')
    held = Object.assign(document.createElement('script'), { type: 'application/jsonl', text: held });
  await sleep(500);
}

function give(way: Way): void {
  if (way === 'src') element.src = held as string;
  else if (way === 'an inline script') element.append(held as Node);
  else if (way !== 'a drop') element.data = held;
  document.body.append(element);
  if (way !== 'a drop') return;
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(held as File);
  element.dispatchEvent(new DragEvent('drop', { dataTransfer }));
}

/** With `stops`, the load is cancelled as soon as it has rows. */
async function load(tag: string, way: Way, stops = false): Promise<Loaded> {
  element = document.createElement(tag) as TraceViewer;
  const ended = new Promise((resolve, reject) => {
    element.addEventListener('trace-load', resolve);
    element.addEventListener('trace-error', ({ detail }) => reject(detail.error));
  });
  let start = 0;
  await timeToPaint(() => {
    start = performance.now();
    give(way);
  });
  const first = (await paintedRows()) - start;
  const early = outline();
  if (stops) element.stop();
  await ended;
  await element.updateComplete;
  await timeToPaint(() => undefined);
  const whole = performance.now() - start;
  const events = element.trace?.runs.reduce((sum, run) => sum + run.events.length, 0) ?? 0;
  return { first, whole, events, wereTrue: outline() === early };
}

/** Waits for what a viewer works out after loading, and then for a search of every event. */
async function examine(): Promise<void> {
  const tab = (): HTMLElement | undefined =>
    find(document.body, '[role=tab]').find(({ textContent }) => textContent.includes('Findings')) as HTMLElement;
  await until(() => tab() !== undefined);
  tab()?.click();
  const says = (text: string): boolean | undefined =>
    find(document.body, 'trace-findings')[0]?.shadowRoot?.textContent.includes(text);
  await until(() => says('Checking the run') === false);
  if (says('Could not')) throw new Error('The findings failed');
  element.filter = 'retry schema';
  await until(() => find(document.body, '.count[aria-busy=false]').some(({ textContent }) => /\d/.test(textContent)));
}

/** The chart is given its tree for free: making it from the spans is not timed. */
async function drawFlameChart(): Promise<number> {
  const spans = (held as Batch).resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans));
  const origin = Number(spans[0]?.startTimeUnixNano);
  const nodes = new Map<string | undefined, FlameChartNode>();
  for (const { spanId, name, startTimeUnixNano, endTimeUnixNano } of spans) {
    const [start, end] = [Number(startTimeUnixNano), Number(endTimeUnixNano)];
    nodes.set(spanId, { name, start: (start - origin) / 1e6, duration: (end - start) / 1e6, children: [] });
  }
  const data: FlameChartNode[] = [];
  for (const { spanId, parentSpanId } of spans)
    (nodes.get(parentSpanId)?.children ?? data).push(nodes.get(spanId) as FlameChartNode);
  const canvas = Object.assign(document.createElement('canvas'), { width: 1264, height: 572 });
  await sleep(500);
  let start = 0;
  await timeToPaint(() => {
    start = performance.now();
    document.body.append(canvas);
    new flameChartJs.FlameChart({ canvas, data });
  });
  // It draws in the frame after it is made.
  await timeToPaint(() => undefined);
  const taken = performance.now() - start;
  const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
  if (new Set(new Uint32Array(pixels?.buffer ?? new ArrayBuffer())).size < 10) throw new Error('The chart is blank');
  return taken;
}

/** Marks each `JSON.parse` of a whole document, for the profile to tell it from the rest of its task. */
function markParsing(): void {
  const { parse } = JSON;
  JSON.parse = (text): unknown => {
    if (text.length < DOCUMENT) return parse(text);
    console.time('parse');
    const value: unknown = parse(text);
    console.timeEnd('parse');
    return value;
  };
}

export const loading = { markParsing, hold, load, examine, drawFlameChart };

Object.assign(globalThis, { loading });
