import { Geometry, MAX_SCROLL_HEIGHT, type ListElements } from './geometry.ts';
import type { RowHeights } from './row-heights.ts';

/** Rows drawn beyond each edge. */
const OVERSCAN = 2;
/** Measuring rows can bring others into view, which are then measured too. */
const MAX_PASSES = 5;

export interface RowLayoutConfig {
  count: number;
  elements: ListElements;
  heights: RowHeights;
  /** Rows are as tall as their content. */
  measured: boolean;
  /** The list is following its end. */
  staysAtEnd: () => boolean;
  /** Called before each layout, when sizes are known. Returns a row that it has just scrolled to. */
  beforeLayout: () => number | undefined;
  /** Called once measuring has stopped moving that row. */
  afterReveal: () => void;
}

interface Placement {
  first: number;
  last: number;
  offset: number;
  geometry: Geometry;
  pageScrolls: boolean;
}

/** Fractions of a pixel add up, and unlike a bounding box this ignores a host page's transforms. */
function heightOf(row: Element): number {
  return parseFloat(getComputedStyle(row).height) || 0;
}

/**
 * A layout for the virtualizer. Its own cannot reach the end of a very long list, move the scroll position as they
 * revise their estimates, and raise ResizeObserver errors in the host page.
 */
export class RowLayout {
  items: unknown[] = [];
  direction = 'vertical' as const;
  viewportSize = { width: 0, height: 0 };
  viewportScroll = { top: 0, left: 0 };
  totalScrollSize = { width: 0, height: 0 };
  offsetWithinScroller = { top: 0, left: 0 };
  pin = null;
  /** Has the virtualizer ask for a reflow when a row changes size. */
  readonly measureChildren: boolean;
  readonly #send: (message: never) => void;
  #config: RowLayoutConfig;
  #sent = '';
  #frame = 0;

  constructor(send: (message: never) => void, config?: object) {
    this.#send = send;
    this.#config = config as RowLayoutConfig;
    this.measureChildren = this.#config.measured;
  }

  set config(config: object) {
    this.#config = config as RowLayoutConfig;
    this.#reflow();
  }

  unpin(): void {
    this.pin = null;
  }

  getScrollIntoViewCoordinates(): object {
    return {};
  }

  /**
   * Removing a row inside the virtualizer's resize callback is what raises the error, so this waits for an animation
   * frame. Scroll events come just before one, and lose no time.
   */
  reflowIfNeeded(): void {
    if (this.#sent === '') return this.#reflow();
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#reflow());
  }

  #reflow(): void {
    if (!this.#config.elements.rows.isConnected) return;
    const revealed = this.#config.beforeLayout();
    let placement = this.#place();
    for (let pass = 1; this.#config.measured && pass < MAX_PASSES && this.#measure(placement, revealed); pass++)
      placement = this.#place();
    if (revealed !== undefined) this.#config.afterReveal();
  }

  #place(): Placement {
    const { count, elements, heights } = this.#config;
    const geometry = new Geometry(elements, heights, count);
    // With no height limit the page scrolls instead, and only the virtualizer knows what of the list is in it.
    const pageScrolls = geometry.viewport > 2 * innerHeight;
    const top = pageScrolls ? this.viewportScroll.top : elements.scroller.scrollTop;
    const offset = pageScrolls ? top : geometry.offsetAt(top);
    const first = Math.max(0, heights.indexAt(offset, count) - OVERSCAN);
    const last = Math.min(
      count - 1,
      heights.indexAt(offset + (pageScrolls ? innerHeight : geometry.viewport), count) + OVERSCAN,
    );
    const tops = Array.from(
      { length: last - first + 1 },
      (_, row) => heights.topOf(first + row) + Math.round(top - offset),
    );

    const state = [first, geometry.total, tops].join();
    if (state !== this.#sent) {
      this.#sent = state;
      heights.writeTotalTo(elements.rows, count);
      this.#send({
        type: 'stateChanged',
        scrollSize: { width: 0, height: Math.min(geometry.total, MAX_SCROLL_HEIGHT) },
        range: { first, last, firstVisible: first, lastVisible: last },
        childPositions: new Map(tops.map((rowTop, row) => [first + row, { top: rowTop, left: 0 }])),
      } as never);
    }
    return { first, last, offset, geometry, pageScrolls };
  }

  /** Takes the rows' real heights, and scrolls so that what the reader is looking at stays put. False if none changed. */
  #measure({ first, offset, geometry, pageScrolls }: Placement, revealed: number | undefined): boolean {
    const { count, elements, heights } = this.#config;
    const { scroller, rows } = elements;
    const found = Array.from(rows.children, (row, position) => ({
      index: first + position,
      height: heightOf(row),
    }));
    const changed = found.filter(
      ({ index, height }) =>
        height > 0 && (Math.abs(height - heights.heightOf(index)) > 0.1 || !heights.isMeasured(index)),
    );
    if (changed.length === 0) return false;

    const topRow = heights.indexAt(offset + 1, count);
    // Rows that come in from above are new; the one to hold still is the first that was seen before.
    const anchor = revealed ?? found.find(({ index }) => index >= topRow && heights.isMeasured(index))?.index ?? topRow;
    const fromTop = heights.topOf(anchor) - offset;
    const arrivesAtEnd =
      offset > 0 &&
      offset + geometry.viewport >= geometry.total - 2 &&
      (this.#config.staysAtEnd() || changed.some(({ index }) => !heights.isMeasured(index)));
    for (const { index, height } of changed) heights.set(index, height);

    const next = new Geometry(elements, heights, count);
    heights.writeTotalTo(rows, count);
    const wanted = arrivesAtEnd ? next.total - next.viewport : heights.topOf(anchor) - fromTop;
    if (!pageScrolls && offset > 0 && Math.abs(wanted - offset) >= 1) scroller.scrollTop = next.scrollTopAt(wanted);
    return true;
  }
}
