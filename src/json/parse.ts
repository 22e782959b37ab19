import { holdsLargeNumber, parseWithBigInts, unsafeIntegers } from './big-integers.ts';
import { closingQuote } from './strings.ts';

/** The values of a shorter text are still in the cache, where looking at them costs less than sampling the text. */
const LONG_TEXT = 1 << 17;

/** `JSON.parse`, except that an integer beyond 2^53 becomes a bigint. */
export function parseJson(text: string): unknown {
  if (text.length < LONG_TEXT) {
    const value: unknown = JSON.parse(text);
    if (!holdsLargeNumber(value)) return value;
  }
  const spans = unsafeIntegers(text);
  return spans === undefined ? JSON.parse(text) : parseWithBigInts(text, spans);
}

/** The value of JSON text, or undefined where it is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    const quoted = quoteNonFinite(text);
    return quoted === undefined ? undefined : tryParseJson(quoted);
  }
}

/** Python writes NaN and Infinity bare, which is not JSON. They are kept as strings. Undefined if there are none. */
function quoteNonFinite(text: string): string | undefined {
  if (!text.includes('NaN') && !text.includes('Infinity')) return undefined;
  const quoteOrWord = /"|NaN|-?Infinity/g;
  let quoted = '';
  let copied = 0;
  for (let match = quoteOrWord.exec(text); match !== null; match = quoteOrWord.exec(text)) {
    if (match[0] === '"') {
      quoteOrWord.lastIndex = closingQuote(text, match.index) + 1;
      if (quoteOrWord.lastIndex === 0) return undefined;
      continue;
    }
    quoted += `${text.slice(copied, match.index)}"${match[0]}"`;
    copied = quoteOrWord.lastIndex;
  }
  return copied === 0 ? undefined : quoted + text.slice(copied);
}

/** The object or array that a string holds, if it holds one. */
export function parseEmbeddedJson(text: string): object | undefined {
  return /^\s*[[{]/.test(text) ? (tryParseJson(text) as object | undefined) : undefined;
}
