import { Geometry, MAX_SCROLL_HEIGHT, type ListElements } from './geometry.ts';
import type { RowHeights } from './row-heights.ts';

export interface ListState {
  subject: unknown;
  count: number;
  selected: number;
}

/** Whether the selected row starts within so many pixels of the list's top. */
function showsSelection(scroller: HTMLElement, height: number): boolean {
  const top =
    (scroller.querySelector('.selected')?.getBoundingClientRect().top ?? NaN) - scroller.getBoundingClientRect().top;
  return top >= 0 && top < height;
}

/** Decides where a list is scrolled to: at a new selection, and otherwise where the reader left it. */
export class ScrollKeeper {
  readonly #heights: RowHeights;
  #shown: { subject: unknown; selected: number } | undefined;
  #count = 0;
  #holds = false;
  /** The position when the selection was last brought into view. If it still holds, the reader has not scrolled. */
  #revealedAt: number | undefined;
  #lastScrollTop = 0;
  #restores = false;
  #watched: { scroller: HTMLElement; observer: ResizeObserver } | undefined;

  constructor(heights: RowHeights) {
    this.#heights = heights;
  }

  readonly onScroll = ({ target }: Event): void => {
    if (!this.#restores) this.#lastScrollTop = (target as Element).scrollTop;
  };

  /** The next update is no reason to scroll, whatever it does to the selection's row. */
  hold(scrollTop?: number): void {
    // Where it has just been put on purpose, its old place is not to be restored.
    if (scrollTop !== undefined && scrollTop > 0) this.#lastScrollTop = scrollTop;
    this.#holds = true;
    this.#revealedAt = undefined;
  }

  /** The rows are about to be replaced, and the browser may lose its place. */
  restoreAfterUpdate(): void {
    this.#restores = true;
  }

  /** The selection may be where it was, and scrolled out of sight. */
  revealAgain(): void {
    if (this.#shown !== undefined) this.#shown.selected = -1;
  }

  /** Rows as tall as their content move only when the width changes; a change of height is their own doing. */
  watch(scroller: HTMLElement | undefined, byWidthOnly: boolean, onResize: () => void): void {
    if (scroller === this.#watched?.scroller) return;
    this.#watched?.observer.disconnect();
    this.#watched = undefined;
    // A browser forgets the scroll position of whatever leaves the document.
    if (scroller === undefined) return void (this.#restores = true);
    let [width, height] = [0, 0];
    const observer = new ResizeObserver(() => {
      if (this.#revealedAt === this.#lastScrollTop && (!byWidthOnly || scroller.clientWidth !== width))
        this.revealAgain();
      // A pane that opens under the list must not cover the row that opened it.
      else if (scroller.clientHeight < height && showsSelection(scroller, height)) this.revealAgain();
      [width, height] = [scroller.clientWidth, scroller.clientHeight];
      onResize();
    });
    observer.observe(scroller);
    this.#watched = { scroller, observer };
  }

  /** Makes room for so many rows. In a list that is scrolled to scale that changes the scale, and must not move them. */
  resize(elements: ListElements, count: number): void {
    const [heights, before] = [this.#heights, this.#count];
    const rescales = count !== before && before > 0 && heights.topOf(Math.max(count, before)) > MAX_SCROLL_HEIGHT;
    const offset = rescales ? new Geometry(elements, heights, before).offsetAt(elements.scroller.scrollTop) : 0;
    heights.writeTotalTo(elements.rows, (this.#count = count));
    if (offset > 0)
      elements.scroller.scrollTop = Math.round(new Geometry(elements, heights, count).scrollTopAt(offset));
  }

  /** Scrolls this list alone, never the page, and returns the row if it went to one. A hidden list waits for a size. */
  update(elements: ListElements, { subject, count, selected }: ListState): number | undefined {
    const { scroller, rows } = elements;
    const isFirstShow = this.#shown?.subject !== subject;
    if (isFirstShow && this.#shown !== undefined) {
      this.#heights.clear();
      if (rows.classList.contains('virtual')) this.#heights.writeTotalTo(rows, count);
      rows.style.removeProperty('min-height');
      scroller.scrollTop = this.#lastScrollTop = 0;
    } else if (this.#restores && this.#lastScrollTop > 0) scroller.scrollTop = this.#lastScrollTop;
    const stays = !isFirstShow && (this.#shown?.selected === selected || this.#holds);
    this.#restores = this.#holds = false;
    this.#shown = { subject, selected };
    if (stays || selected < 0) return undefined;

    const geometry = new Geometry(elements, this.#heights, count);
    const { viewport } = geometry;
    if (viewport === 0) return void this.revealAgain();
    const plainRow = rows.classList.contains('virtual')
      ? undefined
      : (rows.children[selected] as HTMLElement | undefined);
    const top = plainRow === undefined ? this.#heights.topOf(selected) : plainRow.offsetTop - rows.offsetTop;
    const height = Math.min(viewport, plainRow?.offsetHeight ?? this.#heights.heightOf(selected));
    const offset = geometry.offsetAt(scroller.scrollTop);
    const distance = Math.max(offset - top, top + height - offset - viewport);
    if (distance > 0) {
      // A step keeps its place at the edge; a jump lands with its context around it.
      const nearest = top < offset ? top : top + height - viewport;
      const wanted = isFirstShow || distance > 2 * height ? top - (viewport - height) / 2.5 : nearest;
      scroller.scrollTop =
        selected === count - 1 && height < viewport ? scroller.scrollHeight : geometry.scrollTopAt(wanted);
    }
    this.noteRevealed(scroller);
    return distance > 0 ? selected : undefined;
  }

  noteRevealed(scroller: HTMLElement): void {
    this.#revealedAt = this.#lastScrollTop = scroller.scrollTop;
  }
}
