import type { Part } from '../model/events.ts';
import { formatBytes } from './quantities.ts';

/** Shorter runs of base64 are ids and hashes, which people do read. */
const MIN_BINARY_LENGTH = 200;
const DATA_URL_START = /data:([\w.+-]{1,40}\/[\w.+-]{1,80});base64,/g;
const NOT_BASE64 = /[^A-Za-z0-9+/=]/g;

const SIGNATURES: readonly (readonly [start: string, mediaType: string])[] = [
  ['iVBORw0KGgo', 'image/png'],
  ['/9j/', 'image/jpeg'],
  ['R0lGOD', 'image/gif'],
  ['JVBERi0', 'application/pdf'],
];

export interface Binary {
  mediaType: string | undefined;
  data: string;
}

function base64End(text: string, start: number): number {
  NOT_BASE64.lastIndex = start;
  return NOT_BASE64.exec(text)?.index ?? text.length;
}

export function sniffMediaType(data: string): string | undefined {
  return SIGNATURES.find(([start]) => data.startsWith(start))?.[1];
}

/** "image/png, 49.4 kB". */
export function describeBinary({ mediaType, data }: Binary): string {
  const padding = data.endsWith('==') ? 2 : data.endsWith('=') ? 1 : 0;
  return `${mediaType || (sniffMediaType(data) ?? 'base64')}, ${formatBytes(Math.floor((data.length * 3) / 4) - padding)}`;
}

export function describePart(part: Part): string {
  if (part.type === 'unknown') return part.label;
  const content =
    part.data === undefined ? (part.url ?? part.type) : describeBinary({ mediaType: part.mediaType, data: part.data });
  return part.name === undefined ? content : `${part.name}, ${content}`;
}

/** The content of a string that is nothing but a data URL or a long run of base64. */
export function binaryIn(text: string): Binary | undefined {
  if (text.length < MIN_BINARY_LENGTH) return undefined;
  const header = new RegExp(`^${DATA_URL_START.source}`).exec(text);
  const data = text.slice(header?.[0].length ?? 0);
  const start = data.slice(0, MIN_BINARY_LENGTH);
  const looksEncoded = header !== null || (/[a-z]/.test(start) && /[A-Z]/.test(start) && /\d/.test(start));
  return looksEncoded && base64End(data, 0) === data.length ? { mediaType: header?.[1], data } : undefined;
}

/** What stands before a signature is looked at apart, since a lookbehind would be tried at every character. */
const BINARY_START = new RegExp([DATA_URL_START.source, ...SIGNATURES.map(([start]) => start)].join('|'), 'g');

/** Replaces each image or file that is embedded in a text with its type and size. */
export function elideBinary(text: string): string {
  if (text.length < MIN_BINARY_LENGTH) return text;
  let elided = '';
  let copied = 0;
  BINARY_START.lastIndex = 0;
  for (let match = BINARY_START.exec(text); match !== null; match = BINARY_START.exec(text)) {
    const isBare = match[1] === undefined;
    BINARY_START.lastIndex = match.index + 1;
    if (isBare && /[A-Za-z0-9+/]/.test(text.charAt(match.index - 1))) continue;
    const start = match.index + (isBare ? 0 : match[0].length);
    const end = base64End(text, start);
    BINARY_START.lastIndex = end;
    if (end - start < MIN_BINARY_LENGTH) continue;
    elided += `${text.slice(copied, match.index)}[${describeBinary({ mediaType: match[1], data: text.slice(start, end) })}]`;
    copied = end;
  }
  return elided + text.slice(copied);
}
