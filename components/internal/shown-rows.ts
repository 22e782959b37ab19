import type { EventKey } from '../../src/model/events.ts';
import { isReturn } from '../../src/view/dialogue.ts';
import type { Outline } from '../../src/view/outline.ts';
import { markAncestors, rowOfPlace, shownPlaces } from '../../src/view/shown-places.ts';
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
function marksOf(listing: Listing, lens: Lens): Uint8Array | undefined {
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
  return marks;
}

/**
 * Which places of a listing are on show, given the filter, the replay and the folds. The folds are part of the view
 * state, so they outlast a change of tab.
 */
export class ShownRows {
  count = 0;
  readonly #marks = new Memo<Uint8Array | undefined>();
  readonly #rows = new Memo<{ places: Int32Array | undefined; folded: Set<EventKey | undefined> }>();
  #listing: Listing | undefined;
  #store: TraceStore | undefined;
  #run = '';
  /** Undefined while every place is on show. */
  #places: Int32Array | undefined;
  #folded = new Set<EventKey | undefined>();
  #selectedKey: EventKey | undefined;

  /** Returns the row of the selected place, which is unfolded if it has just been selected. */
  update(listing: Listing, inputs: readonly unknown[], store: TraceStore, lens: Lens, selected: number): number {
    // A filter has folds of its own, so that those made before it hide no match.
    const run = lens.found === undefined ? lens.id : `${lens.id} ${store.view.filter}`;
    [this.#listing, this.#store, this.#run] = [listing, store, run];
    const selectedKey = listing.eventAt(selected)?.key;
    if (selectedKey !== this.#selectedKey) this.#unfoldAbove(listing, selected);
    this.#selectedKey = selectedKey;
    const keys = this.#folds;
    const marks = this.#marks.get([...inputs, ...lens.inputs], () => marksOf(listing, lens));
    const rows = this.#rows.get([...inputs, marks, keys], () => {
      const folded = new Set<EventKey | undefined>(keys);
      const isFolded =
        folded.size > 0 ? (place: number): boolean => folded.has(listing.eventAt(place)?.key) : undefined;
      return { folded, places: marks || isFolded ? shownPlaces(listing, isFolded, marks) : undefined };
    });
    [this.#places, this.#folded] = [rows.places, rows.folded];
    this.count = rows.places?.length ?? listing.length;
    return selected < 0 || marks?.[selected] === 0 ? -1 : this.rowOf(selected);
  }

  get anyFolded(): boolean {
    return this.#folds.some((key) => this.isOpen(this.#listing?.placeOf(key) ?? -1) === false);
  }

  placeAt(row: number): number {
    return row < 0 || row >= this.count ? -1 : (this.#places?.[row] ?? row);
  }

  rowOf(place: number): number {
    return this.#places === undefined ? place : rowOfPlace(this.#places, place);
  }

  /** Undefined for a place with nothing under it. */
  isOpen(place: number): boolean | undefined {
    const listing = this.#listing;
    return listing && place >= 0 && listing.sizeAt(place) > 1
      ? !this.#folded.has(listing.eventAt(place)?.key)
      : undefined;
  }

  toggle(place: number): void {
    const key = this.#listing?.eventAt(place)?.key;
    if (key === undefined) return;
    this.fold(this.#folded.has(key) ? this.#folds.filter((each) => each !== key) : [...this.#folds, key]);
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
