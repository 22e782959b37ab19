// Ids and times as text. Both are too large for V8's quick way of printing integers, so each is printed in two parts.
import { randomInt } from 'node:crypto';
import { performance } from 'node:perf_hooks';

const MILLION = 1e6;
const THREE_DIGITS = Array.from({ length: 1000 }, (_, value) => String(value).padStart(3, '0'));

/** Prints whole numbers above a million that grow slowly. */
class Printer {
  #base = 0;
  #head = '';

  print(value: number): string {
    if (value < this.#base || value >= this.#base + 1000) {
      this.#base = value - (value % 1000);
      this.#head = String(this.#base / 1000);
    }
    return this.#head + (THREE_DIGITS[value - this.#base] as string);
  }
}

const ids = new Printer();
const times = new Printer();

/** Ids count up, as libtrace's do, but from a random 15-digit number: runs do not collide, and a double holds them. */
let lastId = randomInt(1e8, 9e8) * MILLION + randomInt(MILLION);

/** Names this process, or this worker thread. */
export const runId = lastId.toString(36);

export function nextId(): string {
  return ids.print(++lastId);
}

/** Milliseconds since the thread began. Bound now, before a test can install fake timers. */
export const now = performance.now.bind(performance);
const origin = Math.round(performance.timeOrigin * 1000);

export function epochMicroseconds(time: number): string {
  return times.print(origin + Math.round(time * 1000));
}
