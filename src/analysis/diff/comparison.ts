import type { EventKey, TraceEvent } from '../../model/events.ts';
import { entryOf } from '../../model/maps.ts';
import { align, type Alignment, type Pair } from './align.ts';
import { showPair, type ShownPair } from './describe.ts';
import { foldRows, type FoldedRow } from './folds.ts';
import type { Sides } from './sides.ts';
import type { Step } from './steps.ts';
import { leftOutNote, verdictOf } from './wording.ts';

/** How a run is to be seen: masked, filtered, and up to a replay's cursor. */
export interface Viewpoint {
  found: readonly EventKey[] | undefined;
  isReplaying: boolean;
  see(event: TraceEvent): TraceEvent;
  matches(key: EventKey): boolean;
  hasEnded(key: EventKey): boolean;
}

export type Viewpoints = readonly [Viewpoint, Viewpoint];

const CONTEXT = 2;
const MAX_REMEMBERED = 500;

function stepAt({ before, after }: Pair, side: number): Step | undefined {
  return side === 0 ? before : after;
}

/** Two runs or attempts as a view needs them. Only the pairs that are drawn are masked and compared by word. */
export class Comparison {
  readonly pairs: readonly Pair[];
  readonly verdict: string;
  readonly note: string;
  readonly #sides: Sides;
  readonly #alignment: Alignment;
  readonly #size: string;
  readonly #places: (Map<EventKey | undefined, number> | undefined)[] = [];
  readonly #shown = new Map<Pair, ShownPair>();

  constructor(sides: Sides, exact: boolean) {
    const alignment = align(...sides, exact);
    this.#sides = sides;
    this.#alignment = alignment;
    this.#size = this.#sizeNow;
    this.pairs = alignment.pairs;
    this.verdict = verdictOf(alignment.counts, !alignment.endsDifferently);
    this.note = leftOutNote(alignment.leftOut);
  }

  /** It holds for as long as only other runs grow. */
  grow(): boolean {
    return this.#sizeNow === this.#size;
  }

  /** The pair that has an event of one side, or what was lifted from it; -1 if none has. */
  placeOf(side: number, key: EventKey | undefined): number {
    const places = (this.#places[side] ??= this.#indexOf(side));
    return key === undefined ? -1 : (places.get(key) ?? -1);
  }

  /** The event that stands for one side of a pair: a call's result, if only that differs. */
  keyAt(place: number, side: number, viewpoints: Viewpoints): EventKey | undefined {
    const pair = this.show(place, viewpoints);
    const step = pair && stepAt(pair, side);
    const isInResult = pair?.type === 'changed' && pair.changes.every(({ field }) => field !== 'arguments');
    return ((isInResult ? step?.result : undefined) ?? step?.event)?.key;
  }

  show(place: number, [first, second]: Viewpoints): ShownPair | undefined {
    const pair = this.pairs[place];
    if (this.#shown.size > MAX_REMEMBERED) this.#shown.clear();
    const shown = (): ShownPair =>
      showPair(
        pair as Pair,
        this.#alignment,
        (event) => first.see(event),
        (event) => second.see(event),
      );
    return pair && entryOf(this.#shown, pair, shown);
  }

  /** A fold is open if it holds one of the `opened` places. A filter leaves only its matches, with no folds. */
  rows(viewpoints: Viewpoints, opened: readonly number[]): FoldedRow[] {
    const { pairs } = this;
    const side = viewpoints.findIndex(({ isReplaying }) => isReplaying);
    const isPlayed = (pair: Pair): boolean | undefined => {
      const step = stepAt(pair, side);
      return step && viewpoints[side]?.hasEnded(step.event.key);
    };
    const played = side < 0 ? pairs : pairs.slice(0, pairs.findLastIndex(isPlayed) + 1);
    const matches = (pair: Pair): boolean =>
      viewpoints.some((viewpoint, each) => {
        const step = stepAt(pair, each);
        return [step?.event, step?.result].some((event) => event !== undefined && viewpoint.matches(event.key));
      });
    const rows: FoldedRow[] =
      viewpoints[0].found === undefined
        ? foldRows(played, CONTEXT, (first, count) => opened.some((place) => place >= first && place < first + count))
        : played.flatMap((pair, index) => (matches(pair) ? { index } : []));
    // A span that is still open stands above steps that have been played.
    return side < 0
      ? rows
      : rows.filter(({ index, count }) => count !== undefined || isPlayed(pairs[index] as Pair) !== false);
  }

  /** The place of the nearest difference among the rows, after `place` or, with a `step` of -1, before it. */
  differenceFrom(rows: readonly FoldedRow[], place: number, step: number): number | undefined {
    const isWanted = ({ index }: FoldedRow): boolean =>
      (index - place) * step > 0 && this.pairs[index]?.type !== 'same';
    return (step > 0 ? rows.find(isWanted) : rows.findLast(isWanted))?.index;
  }

  get #sizeNow(): string {
    return this.#sides.map(({ run }) => `${run.records.length} ${run.events.length} ${run.status}`).join();
  }

  #indexOf(side: number): Map<EventKey | undefined, number> {
    const places = new Map<EventKey | undefined, number>();
    for (const [place, pair] of this.pairs.entries()) {
      const { event, result } = stepAt(pair, side) ?? {};
      places.set(event?.key, place).set(result?.key, place);
      if (!places.has(event?.span)) places.set(event?.span, place);
    }
    return places;
  }
}
