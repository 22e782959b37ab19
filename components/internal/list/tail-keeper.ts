import { Geometry, type ListElements } from './geometry.ts';
import type { RowHeights } from './row-heights.ts';

/** In pixels. A reader this near the end is at it. */
const SLACK = 8;

/** What a list whose rows may come at any place tells of them. */
export interface Growth {
  /** Changes whenever rows may have come or grown. */
  revision: unknown;
  /** More is expected, so the list opens at its end. */
  isLive: boolean;
  /** False for a trace that has never grown, which spares measuring the list at each update. */
  mayGrow?: () => boolean;
  keyAt: (index: number) => number | undefined;
  rowOf: (key: number) => number;
}

interface Listed {
  subject: unknown;
  count: number;
  selected: number;
  growth?: Growth;
}

interface Anchor {
  key: number;
  row: number;
}

function isAtEnd({ scrollTop, clientHeight, scrollHeight }: HTMLElement): boolean {
  return scrollTop + clientHeight >= scrollHeight - SLACK;
}

/** As a list grows, keeps a reader who is at its end there, and holds the rows still for one who is not. */
export class TailKeeper {
  /** The list was last put at its end, where measuring its rows must leave it. */
  isFollowing = false;
  readonly #heights: RowHeights;
  #before: { subject: unknown; revision: unknown; selectedKey?: number; top?: Anchor } | undefined;
  /** The selection when the list left the document, where it forgets its scroll position. */
  #left: { selectedKey?: number } | undefined;
  #isLive = false;

  constructor(heights: RowHeights) {
    this.#heights = heights;
  }

  readonly onScroll = ({ target }: Event): void => {
    const scroller = target as HTMLElement;
    this.isFollowing = (this.isFollowing || this.#isLive) && isAtEnd(scroller);
    scroller.toggleAttribute('data-away', !isAtEnd(scroller));
  };

  leave(listed: Listed | undefined): void {
    this.#left ??= { selectedKey: listed?.growth?.keyAt(listed.selected) };
  }

  /** A list that was hidden, or has another height, is no longer where it was put. */
  onResize(scroller: HTMLElement | undefined): void {
    if (this.isFollowing) scroller?.scrollTo({ top: scroller.scrollHeight });
  }

  /** Called while the old rows are still in place. */
  beforeUpdate(elements: ListElements | undefined, listed: Listed | undefined): void {
    this.#before = undefined;
    if (
      elements === undefined ||
      listed?.growth === undefined ||
      listed.growth.mayGrow?.() === false ||
      this.#left !== undefined ||
      elements.scroller.clientHeight === 0
    )
      return;
    const { subject, count, selected, growth } = listed;
    const offset = new Geometry(elements, this.#heights, count).offsetAt(elements.scroller.scrollTop);
    const row = this.#heights.indexAt(offset + 1, count);
    const key = growth.keyAt(row);
    const top = isAtEnd(elements.scroller) || key === undefined ? undefined : { key, row: growth.rowOf(key) };
    this.#before = { subject, revision: growth.revision, selectedKey: growth.keyAt(selected), top };
  }

  /** Returns true if the update was growth alone, which is no reason to scroll to the selection. */
  afterUpdate(elements: ListElements, { subject, count, selected, growth }: Listed, isNew: boolean): boolean {
    const before = this.#before;
    const { scroller } = elements;
    this.#isLive = growth?.isLive === true;
    const resumes = this.isFollowing && this.#left !== undefined && this.#left.selectedKey === growth?.keyAt(selected);
    const goesOn = this.#isLive || (this.isFollowing && growth?.mayGrow?.() === true);
    const opensAtEnd = isNew ? goesOn && selected < 0 : resumes;
    if (isNew || this.#left !== undefined) this.isFollowing = opensAtEnd;
    this.#left = undefined;
    const hasGrown =
      before !== undefined &&
      growth !== undefined &&
      before.subject === subject &&
      before.revision !== growth.revision &&
      before.selectedKey === growth.keyAt(selected);
    if (!hasGrown && !opensAtEnd) return false;
    this.isFollowing = opensAtEnd || before?.top === undefined;
    if (this.isFollowing) scroller.scrollTop = scroller.scrollHeight;
    else if (before?.top !== undefined && growth !== undefined) {
      const { key, row } = before.top;
      const moved = this.#heights.topOf(Math.max(0, growth.rowOf(key))) - this.#heights.topOf(row);
      if (moved !== 0) scroller.scrollTop += moved / new Geometry(elements, this.#heights, count).scale;
    }
    return true;
  }
}
