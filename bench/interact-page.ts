// Runs in the browser: what a reader does to a trace that has loaded. Each step is checked once it has been painted.
import type { TraceSequence } from '../components/index.ts';
import type { Trace } from '../src/index.ts';
import { find } from './deep-query.ts';
import { shapes } from './shapes.ts';
import { timeToPaint } from './time-to-paint.ts';

/** Milliseconds, by what was done. */
export type Timings = Record<string, number[]>;

const TURNS = 24;
const VISITS = 4;
const TABS = {
  sequence: 'trace-sequence',
  transcript: 'trace-transcript',
  waterfall: 'trace-waterfall',
  attempts: 'attempt-timeline',
};

let trace: Trace | undefined;

const sleep = (milliseconds: number): Promise<void> => new Promise((resume) => setTimeout(resume, milliseconds));

function need<Found extends HTMLElement>(selector: string, root: ParentNode): Found {
  const found = find<Found>(selector, root);
  if (found === undefined) throw new Error(`There is no ${selector}`);
  return found;
}

const listOf = (element: Element): HTMLElement => need('.list', find('run-inspector', element) ?? element);

function rowsInView(list: HTMLElement): HTMLElement[] {
  const { top, bottom } = list.getBoundingClientRect();
  const rows = [...list.querySelectorAll<HTMLElement>('[part=row]')].filter((row) => {
    const box = row.getBoundingClientRect();
    return box.bottom > top + 50 && box.top < bottom;
  });
  if (rows.length < 3) throw new Error('The list has no rows in view');
  return rows;
}

async function show(tag: string, properties: object = {}): Promise<TraceSequence> {
  const element = Object.assign(document.createElement(tag) as TraceSequence, { data: trace }, properties);
  document.body.replaceChildren(element);
  await element.updateComplete;
  await sleep(100);
  await find<TraceSequence>('.embedded', find('run-inspector', element) ?? element)?.updateComplete;
  return element;
}

/** Reads a log, and waits for all that a viewer works out about it. Returns how many events it has. */
async function load(shape: keyof typeof shapes, size: number): Promise<number> {
  const viewer = await show('trace-viewer', { data: shapes[shape](size), view: 'findings' });
  while (!find('[part=track] svg', viewer) || find('[part=state]', viewer)?.textContent.includes('Checking'))
    await sleep(100);
  trace = viewer.trace;
  return trace?.runs[0]?.events.length ?? 0;
}

async function repeat(step: (turn: number) => Promise<number>): Promise<number[]> {
  const times: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) times.push(await step(turn));
  return times;
}

/** By three rows, also in a list that is scrolled to scale. The time runs from the scroll event to the paint. */
async function scroll(list: HTMLElement, direction: number): Promise<number> {
  const before = rowsInView(list)[0];
  const [place, rows] = [Number(before?.ariaPosInSet), Number(before?.ariaSetSize)];
  list.scrollTop += direction * Math.ceil((3 * list.scrollHeight) / rows);
  const time = await new Promise<number>((resolve) => {
    const onScroll = (): void => {
      const start = performance.now();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => resolve(performance.now() - start);
      port2.postMessage(null);
    };
    list.getRootNode().addEventListener('scroll', onScroll, { once: true, capture: true });
  });
  await new Promise(requestAnimationFrame);
  if (Number(rowsInView(list)[0]?.ariaPosInSet) === place) throw new Error('The list did not scroll');
  return time;
}

async function select(element: TraceSequence, turn: number): Promise<number> {
  const rows = rowsInView(listOf(element)).filter((row) => row.ariaDisabled !== 'true' && !row.matches('.selected'));
  const before = element.selectedEvent;
  const time = await timeToPaint(() => rows[turn % rows.length]?.click());
  return element.selectedEvent === before ? select(element, turn + 1) : time;
}

async function fold(list: HTMLElement): Promise<number> {
  const row = rowsInView(list).find(({ ariaExpanded }) => ariaExpanded !== null);
  const before = row?.ariaSetSize;
  const time = await timeToPaint(() => row?.querySelector<HTMLElement>('.twist')?.click());
  if (row?.ariaSetSize === before) throw new Error('Nothing was folded');
  return time;
}

/** Scrolls, selects and, in a waterfall, folds, a third of the way down the list. */
async function use(tag: string): Promise<Timings> {
  const element = await show(tag, { view: 'waterfall' });
  const list = listOf(element);
  list.scrollTop = list.scrollHeight / 3;
  await sleep(100);
  const timings: Timings = {
    'Scroll a frame': await repeat((turn) => scroll(list, turn % 8 < 4 ? 1 : -1)),
    'Select a row': await repeat((turn) => select(element, turn)),
  };
  if (list.role === 'tree') timings['Fold or unfold'] = await repeat(() => fold(list));
  return timings;
}

/** Each new viewer has laid out nothing but the tab that it opens on. */
async function switchTabs(): Promise<Timings> {
  const timings: Timings = {};
  for (let visit = 0; visit < VISITS; visit++) {
    const viewer = await show('trace-viewer', { view: 'findings' });
    for (const kind of ['First visit to', 'Return to'])
      for (const [id, tag] of Object.entries(TABS)) {
        const tab = need(`#tab-${id}`, viewer);
        (timings[`${kind} the ${id} tab`] ??= []).push(await timeToPaint(() => tab.click()));
        const view = need<TraceSequence>(tag, viewer);
        rowsInView(listOf(view));
        await view.updateComplete;
        await sleep(30);
      }
  }
  return timings;
}

Object.assign(globalThis, { interact: { load, use, switchTabs } });
