import { closingQuote } from './strings.ts';
import { isList, type JsonObject } from './values.ts';

type Span = [start: number, end: number];

/** No integer with fewer digits is beyond 2^53. */
const DIGITS = 16;
const NINE = 0x39;
const MINUS = 0x2d;
const SPACE = 0x20;

/** Whether parsed JSON has a number that may have been rounded. */
export function holdsLargeNumber(root: unknown): boolean {
  const pending: object[] = [];
  if (isLargeElseQueue(root, pending)) return true;
  for (let holder = pending.pop(); holder !== undefined; holder = pending.pop()) {
    if (isList(holder)) {
      for (let index = 0; index < holder.length; index++) if (isLargeElseQueue(holder[index], pending)) return true;
    } else {
      for (const key in holder) if (isLargeElseQueue((holder as JsonObject)[key], pending)) return true;
    }
  }
  return false;
}

function isLargeElseQueue(value: unknown, pending: object[]): boolean {
  if (typeof value === 'object' && value !== null) pending.push(value);
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

function isDigitAt(text: string, index: number): boolean {
  return index >= 0 && index < text.length && (text.charCodeAt(index) - 0x30) >>> 0 <= 9;
}

/** The first character from `index` on, in a direction, that is not white space; empty at the end of the text. */
function nextSign(text: string, index: number, direction: 1 | -1): string {
  while (index >= 0 && index < text.length && text.charCodeAt(index) <= SPACE) index += direction;
  return text.charAt(index);
}

/** The span of these digits with their sign, if they stand as a value does and a double would round them. */
function asUnsafeInteger(text: string, first: number, end: number): Span | undefined {
  if (end - first < (text.charCodeAt(first) === NINE ? DIGITS : DIGITS + 1) || text[first] === '0') return undefined;
  const start = first > 0 && text.charCodeAt(first - 1) === MINUS ? first - 1 : first;
  if (!':,['.includes(nextSign(text, start - 1, -1)) || !',]}'.includes(nextSign(text, end, 1))) return undefined;
  return Number.isSafeInteger(Number(text.slice(first, end))) ? undefined : [start, end];
}

/** Where JSON text has integers beyond 2^53, if it has any. Each must cover one of every 16 characters. */
export function unsafeIntegers(text: string): Span[] | undefined {
  let spans: Span[] | undefined;
  /** The text up to here has been searched for strings, and this place is in none. */
  let outside = 0;
  for (let index = DIGITS - 1; index < text.length; index += DIGITS) {
    if ((text.charCodeAt(index) - 0x30) >>> 0 > 9) continue;
    if (!isDigitAt(text, index - DIGITS / 2) && !isDigitAt(text, index + DIGITS / 2)) continue;
    let first = index;
    let end = index + 1;
    while (isDigitAt(text, first - 1)) first--;
    while (isDigitAt(text, end)) end++;
    const span = end - first < DIGITS ? undefined : asUnsafeInteger(text, first, end);
    if (span !== undefined) {
      outside = pastStrings(text, outside, first);
      if (outside === first) (spans ??= []).push(span);
    }
    index = Math.max(end - 1, outside - 1);
  }
  return spans;
}

/** `place` if it is in no string, and otherwise the end of that string. `from` is before it, and in none. */
function pastStrings(text: string, from: number, place: number): number {
  for (let index = from; index < place; index++) {
    if (text[index] !== '"') continue;
    index = closingQuote(text, index);
    if (index === -1) return text.length;
    if (index > place) return index + 1;
  }
  return place;
}

/** Quotes the integers, parses natively and swaps them back. A reviver would recurse over the data. */
export function parseWithBigInts(text: string, spans: Span[]): unknown {
  const marker = `bigint${Math.random()}:`;
  let quoted = '';
  let copied = 0;
  for (const [start, end] of spans) {
    quoted += `${text.slice(copied, start)}"${marker}${text.slice(start, end)}"`;
    copied = end;
  }
  const root: JsonObject = { value: JSON.parse(quoted + text.slice(copied)) };
  const pending = [root];
  let left = spans.length;
  for (let holder = pending.pop(); holder !== undefined && left > 0; holder = pending.pop()) {
    for (const key of Object.keys(holder)) {
      const child = holder[key];
      if (typeof child === 'object' && child !== null) pending.push(child as JsonObject);
      else if (typeof child === 'string' && child.startsWith(marker)) {
        holder[key] = BigInt(child.slice(marker.length));
        left--;
      }
    }
  }
  return root.value;
}
