/* eslint-disable no-control-regex -- control characters are the subject of this file */

/** CSI, the string sequences (OSC, DCS and their kin) where they are terminated, and two-character escapes. */
export const TERMINAL_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,8}[@-~]|\x1b[\]PX^_][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b[ -/]{0,2}[0-~]/g;
/** Every control character but tab and line feed, and the overrides that reorder what follows them. */
export const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text that can do nothing to a terminal: escape sequences go, and a carriage return becomes a line break. */
export function plainText(text: string): string {
  if (text.search(CONTROL) === -1) return text;
  return text
    .replace(TERMINAL_SEQUENCE, '')
    .replace(/\r+\n?/g, '\n')
    .replace(CONTROL, '');
}

export function oneLine(text: string): string {
  // Single spaces, which are most of the matches of `\s+`, are left as they are.
  return plainText(text)
    .replace(/\s\s+|[^\S ]/g, ' ')
    .trim();
}

/** At most `length` characters, the ellipsis included, never ending in half of one. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const after = (start: number): number => start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
  let end = 0;
  for (let count = 1; count < length; count++) end = after(end);
  return length > 0 && after(end) >= text.length ? text : `${text.slice(0, end).trimEnd()}…`;
}

/** Names that share a start often differ at the end, so a name without spaces loses its middle. */
export function shortenName(name: string, length: number): string {
  if (name.length <= Math.max(length, 12) || length < 8 || !/^[\w./:-]+$/.test(name)) return name;
  const tail = Math.floor(0.4 * length);
  return `${name.slice(0, length - tail - 1)}…${name.slice(-tail)}`;
}
