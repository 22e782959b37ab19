import type { Geometry } from './geometry.ts';

/** In pixels, for a wheel that counts in lines. */
const LINE = 32;

/** Moves a list that is scrolled to scale only as far as the wheel says, where the browser would leap over rows. */
export class ScaledWheel {
  /** What a scroll position, being whole pixels, could not take. */
  #rest = 0;

  turn(event: WheelEvent, scroller: HTMLElement, geometry: Geometry): void {
    const { scale, viewport } = geometry;
    const { deltaX, deltaY, deltaMode, ctrlKey, metaKey, shiftKey } = event;
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const room = deltaY < 0 ? scrollTop : scrollHeight - clientHeight - scrollTop;
    if (scale === 1 || room < 1 || ctrlKey || metaKey || shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) return;
    event.preventDefault();
    const offset = geometry.offsetAt(scrollTop) + deltaY * ([1, LINE, viewport][deltaMode] ?? 1);
    const wanted = geometry.scrollTopAt(offset) + this.#rest;
    this.#rest = wanted - Math.round(wanted);
    scroller.scrollTop = Math.round(wanted);
  }
}
