import { MAX_SCROLL_HEIGHT } from './geometry.ts';

/** The heights of a list's rows: one usual height, and the differences of those rows that have been measured. */
export class RowHeights {
  usual = 1;
  readonly #measured = new Map<number, number>();
  /** A Fenwick tree of the differences, so that any row's top is a few additions away. */
  #sums = new Float64Array(0);

  /** The stylesheet gives the usual height as the line height, which resolves to pixels. */
  takeUsualFrom(rows: Element): void {
    const usual = parseFloat(getComputedStyle(rows).lineHeight) || this.usual;
    if (usual !== this.usual) this.clear();
    this.usual = usual;
  }

  /** Makes room for `count` rows. A custom property would be inherited, and every row restyled as the list grows. */
  writeTotalTo(rows: HTMLElement, count: number): void {
    const extra = this.topOf(count) - count * this.usual;
    rows.style.height = `min(${count} * var(--_row-height) + ${extra}px, ${MAX_SCROLL_HEIGHT}px)`;
  }

  clear(): void {
    this.#measured.clear();
    this.#sums = new Float64Array(0);
  }

  isMeasured(index: number): boolean {
    return this.#measured.has(index);
  }

  heightOf(index: number): number {
    return this.#measured.get(index) ?? this.usual;
  }

  set(index: number, height: number): void {
    if (index + 1 >= this.#sums.length) {
      this.#sums = new Float64Array(2 * (index + 2));
      for (const [row, known] of this.#measured) this.#add(row, known - this.usual);
    }
    this.#add(index, height - this.heightOf(index));
    this.#measured.set(index, height);
  }

  topOf(index: number): number {
    let top = index * this.usual;
    for (let node = Math.min(index, this.#sums.length - 1); node > 0; node -= node & -node)
      top += this.#sums[node] ?? 0;
    return top;
  }

  /** The row that an offset falls in. */
  indexAt(offset: number, count: number): number {
    let low = 0;
    let high = count - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.topOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #add(index: number, difference: number): void {
    for (let node = index + 1; node < this.#sums.length; node += node & -node)
      this.#sums[node] = (this.#sums[node] ?? 0) + difference;
  }
}
