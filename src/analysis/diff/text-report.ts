import { oneLine, shorten } from '../../view/plain-text.ts';
import { plural } from '../../view/quantities.ts';
import { statusLabel } from '../../view/run-facts.ts';
import { abridge, type ShownPiece } from './abridge.ts';
import type { Change } from './changes.ts';
import { figureRows, headingRows } from './figures.ts';
import { foldRows } from './folds.ts';
import type { DiffRow, RunDiff } from './index.ts';
import { captionOf, leftOutNote, verdictOf } from './wording.ts';

export interface ReportOptions {
  /** Where each run came from. */
  sources: readonly [string, string];
  /** How many equal steps to show on each side of a difference. */
  context: number;
  /** Leaves long changes whole. */
  full: boolean;
  colour: boolean;
  /** A step's line is cut to this many characters. */
  width: number;
}

/** In characters, for each change. */
const ROOM = 1500;
const STYLES = { removed: '31', added: '32', changed: '33', same: '2', strong: '1' };
const SIGNS = { removed: '-', added: '+', changed: '~', same: ' ' };
const INVERSE = '7';

type Paint = (text: string, ...codes: string[]) => string;

function* sideLines(pieces: ShownPiece[], side: 'removed' | 'added' | 'same', paint: Paint): Generator<string> {
  // Where nothing is shared, marking words would mark them all.
  const marks = pieces.some(({ type }) => type === 'same');
  let line = '';
  const finished = (): string => `    ${paint(SIGNS[side], STYLES[side])} ${line}`.trimEnd();
  for (const { type, text, after } of pieces) {
    if (type !== side && (type === 'added' || type === 'removed')) continue;
    const codes = type === side && side !== 'same' && marks ? [STYLES[side], INVERSE] : [STYLES[side]];
    for (const [index, part] of (side === 'added' ? (after ?? text) : text).split('\n').entries()) {
      if (index > 0) {
        yield finished();
        line = '';
      }
      line += paint(part, ...codes);
    }
  }
  if (line !== '') yield finished();
}

/** Groups of whole lines: each is either unchanged, or has an old and a new form. */
function* lineGroups(pieces: readonly ShownPiece[]): Generator<ShownPiece[]> {
  let group: ShownPiece[] = [];
  const isOpen = { removed: false, added: false };
  for (const piece of pieces) {
    if (piece.type === 'removed' || piece.type === 'added') {
      group.push(piece);
      isOpen[piece.type] = !piece.text.endsWith('\n');
      continue;
    }
    const afters = (piece.after ?? piece.text).split(/(?<=\n)/);
    for (const [index, text] of piece.text.split(/(?<=\n)/).entries()) {
      if (!isOpen.removed && !isOpen.added) yield group.splice(0);
      group.push({ type: piece.type, text, after: afters[index] });
      isOpen.removed = isOpen.added = !text.endsWith('\n');
      if (isOpen.added) continue;
      yield group;
      group = [];
    }
  }
  yield group;
}

function* changeLines(change: Change, { full }: ReportOptions, paint: Paint): Generator<string> {
  yield `    ${paint(oneLine(captionOf(change)), STYLES.strong)}`;
  for (const group of lineGroups(abridge(change.words, full ? Infinity : ROOM).pieces)) {
    const isChanged = group.some(({ type }) => type === 'removed' || type === 'added');
    for (const side of isChanged ? (['removed', 'added'] as const) : (['same'] as const))
      yield* sideLines(group, side, paint);
  }
}

function stepLine({ type, before, after }: DiffRow, { width }: ReportOptions, paint: Paint): string {
  const { title = '', label, outcome, isError } = after ?? before ?? {};
  const ending = outcome === undefined ? '' : ` ${isError ? '✗' : '→'} ${outcome}`;
  const start = shorten(label ?? '', Math.max(width >> 1, width - title.length - ending.length - 4));
  const line = `${SIGNS[type]} ${isError && outcome === undefined ? '✗ ' : ''}${title}  ${start}${ending}`;
  return paint(shorten(line.trimEnd(), width), STYLES[type]);
}

function* figureLines({ before, after }: RunDiff, paint: Paint): Generator<string> {
  const sides = [before, after];
  const rows = [
    ['', 'A', 'B', 'Change'],
    ...[...headingRows(sides, statusLabel), ...figureRows(sides)].map(({ label, cells }) => [
      label,
      ...cells.map(({ text }) => text),
      cells[1]?.change ?? '',
    ]),
  ];
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  for (const [index, row] of rows.entries()) {
    const line = row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join('   ')
      .trimEnd();
    yield index === 0 ? paint(line, STYLES.same) : line;
  }
}

/** A comparison as lines for a terminal. Signs carry the meaning, and colour repeats it. */
export function* reportLines(diff: RunDiff, options: ReportOptions): Generator<string> {
  const paint: Paint = (text, ...codes) =>
    options.colour && text !== '' ? `\x1b[${codes.join(';')}m${text}\x1b[0m` : text;
  const { before, after, rows, counts, same } = diff;
  yield paint(`--- A  ${oneLine(`${options.sources[0]}: ${shorten(before.name, 200)}`)}`, STYLES.strong);
  yield paint(`+++ B  ${oneLine(`${options.sources[1]}: ${shorten(after.name, 200)}`)}`, STYLES.strong);
  yield '';
  yield* figureLines(diff, paint);
  yield '';
  if (diff.firstDifference >= 0) {
    for (const { index, count } of foldRows(rows, options.context)) {
      const row = rows[index];
      if (count !== undefined) yield paint(`  ⋯ ${plural(count, 'equal step')}`, STYLES.same);
      else if (row !== undefined) {
        yield stepLine(row, options, paint);
        for (const change of row.changes) yield* changeLines(change, options, paint);
      }
    }
    yield '';
  }
  yield paint(`${verdictOf(counts, same)}.`, STYLES.strong);
  const note = leftOutNote([before.leftOut, after.leftOut]);
  if (note !== '') yield note;
}
