/** How many records are remembered. Past twice this, the older half is forgotten. */
const REMEMBERED = 2_000_000;

/** Besides its start, a replay may begin at so many of the latest places that hold its first record. */
const MAX_STARTS = 1000;

/** So many different records in the old order are no coincidence; fewer will do if they carry times or ids. */
const PROOF = 8;
const STAMPED_PROOF = 2;
const STAMP = /"(?:ts|\w{0,16}time\w{0,16}|created\w{0,4}|seq\w{0,8}|uuid|span_?id)":[^,}]/i;

export interface Arrival {
  /** What tells it from other records. */
  text: string;
  /** The server numbered it, and `text` holds that number, so an equal one is a copy. */
  isNumbered?: boolean;
}

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  // Small enough for an array to hold unboxed.
  return (hash ^ (hash >>> 15)) >> 1;
}

/**
 * Takes out what a server sends again after a reconnection. Only the opening of a connection can be a replay, and only
 * by repeating earlier records in their order, so records that are merely equal are kept.
 */
export class ReplayFilter<Item extends Arrival> {
  readonly #hashes: number[] = [];
  /** Where the replay would have begun, earliest first, for each reading that still fits. Undefined once it is over. */
  #starts: number[] | undefined;
  #matched = 0;
  /** What has matched so far, but not enough to be sure. */
  #held: Item[] = [];
  readonly #distinct = new Set<number>();
  #isProven = false;
  /** What the server did the last time that it was clear. */
  #habit: 'replays' | 'goes on' | undefined;

  get isHolding(): boolean {
    return this.#held.length > 0;
  }

  /** A connection has opened. Whatever the last one left in doubt shares the verdict on this one. */
  restart(): void {
    this.#starts = this.#hashes.length > 0 ? [] : undefined;
    this.#matched = 0;
    this.#isProven = false;
    this.#distinct.clear();
  }

  /** Returns the records that are now known to be new. */
  take(item: Item): Item[] {
    if (this.#starts === undefined) return this.#remember([item]);
    const hash = hashOf(item.text);
    const starts =
      this.#matched === 0
        ? this.#placesOf(hash)
        : this.#starts.filter((start) => this.#hashes[start + this.#matched] === hash);
    const [earliest] = starts;
    if (earliest === undefined) {
      if (this.#matched === 0) this.#habit = 'goes on';
      this.#held.push(item);
      return this.release();
    }
    this.#starts = starts;
    if (!this.#isProven) this.#weigh(item, hash);
    if (earliest + ++this.#matched < this.#hashes.length) return [];
    // All that came before has come again.
    if (earliest === 0 && this.#habit !== 'goes on') this.#prove();
    return this.release();
  }

  /** Nothing more has come to make a replay of the held records, so they are new. */
  release(): Item[] {
    this.#starts = undefined;
    return this.#remember(this.#held.splice(0));
  }

  #weigh(item: Item, hash: number): void {
    this.#held.push(item);
    const { size } = this.#distinct.add(hash);
    const isUsual = this.#habit === 'replays' && this.#starts?.[0] === 0;
    if (item.isNumbered || isUsual || size >= (STAMP.test(item.text) ? STAMPED_PROOF : PROOF)) this.#prove();
  }

  #prove(): void {
    this.#isProven = true;
    this.#held = [];
    if (this.#starts?.[0] === 0) this.#habit = 'replays';
  }

  #placesOf(hash: number): number[] {
    const hashes = this.#hashes;
    const places: number[] = [];
    for (let place = hashes.length - 1; place > 0 && places.length < MAX_STARTS; place--)
      if (hashes[place] === hash) places.push(place);
    if (hashes[0] === hash) places.push(0);
    return places.reverse();
  }

  #remember(items: Item[]): Item[] {
    for (const { text } of items) this.#hashes.push(hashOf(text));
    if (this.#hashes.length > 2 * REMEMBERED) this.#hashes.splice(0, REMEMBERED);
    return items;
  }
}
