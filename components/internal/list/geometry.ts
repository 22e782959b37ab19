import type { RowHeights } from './row-heights.ts';

/** Browsers, and the virtualizer before them, stop scrolling a little above this many pixels. */
export const MAX_SCROLL_HEIGHT = 8_000_000;

export interface ListElements {
  scroller: HTMLElement;
  rows: HTMLElement;
}

/** How a scroll position maps onto a list. A list too tall for the browser is scrolled to scale. */
export class Geometry {
  /** The height that rows can show in, less any sticky head. */
  readonly viewport: number;
  readonly total: number;
  /** How many pixels of the list a pixel of scrolling stands for. */
  readonly scale: number;

  constructor({ scroller, rows }: ListElements, heights: RowHeights, count: number) {
    heights.takeUsualFrom(rows);
    this.viewport = Math.max(0, scroller.clientHeight - rows.offsetTop);
    this.total = heights.topOf(count);
    const isScaled = this.total > MAX_SCROLL_HEIGHT && this.viewport < MAX_SCROLL_HEIGHT;
    this.scale = isScaled ? (this.total - this.viewport) / (MAX_SCROLL_HEIGHT - this.viewport) : 1;
  }

  /** How far down the list a scroll position is. */
  offsetAt(scrollTop: number): number {
    // Past the last row lies only the list's padding, which is not to scale.
    return scrollTop + Math.min(scrollTop, MAX_SCROLL_HEIGHT - this.viewport) * (this.scale - 1);
  }

  scrollTopAt(offset: number): number {
    const scaled = Math.min(offset, this.total - this.viewport);
    return offset - scaled + scaled / this.scale;
  }
}
