import { diffArrays } from 'diff';

/** An exact comparison costs the square of its edits, so past this many it gives way to a good one in linear time. */
const MAX_EDITS = 500;
/** Two windows always differ by few enough edits. */
const WINDOW = 128;

/** Positions in two lists that belong together. */
export type Match = readonly [before: number, after: number];

/** The part of two lists that lies between two matches. Ends are exclusive. */
export interface Gap {
  before: number;
  beforeEnd: number;
  after: number;
  afterEnd: number;
}

export function gapOf(before: { length: number }, after: { length: number }): Gap {
  return { before: 0, beforeEnd: before.length, after: 0, afterEnd: after.length };
}

/** The gap before each match, with that match, and then the gap after the last. A gap may be empty. */
export function* gapsBetween(matches: readonly Match[], whole: Gap): Generator<[Gap, Match?]> {
  let { before, after } = whole;
  for (const match of matches) {
    yield [{ before, beforeEnd: match[0], after, afterEnd: match[1] }, match];
    [before, after] = [match[0] + 1, match[1] + 1];
  }
  yield [{ ...whole, before, after }];
}

/** The matches, with those that `find` gives for each gap that has something on both sides. */
export function refine(matches: readonly Match[], whole: Gap, find: (gap: Gap) => readonly Match[]): Match[] {
  const all: Match[] = [];
  for (const [gap, match] of gapsBetween(matches, whole)) {
    if (gap.before < gap.beforeEnd && gap.after < gap.afterEnd) for (const found of find(gap)) all.push(found);
    if (match !== undefined) all.push(match);
  }
  return all;
}

/** Matches a window at a time and keeps the first half of each, since the second was chosen blind to what follows. */
export function inWindows(gap: Gap, size: number, find: (window: Gap) => readonly Match[]): Match[] {
  const matches: Match[] = [];
  let { before, after } = gap;
  while (before < gap.beforeEnd && after < gap.afterEnd) {
    const beforeEnd = Math.min(gap.beforeEnd, before + size);
    const afterEnd = Math.min(gap.afterEnd, after + size);
    const found = find({ before, beforeEnd, after, afterEnd });
    if (beforeEnd === gap.beforeEnd && afterEnd === gap.afterEnd) return matches.concat(found);
    const kept = found.filter(
      ([left, right], index) => index === 0 || Math.max(left - before, right - after) < size / 2,
    );
    matches.push(...kept);
    const last = kept.at(-1);
    if (last !== undefined) [before, after] = [last[0] + 1, last[1] + 1];
    else if (gap.beforeEnd - before > gap.afterEnd - after) before = beforeEnd;
    else after = afterEnd;
  }
  return matches;
}

function exactly(before: number[], after: number[], gap: Gap): Match[] | undefined {
  const changes = diffArrays(before.slice(gap.before, gap.beforeEnd), after.slice(gap.after, gap.afterEnd), {
    maxEditLength: MAX_EDITS,
  });
  if (changes === undefined) return undefined;
  const matches: Match[] = [];
  let { before: left, after: right } = gap;
  for (const { added, removed, count } of changes) {
    if (added) right += count;
    else if (removed) left += count;
    else for (let step = 0; step < count; step++) matches.push([left++, right++]);
  }
  return matches;
}

function lonePositions(items: readonly number[]): Map<number, number> {
  const positions = new Map<number, number>();
  for (const [position, item] of items.entries()) positions.set(item, positions.has(item) ? -1 : position);
  return positions;
}

/** Of the items that each list has once, the most that are in the same order in both, as in a patience diff. */
function landmarks(before: readonly number[], after: readonly number[]): Match[] {
  interface Chain {
    match: Match;
    previous: Chain | undefined;
  }
  const inAfter = lonePositions(after);
  const best: Chain[] = [];
  for (const [item, left] of lonePositions(before)) {
    const right = inAfter.get(item) ?? -1;
    if (left < 0 || right < 0) continue;
    let [low, high] = [0, best.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((best[middle]?.match[1] ?? 0) < right) low = middle + 1;
      else high = middle;
    }
    best[low] = { match: [left, right], previous: best[low - 1] };
  }
  const matches: Match[] = [];
  for (let chain = best.at(-1); chain !== undefined; chain = chain.previous) matches.push(chain.match);
  return matches.reverse();
}

function amongShared(before: number[], after: number[]): Match[] {
  const whole = gapOf(before, after);
  const inGap = (gap: Gap): Match[] =>
    exactly(before, after, gap) ?? inWindows(gap, WINDOW, (window) => exactly(before, after, window) ?? []);
  return exactly(before, after, whole) ?? refine(landmarks(before, after), whole, inGap);
}

/** Equal items of two lists, in order: as many as there can be where the lists are alike, and in linear time anyway. */
export function commonItems(before: readonly number[], after: readonly number[], gap = gapOf(before, after)): Match[] {
  let { before: left, after: right, beforeEnd, afterEnd } = gap;
  const matches: Match[] = [];
  while (left < beforeEnd && right < afterEnd && before[left] === after[right]) matches.push([left++, right++]);
  while (left < beforeEnd && right < afterEnd && before[beforeEnd - 1] === after[afterEnd - 1]) {
    beforeEnd--;
    afterEnd--;
  }
  // What only one list has can match nothing, and would use up the edits.
  const [lefts, rights] = [before.slice(left, beforeEnd), after.slice(right, afterEnd)];
  const placesOfShared = (items: number[], others: Set<number>): number[] =>
    [...items.keys()].filter((place) => others.has(items[place] ?? NaN));
  const leftPlaces = placesOfShared(lefts, new Set(rights));
  if (leftPlaces.length > 0) {
    const rightPlaces = placesOfShared(rights, new Set(lefts));
    const found = amongShared(
      leftPlaces.map((place) => lefts[place] ?? 0),
      rightPlaces.map((place) => rights[place] ?? 0),
    );
    for (const [first, second] of found)
      matches.push([left + (leftPlaces[first] ?? 0), right + (rightPlaces[second] ?? 0)]);
  }
  while (beforeEnd < gap.beforeEnd) matches.push([beforeEnd++, afterEnd++]);
  return matches;
}
