import { countUpTo } from './count-while.ts';
import type { Outline } from './outline.ts';

type Nesting = Pick<Outline, 'length' | 'sizeAt'>;

/** Turns on the marks of the places above those that are marked. */
export function markAncestors(outline: Nesting, marks: Uint8Array): void {
  let nextMarked = Infinity;
  for (let place = outline.length - 1; place >= 0; place--) {
    if (marks[place] !== 1 && nextMarked >= place + outline.sizeAt(place)) continue;
    marks[place] = 1;
    nextMarked = place;
  }
}

/** The places whose marks are on. */
export function markedPlaces(marks: Uint8Array): Int32Array {
  const places = new Int32Array(marks.length);
  let count = 0;
  for (let place = 0; place < marks.length; place++) if (marks[place] === 1) places[count++] = place;
  return places.subarray(0, count);
}

/** The places of an outline that stay on show, at a cost that follows the folds and not the rows. */
export class ShownPlaces {
  readonly count: number;
  readonly #marked: Int32Array | undefined;
  /** For each fold that no other hides: its position among the marked places, and its row. */
  readonly #positions: number[] = [];
  readonly #rows: number[] = [];
  /** How many rows the first so many of those folds hide. */
  readonly #hidden = [0];

  /** `folded` and `marked` are places in order. Without `marked`, every place is. */
  constructor(outline: Nesting, folded: Int32Array, marked: Int32Array | undefined) {
    this.#marked = marked;
    let [hidden, reached] = [0, 0];
    for (const place of folded) {
      const position = this.#positionOf(place);
      if (place < reached || (marked !== undefined && marked[position] !== place)) continue;
      reached = place + outline.sizeAt(place);
      this.#positions.push(position);
      this.#rows.push(position - hidden);
      this.#hidden.push((hidden += this.#positionOf(reached - 1) - position));
    }
    this.count = (marked ?? outline).length - hidden;
  }

  /** -1 for a row that there is not. */
  placeAt(row: number): number {
    if (row < 0 || row >= this.count) return -1;
    const position = row + (this.#hidden[countUpTo(this.#rows, row - 1)] ?? 0);
    return this.#marked?.[position] ?? position;
  }

  /** The row of a place or, if it is not on show, of the last place before it that is. */
  rowOf(place: number): number {
    const position = this.#positionOf(place);
    const folds = countUpTo(this.#positions, position);
    return Math.max(this.#rows[folds - 1] ?? -1, position - (this.#hidden[folds] ?? 0));
  }

  #positionOf(place: number): number {
    return this.#marked === undefined ? place : countUpTo(this.#marked, place) - 1;
  }
}
