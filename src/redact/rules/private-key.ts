import type { Rule } from '../rule.ts';

const MARKER = /-----(BEGIN|END) [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
/** What may stand between two lines of a key: breaks, raw or escaped, quotes, diff marks and line numbers. */
const GAP = String.raw`(?:[\s"',>|→#*-]|\\{1,8}[nrt"]|\+(?=\s)|\d{1,6}[\t→:|]){0,64}`;
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}`;
const NEXT_LINE = new RegExp(String.raw`${GAP}(?:${HEADER}|([A-Za-z\d+/=]+))`, 'y');
/** Only a key's last lines are shorter than this. */
const FULL_LINE = 16;
/** More than any key takes, so two markers further apart than this do not belong together. */
export const LONGEST_KEY = 20_000;
const KEY_MATERIAL = /[A-Za-z\d+/]{16}/;

/** The end of a key that has lost its closing line, or `start` if no key follows. */
function endOfCutKey(text: string, start: number): number {
  let end = start;
  NEXT_LINE.lastIndex = start;
  for (let line = NEXT_LINE.exec(text); line !== null; line = NEXT_LINE.exec(text)) {
    const isShort = line[1] !== undefined && line[1].length < FULL_LINE;
    const next = NEXT_LINE.lastIndex;
    // A short run with more words after it on its line is prose.
    if (isShort && /^(?: |[-:(])/.test(text.charAt(next))) break;
    if (!isShort || end > start || line[1]?.startsWith('MI')) end = next;
    if (isShort) break;
  }
  return end;
}

/** The start of a key that has lost its opening line, as `tail` prints one. */
function startOfCutKey(text: string, floor: number, end: number): number {
  let start = end;
  const lines = [...text.slice(floor, end).matchAll(/\\{1,8}[nr]|[^\s\\"]+/g)].filter(([line]) => line[0] !== '\\');
  for (const [position, line] of lines.reverse().entries()) {
    if (!/^[A-Za-z\d+/=]+$/.test(line[0])) break;
    if (line[0].length >= FULL_LINE) start = floor + line.index;
    else if (position > 0) break;
  }
  return start;
}

export const privateKey: Rule = {
  id: 'private_key',
  cues: ['private key'],
  find(scan) {
    const { text } = scan;
    const markers = [...text.matchAll(MARKER)];
    let floor = 0;
    for (const [position, marker] of markers.entries()) {
      if (marker.index < floor) continue;
      const after = marker.index + marker[0].length;
      const next = markers[position + 1];
      let start = marker.index;
      let end = after;
      if (marker[1] === 'END') start = startOfCutKey(text, Math.max(floor, start - LONGEST_KEY), start);
      else if (next?.[1] !== 'END' || next.index - after > LONGEST_KEY) end = endOfCutKey(text, after);
      else if (KEY_MATERIAL.test(text.slice(after, next.index)) || endOfCutKey(text, after) > after)
        end = next.index + next[0].length;
      if (end - start > marker[0].length) scan.found(start, end);
      floor = end;
    }
    return text.length;
  },
};
