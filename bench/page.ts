// Runs in the browser. Each timing starts at the top of a frame and ends once that frame is painted, so that it holds
// script, style, layout and paint, and no waiting for the display.
import type { TraceSequence } from '../components/index.ts';
import { readTrace, toMermaid } from '../src/index.ts';
import { paintedRows } from './painted-rows.ts';
import { timeToPaint } from './time-to-paint.ts';

declare const mermaid: {
  initialize(config: object): void;
  render(id: string, text: string): Promise<{ svg: string }>;
};

export interface Painted {
  time: number;
  /** Until every event has been read and the list has its full length, waiting for frames included. */
  whole: number;
  elements: number;
}

function countElements(root: ParentNode): number {
  return [...root.querySelectorAll('*')].reduce(
    (sum, { shadowRoot }) => sum + 1 + (shadowRoot ? countElements(shadowRoot) : 0),
    0,
  );
}

/** Lets the browser finish starting the page and collecting what the preparations left. */
const rest = (): Promise<void> => new Promise((resume) => setTimeout(resume, 500));

const download = async (url: string): Promise<string> => (await fetch(url)).text();

async function paint(tag: string, url: string): Promise<Painted> {
  const data: unknown = JSON.parse(await download(url));
  document.body.replaceChildren();
  await rest();
  const element = Object.assign(document.createElement(tag) as TraceSequence, { data });
  let start = 0;
  await timeToPaint(() => {
    start = performance.now();
    document.body.append(element);
  });
  const taken = (await paintedRows()) - start;
  await element.updateComplete;
  await timeToPaint(() => undefined);
  return { time: taken, whole: performance.now() - start, elements: countElements(document.body) };
}

/** Mermaid is given its text for free: making it is not timed. */
async function paintMermaid(url: string): Promise<Painted> {
  const diagrams = toMermaid(readTrace(await download(url)), { redact: false }).split('\n');
  const isHead = (line: string): boolean => /^\s*participant /.test(line);
  const lines = [
    ...new Set(diagrams.filter(isHead)),
    ...diagrams.filter((line) => /^\s+\S/.test(line) && !isHead(line)),
  ];
  const text = ['sequenceDiagram', ...lines].join('\n');
  const unlimited = Number.MAX_SAFE_INTEGER;
  mermaid.initialize({
    maxTextSize: unlimited,
    maxEdges: unlimited,
    limits: { maxOutputLength: unlimited, maxLayoutWork: unlimited },
  });
  document.body.replaceChildren();
  await rest();
  const taken = await timeToPaint(async () => {
    const { svg } = await mermaid.render('diagram', text);
    document.body.append(new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
  });
  return { time: taken, whole: taken, elements: countElements(document.body) };
}

async function time(work: () => unknown): Promise<number> {
  await new Promise((resume) => setTimeout(resume, 50));
  const start = performance.now();
  work();
  return performance.now() - start;
}

async function read(url: string, rounds: number): Promise<{ ours: number[]; floor: number[] }> {
  const text = await download(url);
  const isLines = text.includes('}\n{');
  const parse = (): unknown =>
    isLines
      ? text
          .split('\n')
          .filter(Boolean)
          .map((line): unknown => JSON.parse(line))
      : JSON.parse(text);
  const result = { ours: [] as number[], floor: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    result.floor.push(await time(parse));
    result.ours.push(await time(() => readTrace(text)));
  }
  return result;
}

export const measures = { paint, paintMermaid, read };

Object.assign(globalThis, { measures });
