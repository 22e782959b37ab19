import { css, html, type ReactiveController, type ReactiveElement, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { cssVars } from './css-vars.ts';
import { PrintController } from './list/printing.ts';

/** Lines come and go this many at a time. */
const BLOCK = 50;
/** The most that are drawn for paper, or kept for the sake of a selection. */
const MAX_LINES = 5500;
/** In pixels, until it is measured. */
const ASSUMED_LINE = 16;
/** In pixels. Browsers lay out nothing much taller, so more lines than fit in this pass faster than the sheet scrolls. */
const MAX_HEIGHT = 8_000_000;

export interface LineWindowOptions {
  /** Another subject starts at the top, or at the end if it `followsEnd`. */
  subject: unknown;
  /** Changes whenever the lines do. */
  version: unknown;
  label: string;
  count: number;
  lines: (from: number, to: number) => unknown;
  /** A reader who is at the end stays there as lines come. */
  followsEnd?: boolean;
  /** How many lines have gone from the top. A reader who is not at the end stays with theirs. */
  dropped?: number;
  /** Drawn over the lines. */
  overlay?: unknown;
}

/** The element sets `--_line`, the height of a line. */
export const lineWindowStyles = css`
  .lines {
    flex: 1 1 auto;
    min-height: 0;
    padding-block: 0.5em;
    overflow: auto;
    overflow-anchor: none;
    line-height: var(--_line);
  }
  .sheet {
    position: relative;
    width: max-content;
    min-width: 100%;
    display: flow-root;
    height: min(var(--count) * var(--_line), ${MAX_HEIGHT}px);
    overflow-y: clip;
  }
  .sheet::before {
    content: '';
    display: block;
    margin-top: calc(var(--first) * var(--_line) - var(--skipped) * 1px);
  }
  .sheet > div {
    height: var(--_line);
    white-space: pre;
  }
`;

/** Firefox glides there, and on a busy page stops short as the lines are drawn again. */
function leapToEdge(event: KeyboardEvent): void {
  if (event.shiftKey || event.altKey || (event.key !== 'Home' && event.key !== 'End')) return;
  const scroller = event.currentTarget as Element;
  scroller.scrollTop = event.key === 'Home' ? 0 : scroller.scrollHeight;
  event.preventDefault();
}

/** Lines of code that neither wrap nor are chosen: they scroll both ways, and only those near the view are drawn. */
export class LineWindow implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #print: PrintController;
  #options: LineWindowOptions | undefined;
  #scroller: Element | null = null;
  /** In pixels. Infinity stays at the end. */
  #top = 0;
  #mustScroll = false;
  #drawnSkip = 0;
  /** The line to bring into view, once there is a view to measure. */
  #sought: number | undefined;
  #blocks: [from: number, to: number] = [0, 0];

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.#print = new PrintController(host);
    host.addController(this);
  }

  /** A scroller forgets its position while it is out of the document. */
  hostConnected(): void {
    this.#mustScroll = true;
    this.#host.requestUpdate();
  }

  hostUpdate(): void {
    // The event for a scroll comes only with the next frame.
    if (!this.#mustScroll) this.#notePosition();
  }

  hostUpdated(): void {
    const scroller = this.#host.renderRoot.querySelector('.lines');
    if (this.#sought !== undefined && scroller?.clientHeight) {
      this.#scroller = scroller;
      this.#top = Math.max(0, this.#sought * this.#line - scroller.clientHeight / 3);
      [this.#sought, this.#mustScroll] = [undefined, true];
    }
    if (this.#mustScroll || this.#top === Infinity || scroller !== this.#scroller)
      scroller?.scrollTo({ top: Math.min(this.#top, scroller.scrollHeight) });
    this.#scroller = scroller;
    this.#mustScroll &&= !scroller?.clientHeight;
    if (scroller !== null) this.#redrawIfShort();
  }

  /** Scrolls to a line after the host's present or next update. */
  reveal(line: number): void {
    this.#sought = line;
  }

  render(options: LineWindowOptions): TemplateResult {
    const { subject, version, label, count, lines, followsEnd, dropped = 0, overlay } = options;
    const gone = dropped - (this.#options?.dropped ?? 0);
    if (gone > 0) [this.#top, this.#mustScroll] = [Math.max(0, this.#top - gone * this.#line), true];
    if (subject !== this.#options?.subject) [this.#top, this.#mustScroll] = [followsEnd ? Infinity : 0, true];
    const wanted = this.#wanted(count);
    this.#options = options;
    // Lines that went out of the document would go out of the selection.
    const both = [Math.min(wanted[0], this.#blocks[0]), Math.max(wanted[1], this.#blocks[1])] as const;
    const keeps = getSelection()?.type === 'Range' && (both[1] - both[0]) * BLOCK <= MAX_LINES;
    const [from, to] = (this.#blocks = this.#print.isPrinting ? [0, MAX_LINES / BLOCK] : keeps ? [...both] : wanted);
    const starts = Array.from({ length: to - from }, (_, index) => (from + index) * BLOCK).filter((at) => at < count);
    const block = (start: number): unknown =>
      guard([version, count], () => lines(start, Math.min(count, start + BLOCK)));
    const drawn = this.#print.isPrinting ? Math.min(count, MAX_LINES) : count;
    const skipped = (this.#drawnSkip = this.#skipped(drawn));
    return html`<div
      class="lines code"
      role="group"
      tabindex="0"
      aria-label=${label}
      @scroll=${this.#onScroll}
      @keydown=${leapToEdge}
    >
      <div class="sheet" ${cssVars({ count: drawn, first: from * BLOCK, skipped })}>
        ${repeat(starts, (start) => start, block)}${overlay}
      </div>
    </div>`;
  }

  get #line(): number {
    return this.#scroller?.firstElementChild?.firstElementChild?.clientHeight || ASSUMED_LINE;
  }

  /** How many pixels of the lines above the view the sheet has no room for. */
  #skipped(count: number): number {
    const excess = count * this.#line - MAX_HEIGHT;
    const share = Math.min(1, this.#top / (MAX_HEIGHT - (this.#scroller?.clientHeight ?? 0)));
    return excess > 0 ? Math.round(excess * share) : 0;
  }

  #wanted(count: number): [number, number] {
    const line = this.#line;
    const shown = Math.max(this.#scroller?.clientHeight ?? 0, innerHeight) / line;
    const first = Math.min((this.#top + this.#skipped(count)) / line, count - shown);
    return [Math.max(0, Math.floor(first / BLOCK - 0.5)), Math.ceil((first + shown) / BLOCK + 0.5)];
  }

  #notePosition(): void {
    const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = this.#scroller ?? {};
    if (clientHeight === 0) return;
    this.#top = this.#options?.followsEnd && scrollTop + clientHeight >= scrollHeight - 8 ? Infinity : scrollTop;
  }

  #redrawIfShort(): void {
    const count = this.#options?.count ?? 0;
    const [from, to] = this.#wanted(count);
    const isStale = from < this.#blocks[0] || to > this.#blocks[1] || this.#skipped(count) !== this.#drawnSkip;
    if (isStale && !this.#print.isPrinting) this.#host.requestUpdate();
  }

  readonly #onScroll = (): void => {
    this.#notePosition();
    this.#redrawIfShort();
  };
}
