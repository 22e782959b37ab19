// Runs in the browser, on the viewer that `paint` has left in the page.
import type { TracePlayer } from '../components/index.ts';
import { find } from './deep-query.ts';
import { timeToPaint } from './time-to-paint.ts';

export interface Typed {
  /** From each keystroke until it is painted. */
  keys: number[];
  /** From the last keystroke until a count of matches is painted, and until the count is final. */
  first: number;
  whole: number;
  /** The longest that the page went without a frame meanwhile. */
  stall: number;
}

async function type(text: string): Promise<Typed> {
  const input = find<HTMLInputElement>('[role=searchbox]');
  const count = input?.parentElement?.querySelector('[role=status]');
  if (!input || !count) throw new Error('The viewer has no search box');
  const keys: number[] = [];
  let start = 0;
  for (let length = 1; length <= text.length; length++) {
    keys.push(
      await timeToPaint(() => {
        start = performance.now();
        input.value = text.slice(0, length);
        input.dispatchEvent(new Event('input'));
      }),
    );
  }
  let first: number | undefined;
  let stall = 0;
  for (let before = performance.now(); ; before = performance.now()) {
    if (/^\d/.test(count.textContent)) first ??= before - start;
    if (count.ariaBusy !== 'true') break;
    await new Promise(requestAnimationFrame);
    stall = Math.max(stall, performance.now() - before);
  }
  if (first === undefined) throw new Error(`Nothing matches ${text}`);
  return { keys, first, whole: performance.now() - start, stall };
}

async function step(from: number, count: number): Promise<number[]> {
  const player = find<TracePlayer>('trace-player');
  const times: number[] = [];
  for (let cursor = from; cursor < from + count; cursor++) {
    times.push(await timeToPaint(() => player?.seek(cursor)));
    if (player?.cursor !== cursor) throw new Error('The replay did not move');
  }
  await timeToPaint(() => player?.seek());
  return times;
}

Object.assign(globalThis, { debugging: { type, step } });
