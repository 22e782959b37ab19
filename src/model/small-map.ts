const MAX_LISTED = 128;
/** A `Map` grows all at once, and one of a million keys would hold up a page. */
const SHARDS = 31;

/** Tells most texts apart without reading them through. */
function markOf(text: string): number {
  const { length } = text;
  if (length === 0) return 0;
  return ((length << 14) ^ (text.charCodeAt(length >> 1) << 7) ^ text.charCodeAt(length - 1)) & 0x3fffffff;
}

/**
 * A map from text, for the many runs that are small. A `Map` hashes every character of each string that is fresh from
 * the parser, which costs more than searching a short list. Past that size this becomes a few `Map`s.
 */
export class SmallMap<Value> {
  readonly #marks: number[] = [];
  readonly #keys: string[] = [];
  readonly #values: Value[] = [];
  #shards: Map<string, Value>[] | undefined;

  get(key: string): Value | undefined {
    if (this.#shards !== undefined) return this.#shards[markOf(key) % SHARDS]?.get(key);
    const index = this.#indexOf(key);
    return index < 0 ? undefined : this.#values[index];
  }

  /** A key that is set again is listed again, and the search finds its latest value first. */
  set(key: string, value: Value): void {
    if (this.#shards !== undefined)
      return void (this.#shards[markOf(key) % SHARDS] ??= new Map<string, Value>()).set(key, value);
    this.#marks.push(markOf(key));
    this.#keys.push(key);
    if (this.#values.push(value) <= MAX_LISTED) return;
    this.#shards = [];
    this.#keys.forEach((listed, index) => this.set(listed, this.#values[index] as Value));
  }

  #indexOf(key: string): number {
    const mark = markOf(key);
    const marks = this.#marks;
    let index = marks.length - 1;
    while (index >= 0 && (marks[index] !== mark || this.#keys[index] !== key)) index--;
    return index;
  }
}
