import { css } from 'lit';
import type { EventKey } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import type * as Emulation from '../../src/lazy/terminal.ts';
import type { Mask } from '../../src/view/masked-places.ts';
import type { Picture } from '../../src/view/terminal/picture.ts';
import { Memo } from '../internal/memo.ts';

export const bookmarkStyles = css`
  .bookmark {
    position: absolute;
    inset: calc(var(--row) * var(--_line)) 0 auto;
    height: var(--_line);
    border-left: 2px solid var(--_accent);
    background: color-mix(in srgb, var(--_accent) 11%, transparent);
    pointer-events: none;
  }
`;

/** What the reader is looking for. */
export interface Sought {
  run: Run;
  event: EventKey | undefined;
  filter: string;
  mask: Mask;
}

/** The line of a terminal that the selection or the search has led to. */
export class Bookmark {
  /** The rows that hold the filter's words. */
  matches: readonly number[] = [];
  readonly #reveal: (row: number) => void;
  readonly #matches = new Memo<number[]>();
  readonly #sought = new Memo<void>();
  /** Counts the lines that have left the scrollback too, so that it stays on its own. */
  #line: number | undefined;
  #dropped = 0;

  constructor(reveal: (row: number) => void) {
    this.#reveal = reveal;
  }

  get row(): number | undefined {
    return this.#line === undefined || this.#line < this.#dropped ? undefined : this.#line - this.#dropped;
  }

  /** Moves only when something else is sought, so the reader is free to scroll away. A replay follows its cursor. */
  update(finder: typeof Emulation, picture: Picture, { run, event, filter, mask }: Sought, isReplaying: boolean): void {
    this.#dropped = picture.dropped;
    const pattern = finder.patternOf(filter);
    const words = pattern?.source;
    this.matches = this.#matches.get([picture, words], () => (pattern ? finder.rowsMatching(picture, pattern) : []));
    this.#sought.get([run, event, words], () => {
      if (isReplaying) return this.#moveTo(undefined);
      const own = event === undefined ? undefined : finder.rowOfOutput(picture, run, event, pattern, mask);
      this.#moveTo(own ?? this.matches[0]);
    });
  }

  /** Goes to the next match or the previous, and round at the ends. */
  step(direction: 1 | -1): void {
    const { matches, row = -1 } = this;
    this.#moveTo(
      direction > 0
        ? (matches.find((each) => each > row) ?? matches[0])
        : (matches.findLast((each) => each < row) ?? matches.at(-1)),
    );
  }

  #moveTo(row: number | undefined): void {
    this.#line = row === undefined ? undefined : row + this.#dropped;
    if (row !== undefined) this.#reveal(row);
  }
}
