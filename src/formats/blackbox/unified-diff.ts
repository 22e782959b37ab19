import { structuredPatch, type StructuredPatchHunk } from 'diff';

/** Finding the fewest changes takes time by their square. Past this many, all between the first and last is replaced. */
const MAX_EDIT_LENGTH = 1000;
const CONTEXT = 3;

const linesOf = (text: string): string[] => (text === '' ? [] : text.split(/(?<=\n)/));

function marked(sign: string, lines: string[]): string[] {
  return lines.map(
    (line) => sign + (line.endsWith('\n') ? line.slice(0, -1) : `${line}\n\\ No newline at end of file`),
  );
}

function oneHunk(before: string[], after: string[]): StructuredPatchHunk {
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

/** The hunks that turn one text into another. Undefined if the two are alike, or either is unknown. */
export function unifiedDiff(before: string | undefined, after: string | undefined): string | undefined {
  if (before === undefined || after === undefined || before === after) return undefined;
  const options = { context: CONTEXT, maxEditLength: MAX_EDIT_LENGTH };
  const patch = before && after ? structuredPatch('', '', before, after, '', '', options)?.hunks : undefined;
  return (patch ?? [oneHunk(linesOf(before), linesOf(after))])
    .map(
      ({ oldStart, oldLines, newStart, newLines, lines }) =>
        `@@ -${rangeOf(oldStart, oldLines)} +${rangeOf(newStart, newLines)} @@\n${lines.join('\n')}\n`,
    )
    .join('');
}
