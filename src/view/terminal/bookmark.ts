import type { EventKey } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import type { Mask } from '../masked-places.ts';
import { patternOf, rowOfOutput, rowsMatching } from './find.ts';
import type { Picture } from './picture.ts';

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
  #last: { picture: Picture; run: Run; event: EventKey | undefined; words: string | undefined } | undefined;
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
  update(picture: Picture, { run, event, filter, mask }: Sought, isReplaying: boolean): void {
    this.#dropped = picture.dropped;
    const pattern = patternOf(filter);
    const words = pattern?.source;
    const last = this.#last;
    this.#last = { picture, run, event, words };
    if (last?.picture !== picture || last.words !== words) this.matches = pattern ? rowsMatching(picture, pattern) : [];
    if (last?.run === run && last.event === event && last.words === words) return;
    if (isReplaying) return this.#moveTo(undefined);
    const own = event === undefined ? undefined : rowOfOutput(picture, run, event, pattern, mask);
    this.#moveTo(own ?? this.matches[0]);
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
