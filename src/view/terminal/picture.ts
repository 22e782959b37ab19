import type { IBuffer, IBufferCell } from '@xterm/headless';
import { entryOf } from '../../model/maps.ts';
import { maskedPlaces, type Mask } from '../masked-places.ts';
import { CONTROL } from '../plain-text.ts';
import { paintOf, channelsOf, type Colour, type Paint } from './colours.ts';
import { SCROLLBACK, type Emulator, type Size } from './emulator.ts';

export interface Look extends Paint {
  /** Of `bold`, `italic`, `underline`, `struck`, and `fitted` or `wide` for text that must be held to its cells. */
  classes: string;
}

/** Neighbouring cells that look alike. */
export interface Token {
  text: string;
  cells: number;
  look: Look;
}

/** A credential may begin this many lines away from those that are asked for. */
const CONTEXT = 40;
/** Latin, Greek, Cyrillic and box drawing. Other glyphs may come from a font whose widths differ. */
const IN_ANY_MONOSPACE = /^[ -\u052f\u2500-\u259f]?/;
const BLOCK = /[\u2580-\u259f\ue0b0-\ue0bf]/;
const PLAIN: Look = { classes: '' };

function colourOf(value: number, isDefault: boolean, isTrue: boolean): Colour {
  return isDefault ? undefined : isTrue ? channelsOf(value) : value;
}

function lookOf(cell: IBufferCell, text: string, looks: Map<string, Look>): Look {
  const isFitted = !IN_ANY_MONOSPACE.exec(text)?.[0];
  if (cell.isAttributeDefault() && !isFitted) return PLAIN;
  const flags = { bold: cell.isBold(), italic: cell.isItalic(), underline: cell.isUnderline() };
  const classes = Object.entries({
    ...flags,
    struck: cell.isStrikethrough(),
    fitted: isFitted,
    wide: cell.getWidth() > 1,
  })
    .flatMap(([name, isOn]) => (isOn ? name : []))
    .join(' ');
  const pen = {
    colour: colourOf(cell.getFgColor(), cell.isFgDefault(), cell.isFgRGB()),
    background: colourOf(cell.getBgColor(), cell.isBgDefault(), cell.isBgRGB()),
    isDim: Boolean(cell.isDim()),
    isInverse: Boolean(cell.isInverse()),
    isPicture: BLOCK.test(text),
  };
  return entryOf(looks, `${classes} ${Object.values(pen).join(' ')}`, () => ({ classes, ...paintOf(pen) }));
}

/** A token for each character, without the blanks at the end of the line. */
function cellsOf(buffer: IBuffer, row: number, columns: number, looks: Map<string, Look>): Token[] {
  const line = buffer.getLine(row);
  const cell = buffer.getNullCell();
  const runsOn = buffer.getLine(row + 1)?.isWrapped === true;
  const isBlank = (column: number): boolean =>
    !line?.getCell(column, cell) || (cell.getCode() <= (runsOn ? 0 : 0x20) && cell.isBgDefault() && !cell.isInverse());
  let end = columns;
  while (end > 0 && isBlank(end - 1)) end--;
  const tokens: Token[] = [];
  for (let column = 0; column < end && line?.getCell(column, cell); column++) {
    const cells = cell.getWidth();
    const text = (cell.isInvisible() ? '' : cell.getChars().replace(CONTROL, '')) || ' ';
    if (cells > 0) tokens.push({ text, cells, look: lookOf(cell, text, looks) });
  }
  return tokens;
}

/** Masks what the cells spell, however it got there. What follows a long credential stays in its column. */
function maskCells(lines: Token[][], breaks: string[], mask: Mask): void {
  const text = lines.map((cells, row) => cells.map((cell) => cell.text).join('') + (breaks[row] ?? '')).join('');
  const places = maskedPlaces(text, mask(text)).reverse();
  let offset = 0;
  for (const [row, cells] of lines.entries()) {
    if (places.length === 0) return;
    /** The cells that the label on this line has yet to cover. */
    let owed: number | undefined;
    for (const cell of cells) {
      const start = offset;
      offset += cell.text.length;
      for (; (places.at(-1)?.end ?? Infinity) <= start; owed = undefined) places.pop();
      const place = places.at(-1);
      if (place === undefined || place.start >= offset) continue;
      const label = owed === undefined && place.start >= start - 1 ? place.label : '';
      owed = (owed ?? label.length) - cell.cells;
      cell.text = label + ' '.repeat(Math.max(0, Math.min(-owed, cell.cells)));
      if (cell.look.classes.includes('fitted')) cell.look = PLAIN;
    }
    offset += breaks[row]?.length ?? 0;
  }
}

function joined(cells: Token[]): Token[] {
  const tokens: Token[] = [];
  for (const cell of cells) {
    const last = tokens.at(-1);
    if (last?.look !== cell.look) tokens.push(cell);
    else [last.text, last.cells] = [last.text + cell.text, last.cells + cell.cells];
  }
  return tokens;
}

/** What an emulator shows: its scrollback and its screen. Lines are read and masked when they are asked for. */
export class Picture {
  /** Without the empty lines at the end of a screen that scrolls. */
  readonly height: number;
  readonly size: Size | undefined;
  readonly isFullScreen: boolean;
  /** Earlier lines have been dropped. */
  readonly isCut: boolean;
  /** Rises by the lines that go, so that a reader can be kept at theirs. */
  readonly dropped: number;
  readonly cursor: { row: number; column: number } | undefined;
  readonly #emulator: Emulator;
  readonly #mask: Mask;

  constructor(emulator: Emulator, mask: Mask) {
    const { buffer, size, showsCursor, columns } = emulator;
    const row = buffer.baseY + buffer.cursorY;
    this.isFullScreen = buffer.type === 'alternate';
    let height = buffer.length;
    if (!this.isFullScreen) while (height > 0 && cellsOf(buffer, height - 1, columns, new Map()).length === 0) height--;
    this.height = height;
    this.size = size;
    this.isCut = buffer.baseY >= SCROLLBACK;
    this.dropped = emulator.countDropped();
    this.cursor = showsCursor && size ? { row, column: Math.min(buffer.cursorX, columns - 1) } : undefined;
    this.#emulator = emulator;
    this.#mask = mask;
  }

  /** The rows at which `find` gives an index into a line. A line that wraps is looked at whole. */
  rowsWhere(find: (line: string) => number): number[] {
    const { buffer, columns } = this.#emulator;
    const rows: number[] = [];
    for (let row = 0, start = 0, line = ''; row < this.height; row++) {
      const runsOn = buffer.getLine(row + 1)?.isWrapped === true;
      line += buffer.getLine(row)?.translateToString(!runsOn) ?? '';
      if (runsOn) continue;
      const index = find(line);
      if (index >= 0) rows.push(Math.min(row, start + Math.floor(index / columns)));
      [start, line] = [row + 1, ''];
    }
    return rows;
  }

  lines(from: number, to: number): Token[][] {
    const { buffer, columns } = this.#emulator;
    const first = Math.max(0, from - CONTEXT);
    const looks = new Map<string, Look>();
    const rows = Array.from({ length: Math.min(buffer.length, to + CONTEXT) - first }, (_, index) => first + index);
    const lines = rows.map((row) => cellsOf(buffer, row, columns, looks));
    const breaks = rows.map((row) => (buffer.getLine(row + 1)?.isWrapped ? '' : '\n'));
    maskCells(lines, breaks, this.#mask);
    return lines.slice(from - first, to - first).map(joined);
  }
}
