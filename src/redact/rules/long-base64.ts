// Tokens of no known issuer. Most long runs of these characters are something else: hashes, paths, ids and media.
import { matchAt, type Rule } from '../rule.ts';

export const LONG_BASE64 = 'long_base64';

const SHORTEST = 40;
/** Anything longer is a file. */
export const LONGEST_TOKEN = 8192;
const SHORTEST_FILE = 200;
const DATA_URL = /(?:data:[\w.+/-]{1,120};base64,)?/y;
/** What looks like the start of a run, and is the end of `\n`, `%20` or a colour code. */
const END_OF_ESCAPE =
  // eslint-disable-next-line no-control-regex -- colour codes start with one
  /(?<=\\)(?:[nrt]|u[\da-fA-F]{4})|(?<=%)[\dA-F]{2}|(?<=(?:\x1b|u001[bB])\[[\d;?]{0,20})\d{0,3}[A-Za-z]/y;
/** The next line of base64 that is wrapped: a full one, or the last. */
const NEXT_LINE =
  /(?:\r?\n|(?:\\{1,8}[rn]){1,2})(?:[A-Za-z\d+/]{40,76}={0,2}|[A-Za-z\d+/]{1,39}==?(?![^\s"\\]))(?![\w+/])/y;
/** PNG, JPEG, GIF, PDF, RIFF, MP3, Ogg, FLAC, WebM, SVG, MP4, and public SSH keys. */
const KNOWN_START =
  /^(?:iVBORw0K|\/9j\/|R0lGOD|JVBERi0|UklGR|SUQz|T2dnUw|ZkxhQ|GkXfo|PHN2Zy|AAAA..Z0eX|AAAA[BCE].[NV][zj])/;
/** An integrity hash, an id of a model's API, or a certificate. */
const HARMLESS_LEAD =
  /(?:(?:sha\d{1,3}|h1)[-:=]|\b(?:call|\w*toolu|msg|resp|req|rs|fc|chatcmpl|run|gen)[-_]|(?:CERTIFICATE|PUBLIC KEY)-----(?:\s|\\+[rn])+)$/i;
/** Further into a data URL, or into the state that a page keeps in its URL's fragment. */
const IN_URL_DATA = /(?<=(?:base64(?:,|%2C)|[\w/]#)[\w%+/=-]{0,2048})/y;
const NAME_BEFORE = /([\w.-]+)\\*["']? ?[:=] ?\[?b?\\*["']?$/;
const OPAQUE_NAME =
  /(?:(?:\b|_)ids?|[a-z]I[dD]s?|^actor|[hH]ash|[sS]ha\d*|[dD]igest|integrity|[cC]hecksum|[sS]ignature|[eE]ncrypted_?\w+|[cC]ursor|[pP]age_?[tT]oken)$/;
const MEDIA_NAME = /(?<!key[-_]?)data$|image|audio|bytes|blob|b64|base64|embedding|screenshot|^(?:delta|result)$/i;

const IS_BASE64 = Uint8Array.from({ length: 128 }, (_, code) => Number(/[A-Za-z\d+/]/.test(String.fromCharCode(code))));

const isBase64 = (code: number): boolean => code < 128 && IS_BASE64[code] === 1;

/** Whether a name says that its base64 value is no credential. */
export function isOpaque(name: string, length: number): boolean {
  return OPAQUE_NAME.test(name) || (length >= SHORTEST_FILE && MEDIA_NAME.test(name));
}

/** Random characters mix the cases, and seldom spell words or hexadecimal numbers. */
function isRandom(run: string): boolean {
  const share = (pattern: RegExp): number => 1 - run.replace(pattern, '').length / run.length;
  return (
    share(/[A-Z]+/g) > 0.12 &&
    share(/[a-z]+/g) > 0.12 &&
    share(/[A-Z]?[a-z]{3,}|[\da-f]{16,}/g) < (/[\d+]/.test(run) ? 0.65 : 0.5) &&
    !/(?:^|\/)[A-Z]?[a-z]{3,}\/(?:.*\/)?[a-z]{3,}\/|^\/?[a-z]{3,}\//.test(run)
  );
}

function isToken(text: string, start: number, end: number): boolean {
  if (end - start < SHORTEST || end - start > LONGEST_TOKEN) return false;
  const run = text.slice(start, Math.min(end, start + SHORTEST_FILE));
  if (!isRandom(run) || KNOWN_START.test(run) || matchAt(IN_URL_DATA, text, start)) return false;
  const before = text.slice(Math.max(0, start - 48), start);
  return !HARMLESS_LEAD.test(before) && !isOpaque(NAME_BEFORE.exec(before)?.[1] ?? '', end - start);
}

function endOfLine(text: string, start: number): number {
  let end = start;
  // On an image, a table is several times faster than a pattern, whose ranges the processor cannot predict.
  while (end < text.length && isBase64(text.charCodeAt(end))) end++;
  return end + (text.startsWith('==', end) ? 2 : Number(text[end] === '='));
}

/** Whether a text is nothing but a data URL or a long run of base64, in which any key's prefix may turn up by chance. */
export function isEncodedFile(text: string): boolean {
  if (text.length < SHORTEST_FILE || !isBase64(text.charCodeAt(text.length - 3))) return false;
  return endOfLine(text, matchAt(DATA_URL, text, 0)?.[0].length ?? 0) === text.length;
}

function endOfRun(text: string, start: number): number {
  let end = endOfLine(text, start);
  let length = end - start;
  while (length >= 60 && length <= 80 && text[end - 1] !== '=')
    end += length = matchAt(NEXT_LINE, text, end)?.[0].length ?? 0;
  return end;
}

export const longBase64: Rule = {
  id: LONG_BASE64,
  find(scan) {
    const { text } = scan;
    // Looking back from where a run would have to reach skips most of an ordinary text.
    for (let start = 0; start + SHORTEST <= text.length;) {
      let gap = start + SHORTEST - 1;
      while (gap >= start && isBase64(text.charCodeAt(gap))) gap--;
      if (gap >= start) start = gap + 1;
      else {
        start += matchAt(END_OF_ESCAPE, text, start)?.[0].length ?? 0;
        const end = endOfRun(text, start);
        if (isToken(text, start, end)) scan.found(start, end);
        start = end;
      }
    }
    return text.length;
  },
};
