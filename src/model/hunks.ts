import type { StructuredPatchHunk } from 'diff';

export const CONTEXT = 3;

const linesOf = (text: string): string[] => (text === '' ? [] : text.split(/(?<=\n)/));

function marked(sign: string, lines: string[]): string[] {
  return lines.map(
    (line) => sign + (line.endsWith('\n') ? line.slice(0, -1) : `${line}\n\\ No newline at end of file`),
  );
}

/** Replaces all from the first line that differs to the last. */
export function oneHunk(beforeText: string, afterText: string): StructuredPatchHunk {
  const [before, after] = [linesOf(beforeText), linesOf(afterText)];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const above = before.slice(Math.max(0, head - CONTEXT), head);
  const below = before.slice(before.length - tail, before.length - tail + CONTEXT);
  const removed = before.slice(head, before.length - tail);
  const added = after.slice(head, after.length - tail);
  const start = head - above.length + 1;
  return {
    oldStart: start,
    oldLines: above.length + removed.length + below.length,
    newStart: start,
    newLines: above.length + added.length + below.length,
    lines: [marked(' ', above), marked('-', removed), marked('+', added), marked(' ', below)].flat(),
  };
}

/** An empty range is named by the line in front of it. */
const rangeOf = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;

export function hunkText({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string {
  return `@@ -${rangeOf(oldStart, oldLines)} +${rangeOf(newStart, newLines)} @@\n${lines.join('\n')}\n`;
}
