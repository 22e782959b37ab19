import { asId, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { hashOf } from '../../model/id-map.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { SpanPeek } from './span-peek.ts';

/** Enough to fill a tall window. */
export const ROWS = 64;
const NONE = -1;

/** Finds places by a key. For a million spans, a map of lists takes several times as long to fill. */
class PlaceIndex {
  readonly #keyAt: (place: number) => string;
  /** The latest place with each hash, and for each place the one before it. */
  readonly #latest: Int32Array;
  readonly #earlier: Int32Array;

  constructor(size: number, keyAt: (place: number) => string) {
    this.#keyAt = keyAt;
    this.#latest = new Int32Array(size).fill(NONE);
    this.#earlier = new Int32Array(size);
  }

  add(place: number): void {
    const chain = hashOf(this.#keyAt(place)) % this.#latest.length;
    this.#earlier[place] = this.#latest[chain] ?? NONE;
    this.#latest[chain] = place;
  }

  /** The latest place with this key, or the latest before one that was found. */
  find(key: string, before?: number): number {
    let place = before === undefined ? this.#latest[hashOf(key) % this.#latest.length] : this.#earlier[before];
    while (place !== undefined && place !== NONE && this.#keyAt(place) !== key) place = this.#earlier[place];
    return place ?? NONE;
  }

  *findAll(key: string): Steps<number[]> {
    const places: number[] = [];
    for (let place = this.find(key); place !== NONE; place = this.find(key, place)) {
      places.push(place);
      if (isDue()) yield;
    }
    return places.reverse();
  }
}

/** The places of the spans that come first when a trace is laid out depth first, siblings by when they began. */
export function* topRows(places: number[], records: JsonObject[], peek: SpanPeek): Steps<number[]> {
  const idAt = (place: number): string => asId(peek.idOf(records[place] as JsonObject)) ?? '';
  const parentAt = (place: number): string => asId(peek.parentOf(records[place] as JsonObject)) ?? '';
  const startAt = (place: number): number => peek.startOf(records[place] as JsonObject) as number;
  const byStart = (left: number, right: number): number =>
    startAt(left) < startAt(right) ? -1 : startAt(left) > startAt(right) ? 1 : left - right;
  function* earliest(siblings: number[]): Steps<number[]> {
    let best: number[] = [];
    let bar: number | undefined;
    yield* eachInSteps(siblings, (place) => {
      if ((bar === undefined || byStart(place, bar) < 0) && best.push(place) > 4 * ROWS)
        bar = (best = best.sort(byStart).slice(0, ROWS)).at(-1);
    });
    return best.sort(byStart).slice(0, ROWS);
  }

  const rows: number[] = [];
  const byParent = new PlaceIndex(records.length, parentAt);
  let firstStart: number | undefined;
  yield* eachInSteps(places, (place) => {
    if (idAt(place) === '') return rows.length < ROWS / 2 && rows.push(place);
    const start = startAt(place);
    if (firstStart === undefined || start < firstStart) firstStart = start;
    return byParent.add(place);
  });

  // A span whose parent is missing is a root too. Looking for those can be spared if a plain root starts first.
  let roots = yield* byParent.findAll('');
  if (roots.length !== 1 || startAt(roots[0] as number) !== firstStart) {
    const byId = new PlaceIndex(records.length, idAt);
    yield* eachInSteps(places, (place) => idAt(place) !== '' && byId.add(place));
    roots = [];
    yield* eachInSteps(
      places,
      (place) => idAt(place) !== '' && byId.find(parentAt(place)) === NONE && roots.push(place),
    );
  }

  const opened = new Set<string>();
  const pending = (yield* earliest(roots)).reverse();
  for (let place = pending.pop(); place !== undefined && rows.push(place) < ROWS; place = pending.pop()) {
    const id = idAt(place);
    if (!opened.has(id)) pending.push(...(yield* earliest(yield* byParent.findAll(id))).reverse());
    opened.add(id);
  }
  return rows;
}
