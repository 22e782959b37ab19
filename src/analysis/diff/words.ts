import { commonItems, gapOf, gapsBetween } from './common-items.ts';
import { hashOf } from './fingerprints.ts';
import { VOLATILE_TEXT, withoutVolatile, type Tolerance } from './volatile.ts';

/** A stretch of a text. Those that are not `added` make up the old text, and those that are not `removed` the new. */
export interface Piece {
  type: 'same' | 'removed' | 'added';
  text: string;
  /** On `same`: the new text, where it differs only in what is ignored. */
  after?: string;
}

/** In characters of both texts, less their common start and end. Past the first, whole lines differ; then the whole. */
const MAX_BY_WORD = 40_000;
const MAX_BY_LINE = 2_000_000;
/** With less in common than this, the shared words are chance, and showing them only makes the change hard to read. */
const MIN_SHARED = 0.3;
const LOOK_FOR_BREAK = 200;

/** Scripts that are written without spaces are compared by character. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = String.raw`\[REDACTED:[\w-]{1,60}\]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_]){1,200}|[ \t]{1,200}|[^]`;
const tokenizers = new Map<Tolerance, RegExp>();

function wordsOf(text: string, tolerance: Tolerance): string[] {
  let pattern = tokenizers.get(tolerance);
  if (pattern === undefined)
    tokenizers.set(tolerance, (pattern = new RegExp(`${VOLATILE_TEXT[tolerance]}|${WORD}`, 'gu')));
  return text.match(pattern) ?? [];
}

/** Alternately what two texts share and where they part. */
interface Stretch {
  same: boolean;
  before: string;
  after: string;
}

function append(stretches: Stretch[], { same, before, after }: Stretch): void {
  if (before === '' && after === '') return;
  const last = stretches.at(-1);
  if (last?.same !== same) return void stretches.push({ same, before, after });
  last.before += before;
  last.after += after;
}

function compare(before: string[], after: string[], keysOf: (tokens: string[]) => number[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [gap, match] of gapsBetween(commonItems(keysOf(before), keysOf(after)), gapOf(before, after))) {
    if (gap.before < gap.beforeEnd || gap.after < gap.afterEnd)
      append(stretches, {
        same: false,
        before: before.slice(gap.before, gap.beforeEnd).join(''),
        after: after.slice(gap.after, gap.afterEnd).join(''),
      });
    if (match) append(stretches, { same: true, before: before[match[0]] ?? '', after: after[match[1]] ?? '' });
  }
  return stretches;
}

/** Whether a token is volatile can depend on what stands before it, so it is asked in its place. */
function wordKeys(words: string[], tolerance: Tolerance): number[] {
  if (tolerance === 'exact') return words.map(hashOf);
  const starts = new Set(
    Array.from(words.join('').matchAll(new RegExp(VOLATILE_TEXT[tolerance], 'g')), ({ index }) => index),
  );
  let end = 0;
  return words.map((word) => (starts.has((end += word.length) - word.length) ? 0 : hashOf(word)));
}

function byWord(whole: Stretch, wanted: Tolerance): Stretch[] {
  const tolerance = [whole.before, whole.after].some((text) => withoutVolatile(text, wanted) !== text)
    ? wanted
    : 'exact';
  const [before, after] = [wordsOf(whole.before, tolerance), wordsOf(whole.after, tolerance)];
  // Lining up nothing but spaces takes as long as lining up words.
  const known = new Set(before);
  if (tolerance === 'exact' && !after.some((word) => word !== ' ' && known.has(word))) return [whole];
  const found = compare(before, after, (words) => wordKeys(words, tolerance));
  const stretches: Stretch[] = [];
  let shared = 0;
  for (const [index, stretch] of found.entries()) {
    // A space or a comma between two changes does not make them two.
    const joins = index > 0 && index < found.length - 1 && /^[^\p{L}\p{N}\n]{1,2}$/u.test(stretch.before);
    if (stretch.same && !joins) shared += stretch.before.length;
    append(stretches, joins ? { ...stretch, same: false } : stretch);
  }
  if (shared >= MIN_SHARED * Math.min(whole.before.length, whole.after.length)) return stretches;
  // Words that both texts start or end with are no chance.
  const isKept = ({ same, before }: Stretch, index: number): boolean =>
    same && (index === 0 || index === stretches.length - 1) && /[\p{L}\p{N}]{3}/u.test(before);
  return stretches.map((stretch, index) => ({ ...stretch, same: isKept(stretch, index) }));
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** The lengths of the common start and end, less the lines, or the last of them, in which the texts part. */
function commonEnds(before: string, after: string): [start: number, end: number] {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let end = 0;
  while (
    end < shortest - start &&
    before.charCodeAt(before.length - 1 - end) === after.charCodeAt(after.length - 1 - end)
  )
    end++;
  const isInCharacter = (index: number): boolean => (before.charCodeAt(index) & 0xfc00) === 0xdc00;
  for (let left = LOOK_FOR_BREAK; start > 0 && before[start - 1] !== '\n' && (left > 0 || isInCharacter(start)); left--)
    start--;
  for (
    let left = LOOK_FOR_BREAK;
    end > 0 && before.at(-end - 1) !== '\n' && (left > 0 || isInCharacter(before.length - end));
    left--
  )
    end--;
  return [start, end];
}

function stretchesOf(before: string, after: string, tolerance: Tolerance): Stretch[] {
  const [start, end] = commonEnds(before, after);
  const middle = {
    same: false,
    before: before.slice(start, before.length - end),
    after: after.slice(start, after.length - end),
  };
  const lineKeys = (lines: string[]): number[] => lines.map((line) => hashOf(withoutVolatile(line, tolerance)));
  const sizeOf = (stretch: Stretch): number => stretch.before.length + stretch.after.length;
  const blocks =
    sizeOf(middle) > MAX_BY_LINE ? [middle] : compare(linesOf(middle.before), linesOf(middle.after), lineKeys);
  const stretches: Stretch[] = [];
  const appendShared = (text: string): void => append(stretches, { same: true, before: text, after: text });
  appendShared(before.slice(0, start));
  let budget = MAX_BY_WORD;
  for (const block of blocks) {
    const isSplit = !block.same && block.before !== '' && block.after !== '' && sizeOf(block) <= budget;
    if (isSplit) budget -= sizeOf(block);
    for (const stretch of isSplit ? byWord(block, tolerance) : [block]) append(stretches, stretch);
  }
  appendShared(before.slice(before.length - end));
  return stretches;
}

/** How one text becomes another: by line, and by word within the lines that changed. */
export function diffWords(before: string, after: string, tolerance: Tolerance = 'exact'): Piece[] {
  return stretchesOf(before, after, tolerance).flatMap(({ same, before: text, after: next }): Piece[] => {
    if (same) return [text === next ? { type: 'same', text } : { type: 'same', text, after: next }];
    const pieces: Piece[] = [
      { type: 'removed', text },
      { type: 'added', text: next },
    ];
    return pieces.filter((piece) => piece.text !== '');
  });
}
