import type { IBuffer, IMarker } from '@xterm/headless';
import { Terminal } from '@xterm/headless/lib-headless/xterm-headless.mjs';
import { modernWidths } from './widths.ts';

export interface Size {
  columns: number;
  rows: number;
}

export const SCROLLBACK = 5000;
export const LARGEST: Size = { columns: 500, rows: 300 };
/** For output that went into a pipe, or whose terminal's size was not recorded. */
const ASSUMED: Size = { columns: 200, rows: 50 };
/** The emulator lets the page draw between writes, and not during one. */
const PORTION = 8192;
/** Scroll, insert or delete lines, repeat and tab. The emulator loops as often as these say, two billion times if so. */
const COUNTED_SEQUENCES = 'STLMbIZ';
const MAX_COUNT = 1024;
const HYPERLINK = 8;
const CURSOR_MODE = 25;

/** A terminal that only keeps a picture. Nothing listens for its title, bell or replies, and it makes no links. */
export class Emulator {
  /** Undefined until the recording names one. */
  size: Size | undefined;
  showsCursor = true;
  readonly #terminal = new Terminal({
    cols: ASSUMED.columns,
    rows: ASSUMED.rows,
    scrollback: SCROLLBACK,
    convertEol: true,
    allowProposedApi: true,
    logLevel: 'off',
  });

  /** A line of the scrollback, and where it was when it was marked. */
  #mark: { marker: IMarker | undefined; line: number } | undefined;
  #dropped = 0;

  constructor() {
    const { parser, unicode } = this.#terminal;
    unicode.register(modernWidths);
    unicode.activeVersion = modernWidths.version;
    // A handler that returns true keeps the sequence from the emulator.
    parser.registerOscHandler(HYPERLINK, () => true);
    for (const final of COUNTED_SEQUENCES) parser.registerCsiHandler({ final }, ([count]) => Number(count) > MAX_COUNT);
    for (const final of 'hl')
      parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
        if (modes.includes(CURSOR_MODE)) this.showsCursor = final === 'h';
        return false;
      });
  }

  get buffer(): IBuffer {
    return this.#terminal.buffer.active;
  }

  get columns(): number {
    return this.#terminal.cols;
  }

  /** How far lines have moved up as the scrollback overflowed. Between two calls it counts one scrollback at most. */
  countDropped(): number {
    const { type, baseY, cursorY } = this.buffer;
    if (type === 'alternate') return this.#dropped;
    const { marker, line = 0 } = this.#mark ?? {};
    this.#dropped += line - Math.max(0, marker?.line ?? 0);
    marker?.dispose();
    // A marker on the screen would go when its line is erased.
    this.#mark = baseY > 0 ? { marker: this.#terminal.registerMarker(-cursorY - 1), line: baseY - 1 } : undefined;
    return this.#dropped;
  }

  resize(size: Size): void {
    const within = (side: keyof Size): number => Math.max(2, Math.min(Math.floor(size[side]) || 0, LARGEST[side]));
    // A real terminal's driver has added the carriage returns already, and a bare line feed keeps its column.
    if (this.size === undefined) this.#terminal.options.convertEol = false;
    this.size = size;
    this.#terminal.resize(within('columns'), within('rows'));
  }

  /** Always settles in a later task, also for no text. */
  write(text: string): Promise<void> {
    for (let start = 0; start < text.length; start += PORTION) this.#terminal.write(text.slice(start, start + PORTION));
    return new Promise((resolve) => this.#terminal.write('', resolve));
  }
}
