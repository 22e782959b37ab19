import type { FileEdit } from '../../analysis/activity/types.ts';
import type { EventKey } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import { compare, type DiffLine } from '../edits.ts';
import { maskLines, type Mask } from '../masked-places.ts';
import { formatInteger, plural } from '../quantities.ts';
import { endsOf, type Ends, type FileEntry } from './file-list.ts';

/** With its number in the file before and after, where that is known. */
export interface NumberedLine extends DiffLine {
  before?: number;
  after?: number;
}

export interface FileDiff {
  /** Masked. */
  lines: NumberedLine[];
  /** The digits of the highest line number; 0 without any. */
  digits: number;
  /** Why there are no lines. */
  absence: [title: string, text: string];
}

const CONTEXT = 3;
const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;
const WITHHELD: Record<NonNullable<FileEntry['withheld']>, FileDiff['absence']> = {
  secret: ['Contents withheld', 'Files of this name hold secrets, so only the fact of the change is shown.'],
  binary: ['Binary file', 'The change was recorded, and the contents were not.'],
  large: ['File too large', 'The change was recorded, and the contents were not.'],
};

const heading = (text: string): NumberedLine => ({ type: 'heading', text });

/** `isWhole` says that the lines start at the top of the file. Otherwise only a hunk's heading tells where they are. */
function numbered(lines: readonly DiffLine[], isWhole: boolean): NumberedLine[] {
  let next = isWhole ? { before: 1, after: 1 } : undefined;
  return lines.map(({ type, text }) => {
    if (type === 'heading' && !text.startsWith('\\')) {
      const hunk = HUNK.exec(text);
      next = hunk ? { before: Number(hunk[1]), after: Number(hunk[2]) } : undefined;
    }
    if (type === 'heading' || next === undefined) return { type, text };
    const before = type === 'added' ? undefined : next.before++;
    return { type, text, before, after: type === 'removed' ? undefined : next.after++ };
  });
}

/** Each side is masked as the text that it is, and within the whole file if possible: a hunk may start inside a key. */
function masked(lines: NumberedLine[], ends: Ends, mask: Mask): NumberedLine[] {
  const texts = new Map<NumberedLine, string>();
  for (const side of ['before', 'after'] as const) {
    const own = lines.filter(({ type }) => type === 'same' || type === (side === 'after' ? 'added' : 'removed'));
    const file = own.length > 0 ? ends[side]?.split('\n') : undefined;
    const indexOf = (line: NumberedLine): number => (line[side] ?? 0) - 1;
    const fits = file !== undefined && own.every((line) => file[indexOf(line)]?.trimEnd() === line.text.trimEnd());
    const source = fits ? file : own.map(({ text }) => text);
    const result = maskLines(source, mask);
    if (result === source) continue;
    for (const [place, line] of own.entries()) {
      const index = fits ? indexOf(line) : place;
      if (result[index] !== source[index]) texts.set(line, result[index] ?? '');
    }
  }
  for (const line of lines) line.text = line.type === 'heading' ? mask(line.text) : (texts.get(line) ?? line.text);
  return lines;
}

/** Long stretches of unchanged lines give way to their count. */
function folded(lines: NumberedLine[]): NumberedLine[] {
  const kept: NumberedLine[] = [];
  for (let start = 0, end = 0; start < lines.length; start = end) {
    while (lines[end]?.type === 'same') end++;
    const from = start === 0 ? 0 : start + CONTEXT;
    const to = end === lines.length ? end : end - CONTEXT;
    if (to - from > CONTEXT)
      kept.push(...lines.slice(start, from), heading(plural(to - from, 'unchanged line')), ...lines.slice(to, ++end));
    else kept.push(...lines.slice(start, ++end));
  }
  return kept;
}

function linesOfEdit(run: Run, edit: FileEdit, mask: Mask): NumberedLine[] {
  const ends = endsOf(run, [edit]);
  const isWhole = edit.change !== 'modified' || (ends.before !== undefined && ends.after !== undefined);
  return folded(masked(numbered(edit.diff, isWhole), ends, mask));
}

function linesOfFile(run: Run, { edits, events, ends }: FileEntry, mask: Mask): NumberedLine[] {
  if (ends !== undefined) {
    const lines = compare(ends.before ?? '', ends.after ?? '');
    return lines.every(({ type }) => type === 'same') ? [] : folded(masked(numbered(lines, true), ends, mask));
  }
  const first = Math.max(
    0,
    edits.findLastIndex(({ cumulative }) => cumulative),
  );
  const shown = edits.slice(first).filter(({ diff }) => diff.length > 0);
  const numbers = new Map(events.map((key, index) => [key, index + 1]));
  return shown.flatMap((edit) => {
    const title = `Edit ${formatInteger(numbers.get(edit.event) ?? 0)} of ${formatInteger(events.length)}`;
    return (shown.length > 1 ? [heading(title)] : []).concat(linesOfEdit(run, edit, mask));
  });
}

function absenceOf(run: Run, { status, withheld, edits: all }: FileEntry, edits: FileEdit[]): FileDiff['absence'] {
  if (withheld !== undefined) return WITHHELD[withheld];
  const { before, after } = endsOf(run, edits);
  if (before === undefined || before !== after)
    return ['No diff', 'The log shows that this file was changed, and not which of its lines.'];
  if (status === 'temporary' && edits === all) return ['Added and deleted again', 'Its edits show what it held.'];
  if (after === '') return ['Empty file', 'It has no lines.'];
  return ['Same contents', edits.length > 1 ? 'Its edits cancel out.' : 'None of its lines changed.'];
}

/** All that has changed in a file or, with `event`, what that event did to it. */
export function diffOf(run: Run, file: FileEntry, event: EventKey | undefined, mask: Mask): FileDiff {
  const edits = event === undefined ? file.edits : file.edits.filter((edit) => edit.event === event);
  const read = (): NumberedLine[] =>
    event === undefined ? linesOfFile(run, file, mask) : edits.flatMap((edit) => linesOfEdit(run, edit, mask));
  const lines = file.withheld === 'secret' ? [] : read();
  const highest = lines.reduce((most, { before = 0, after = 0 }) => Math.max(most, before, after), 0);
  return { lines, digits: highest && String(highest).length, absence: absenceOf(run, file, edits) };
}
