/* eslint-disable no-control-regex -- escape sequences are the subject of this file */
import { LARGEST, SCROLLBACK } from './emulator.ts';

/** So many lines push all that came before them off any screen, and out of the scrollback. */
const ENOUGH_LINES = SCROLLBACK + 2 * LARGEST.rows;
/** Anything but colours, erasing in the line and moving along it may have an effect that outlasts its line. */
const LASTING = /\x1b(?!\[[\d;:]*[mKG])|[\x0e\x0f\x80-\x9f]/;
const COLOUR = /\x1b\[[\d;:]*m/g;
const RESETS = ['\x1b[0m', '\x1b[m'];

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The colour codes that still hold at the end of a text. Of codes that repeat, the last is enough. */
function coloursAfter(text: string): string {
  if (!text.includes('\x1b')) return '';
  const reset = Math.max(0, ...RESETS.map((code) => text.lastIndexOf(code)));
  const codes = text.slice(reset).match(COLOUR) ?? [];
  return [...new Set(codes.reverse())].slice(0, 256).reverse().join('');
}

/** Output on its way to the emulator. It drops the lines of a long log that would only scroll out of reach. */
export class Backlog {
  #pieces: { text: string; lines: number }[] = [];
  #lines = 0;
  #length = 0;
  #colours = '';
  #hasLastingEffect = false;

  /** More text will not let any of this be dropped, or it holds too much to wait for that. */
  isDue(portion: number): boolean {
    return this.#length >= (this.#hasLastingEffect ? portion : 32 * portion);
  }

  add(text: string): void {
    const lines = countLines(text);
    this.#pieces.push({ text, lines });
    this.#lines += lines;
    this.#length += text.length;
    this.#hasLastingEffect ||= LASTING.test(text);
    if (this.#hasLastingEffect) return;
    for (let [first] = this.#pieces; first && this.#lines - first.lines >= ENOUGH_LINES; [first] = this.#pieces) {
      this.#pieces.shift();
      this.#lines -= first.lines;
      this.#length -= first.text.length;
      this.#colours = coloursAfter(this.#colours + first.text);
    }
  }

  /** Empties it. */
  take(): string[] {
    const texts = [this.#colours, ...this.#pieces.map(({ text }) => text)];
    [this.#pieces, this.#lines, this.#length, this.#colours, this.#hasLastingEffect] = [[], 0, 0, '', false];
    return texts;
  }
}
