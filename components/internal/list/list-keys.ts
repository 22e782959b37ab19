import { indexAfterKey } from '../keys.ts';
import type { Geometry, ListElements } from './geometry.ts';

/** The share of the view that an arrow key scrolls through a tall row. */
const READING_STEP = 0.6;
/** As browsers have it. Theirs would be many pages of a list that is scrolled to scale. */
const PAGE_STEP = 0.875;

/** The row that a key selects, passing over those that cannot be; undefined for a key that selects nothing. */
export function rowAfterKey(
  event: KeyboardEvent,
  selected: number,
  count: number,
  page: number,
  isSelectable: (index: number) => boolean,
): number | undefined {
  const activates = event.key === 'Enter' || event.key === ' ';
  const target = activates ? Math.max(0, selected) : indexAfterKey(event, selected, count, page);
  if (target === undefined) return undefined;
  const seek = (step: number): number | undefined => {
    for (let index = target; index >= 0 && index < count; index += step) if (isSelectable(index)) return index;
    return undefined;
  };
  const step = target < selected ? -1 : 1;
  return seek(step) ?? seek(-step);
}

/**
 * Rows of any height are read as a page is: the Page keys and Space scroll, and an arrow first goes through what is
 * left of the selected row. Returns true if the key is taken care of.
 */
export function scrollsToRead(event: KeyboardEvent, { scroller, rows }: ListElements, geometry: Geometry): boolean {
  const goesUp = event.key.endsWith('Up') || (event.key === ' ' && event.shiftKey);
  const scrollBy = (distance: number): true => {
    scroller.scrollTop += (goesUp ? -1 : 1) * Math.ceil(distance / geometry.scale);
    event.preventDefault();
    return true;
  };
  if (['PageDown', 'PageUp', ' '].includes(event.key))
    return geometry.scale === 1 || scrollBy(PAGE_STEP * geometry.viewport);
  const row = rows.querySelector('.selected')?.getBoundingClientRect();
  const view = scroller.getBoundingClientRect();
  if (event.shiftKey || row === undefined || row.bottom < view.top || row.top > view.bottom) return false;
  const hidden =
    event.key === 'ArrowDown' ? row.bottom - view.bottom : event.key === 'ArrowUp' ? view.top - row.top : 0;
  return hidden >= 2 && scrollBy(Math.min(hidden, READING_STEP * view.height));
}
