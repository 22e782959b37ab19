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

/** The places of an outline that stay on show: those that are marked, if any marks are given, and not folded away. */
export function shownPlaces(
  outline: Nesting,
  isFolded: ((place: number) => boolean) | undefined,
  marks: Uint8Array | undefined,
): Int32Array {
  const { length } = outline;
  const places = new Int32Array(length);
  let count = 0;
  for (let place = 0; place < length; place++) {
    if (marks?.[place] === 0) continue;
    places[count++] = place;
    if (isFolded?.(place)) place += outline.sizeAt(place) - 1;
  }
  return places.subarray(0, count);
}

/** The row of a place or, if it is not on show, of the last place before it that is. */
export function rowOfPlace(places: Int32Array, place: number): number {
  let low = -1;
  let high = places.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((places[middle] ?? 0) <= place) low = middle;
    else high = middle - 1;
  }
  return low;
}
