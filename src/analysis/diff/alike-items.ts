import { inWindows, type Gap, type Match } from './common-items.ts';
import { hashOf } from './fingerprints.ts';

const WINDOW = 48;
const SKETCH_WORDS = 16;
/** How much of a text is enough to tell what it is like. */
export const SKETCHED_LENGTH = 600;

/** The words of a text as a set of bits. */
export type Sketch = Int32Array;

export function sketchOf(text: string): Sketch {
  const sketch = new Int32Array(SKETCH_WORDS);
  for (const word of text.match(/[\p{L}\p{N}]+/gu) ?? []) {
    const bit = hashOf(word) % (32 * SKETCH_WORDS);
    sketch[bit >> 5] = (sketch[bit >> 5] ?? 0) | (1 << bit);
  }
  return sketch;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The share of their words that two texts have in common. */
export function likeness(left: Sketch, right: Sketch): number {
  let both = 0;
  let either = 0;
  for (let index = 0; index < SKETCH_WORDS; index++) {
    const first = left[index] ?? 0;
    const second = right[index] ?? 0;
    if ((first | second) === 0) continue;
    both += countBits(first & second);
    either += countBits(first | second);
  }
  return either === 0 ? 1 : both / either;
}

type Score = (before: number, after: number) => number;

function bestIn({ before, beforeEnd, after, afterEnd }: Gap, score: Score): Match[] {
  const [rows, columns] = [beforeEnd - before, afterEnd - after];
  const totals = new Float64Array((rows + 1) * (columns + 1));
  const total = (row: number, column: number): number => totals[row * (columns + 1) + column] ?? 0;
  for (let row = rows - 1; row >= 0; row--)
    for (let column = columns - 1; column >= 0; column--) {
      const paired = score(before + row, after + column) + total(row + 1, column + 1);
      totals[row * (columns + 1) + column] = Math.max(paired, total(row + 1, column), total(row, column + 1));
    }
  const matches: Match[] = [];
  for (let row = 0, column = 0; row < rows && column < columns;) {
    const gain = score(before + row, after + column);
    if (gain > 0 && total(row, column) === gain + total(row + 1, column + 1))
      matches.push([before + row++, after + column++]);
    else if (total(row, column) === total(row + 1, column)) row++;
    else column++;
  }
  return matches;
}

/** Pairs items, in order, for the highest total score. Those that score 0 together are never paired. */
export function alikeItems(gap: Gap, score: Score): Match[] {
  // A few items can be tried against any number.
  const isNarrow = Math.min(gap.beforeEnd - gap.before, gap.afterEnd - gap.after) <= WINDOW;
  return isNarrow ? bestIn(gap, score) : inWindows(gap, WINDOW, (window) => bestIn(window, score));
}
