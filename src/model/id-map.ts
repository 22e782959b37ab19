/** Unknown to a log, which so cannot choose ids that collide. */
const SEED = Math.floor(Math.random() * 2 ** 30);

/** Thirty bits, which an engine stores without boxing. */
export function hashOf(id: string): number {
  let hash = SEED;
  for (let index = 0; index < id.length; index++) {
    hash = Math.imul(hash ^ id.charCodeAt(index), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return hash & 0x3fffffff;
}

/**
 * A map for the id of every record. A large `Map` visits other keys, all over the heap, whenever it misses or grows.
 * This one keeps their hashes side by side, and visits a key only when its hash matches.
 */
export class IdMap<Value> {
  /** Pairs of a hash and a place in the lists, plus one. At most half are in use. */
  #slots: number[] = [0, 0, 0, 0];
  #ids: string[] = [];
  #values: Value[] = [];

  get size(): number {
    return this.#ids.length;
  }

  get(id: string): Value | undefined {
    const place = this.#slots[this.#slotOf(hashOf(id), id) + 1] ?? 0;
    return place === 0 ? undefined : this.#values[place - 1];
  }

  /** Keeps what the id has already, and returns that, unless `replaces` says otherwise. */
  add(id: string, value: Value, replaces?: (earlier: Value, value: Value) => boolean): Value | undefined {
    const hash = hashOf(id);
    const slot = this.#slotOf(hash, id);
    const place = this.#slots[slot + 1] ?? 0;
    if (place > 0) {
      const earlier = this.#values[place - 1] as Value;
      if (replaces?.(earlier, value) !== true) return earlier;
      this.#values[place - 1] = value;
      return undefined;
    }
    this.#ids.push(id);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = this.#values.push(value);
    if (4 * this.size > this.#slots.length) this.#grow();
    return undefined;
  }

  deleteWhere(isGone: (value: Value) => boolean): void {
    const [ids, values] = [this.#ids, this.#values];
    [this.#slots, this.#ids, this.#values] = [[0, 0, 0, 0], [], []];
    for (const [index, value] of values.entries()) if (!isGone(value)) this.add(ids[index] ?? '', value);
  }

  /** Where the id is, or would go. */
  #slotOf(hash: number, id: string | undefined): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let slot = hash & mask; ; slot = (slot + 2) & mask) {
      const place = slots[slot + 1] ?? 0;
      if (place === 0 || (slots[slot] === hash && this.#ids[place - 1] === id)) return slot;
    }
  }

  #grow(): void {
    const old = this.#slots;
    const slots = (this.#slots = new Array<number>(2 * old.length).fill(0));
    for (let from = 0; from < old.length; from += 2) {
      const [hash, place] = [old[from] ?? 0, old[from + 1] ?? 0];
      if (place === 0) continue;
      const slot = this.#slotOf(hash, undefined);
      slots[slot] = hash;
      slots[slot + 1] = place;
    }
  }
}
