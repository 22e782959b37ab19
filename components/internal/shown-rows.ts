import type { EventKey } from '../../src/model/events.ts';
import { isAmong } from '../../src/view/count-while.ts';
import { isReturn } from '../../src/view/dialogue.ts';
import type { Outline } from '../../src/view/outline.ts';
import { markAncestors, markedPlaces, ShownPlaces } from '../../src/view/shown-places.ts';
import type { Lens } from './lens.ts';
import { Memo } from './memo.ts';
import type { TraceStore } from './store.ts';

export interface Listing extends Omit<Outline, 'grow'> {
  /** The place of the other half of a call, where the halves are listed apart and not as a tree; else -1. */
  partnerOf?(place: number): number;
  /** It lists a conversation, where a span is there only to tell of its failure. */
  speaks?: boolean;
}

const NONE: readonly EventKey[] = [];

function hasHappened(listing: Listing, place: number, lens: Lens): boolean {
  const event = listing.eventAt(place);
  if (event === undefined || !lens.happened(event.key)) return false;
  const isOutcome = event.kind === 'span' && (listing.speaks === true || isReturn(event));
  return !isOutcome || lens.hasEnded(event.key);
}

/** The places that the filter and the replay leave, with what they hang from; undefined for all of them. */
function placesLeft(listing: Listing, lens: Lens): Int32Array | undefined {
  const { found } = lens;
  if (found === undefined && !lens.isReplaying) return undefined;
  const marks = new Uint8Array(listing.length).fill(found === undefined ? 1 : 0);
  for (const key of found ?? []) {
    if (!lens.happened(key)) continue;
    const place = listing.placeOf(key);
    for (const each of [place, listing.partnerOf?.(place) ?? -1]) if (each >= 0) marks[each] = 1;
  }
  if (lens.isReplaying)
    for (let place = 0; place < marks.length; place++)
      if (marks[place] === 1 && !hasHappened(listing, place, lens)) marks[place] = 0;
  if (found !== undefined && listing.partnerOf === undefined) markAncestors(listing, marks);
  return markedPlaces(marks);
}

/** In order. A key that another view folded may have only a stand-in here. */
function foldedPlaces(listing: Listing, keys: readonly EventKey[]): Int32Array {
  const places: number[] = [];
  for (const key of keys) {
    const own = listing.placeOf(key);
    const place = listing.sizeAt(own) > 1 ? own : (listing.partnerOf?.(own) ?? -1);
    if (place >= 0 && listing.sizeAt(place) > 1 && listing.eventAt(place)?.key === key) places.push(place);
  }
  return new Int32Array(places).sort();
}

/**
 * Which places of a listing are on show, given the filter, the replay and the folds. The folds are part of the view
 * state, so they outlast a change of tab.
 */
export class ShownRows {
  readonly #left = new Memo<Int32Array | undefined>();
  readonly #rows = new Memo<{ shown: ShownPlaces; folded: Int32Array }>();
  #listing: Listing | undefined;
  #store: TraceStore | undefined;
  #run = '';
  #shown: ShownPlaces | undefined;
  #folded: Int32Array = new Int32Array(0);
  #selectedKey: EventKey | undefined;

  /** Returns the row of the selected place, which is unfolded if it has just been selected. */
  update(listing: Listing, inputs: readonly unknown[], store: TraceStore, lens: Lens, selected: number): number {
    // A filter has folds of its own, so that those made before it hide no match.
    const run = lens.found === undefined ? lens.id : `${lens.id} ${store.view.filter}`;
    [this.#listing, this.#store, this.#run] = [listing, store, run];
    const left = this.#left.get([...inputs, ...lens.inputs], () => placesLeft(listing, lens));
    const applyFolds = (): void => {
      const rows = this.#rows.get([...inputs, left, this.#folds], () => {
        const folded = foldedPlaces(listing, this.#folds);
        return { folded, shown: new ShownPlaces(listing, folded, left) };
      });
      [this.#shown, this.#folded] = [rows.shown, rows.folded];
    };
    applyFolds();
    const selectedKey = listing.eventAt(selected)?.key;
    if (selectedKey !== this.#selectedKey && this.placeAt(this.rowOf(selected)) !== selected) {
      this.#unfoldAbove(listing, selected);
      applyFolds();
    }
    this.#selectedKey = selectedKey;
    return selected < 0 || (left && !isAmong(left, selected)) ? -1 : this.rowOf(selected);
  }

  get count(): number {
    return this.#shown?.count ?? 0;
  }

  get anyFolded(): boolean {
    return this.#folded.length > 0;
  }

  placeAt(row: number): number {
    return this.#shown?.placeAt(row) ?? -1;
  }

  rowOf(place: number): number {
    return this.#shown?.rowOf(place) ?? -1;
  }

  /** Undefined for a place with nothing under it. */
  isOpen(place: number): boolean | undefined {
    return place >= 0 && (this.#listing?.sizeAt(place) ?? 1) > 1 ? !isAmong(this.#folded, place) : undefined;
  }

  toggle(place: number): void {
    const key = this.#listing?.eventAt(place)?.key;
    if (key === undefined) return;
    const folds = this.#folds;
    this.fold(folds.includes(key) ? folds.filter((each) => each !== key) : folds.concat(key));
  }

  fold(keys: readonly EventKey[]): void {
    this.#store?.setFolds(this.#run, keys);
  }

  get #folds(): readonly EventKey[] {
    return this.#store?.foldsOf(this.#run) ?? NONE;
  }

  #unfoldAbove(listing: Listing, selected: number): void {
    const kept = this.#folds.filter((key) => {
      const place = listing.placeOf(key);
      return place < 0 || place >= selected || place + listing.sizeAt(place) <= selected;
    });
    if (kept.length < this.#folds.length) this.fold(kept);
  }
}
