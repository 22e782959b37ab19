import {
  html,
  nothing,
  render,
  type ReactiveController,
  type ReactiveControllerHost,
  type RootPart,
  type TemplateResult,
} from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { ArrowDown } from 'lucide';
import { plural } from '../../../src/view/quantities.ts';
import { cssVars } from '../css-vars.ts';
import { icon } from '../icons.ts';
import { OnDemand } from '../on-demand.ts';
import { renderMissingPart } from '../states.ts';
import { Geometry, type ListElements } from './geometry.ts';
import { rowAfterKey, scrollsToRead } from './list-keys.ts';
import { PrintController } from './printing.ts';
import { RowHeights } from './row-heights.ts';
import type { RowLayoutConfig } from './row-layout.ts';
import { ScrollKeeper } from './scroll-keeper.ts';
import { TailKeeper, type Growth } from './tail-keeper.ts';
import type { ScaledWheel } from './wheel.ts';

export interface Row {
  content: unknown;
  classes?: string;
  vars?: Record<string, string | number | undefined>;
  /** In a tree, from 1. */
  level?: number;
  expanded?: boolean;
  checked?: boolean;
  /** The arrow keys pass over it, yet a click does something. */
  enabled?: boolean;
  /** It is part of a selection of several rows. */
  isInRange?: boolean;
}

const ROW_ROLES = { listbox: 'option', tree: 'treeitem', list: 'listitem' } as const;

export interface RowListOptions {
  /** What is listed. Another subject starts at the top. */
  subject: unknown;
  label: string;
  /** The rows of a plain `list` are as tall as their content, and may hold controls. The default is `listbox`. */
  role?: keyof typeof ROW_ROLES;
  count: number;
  /** -1 for none. */
  selected: number;
  row: (index: number) => Row | undefined;
  onSelect: (index: number, cause: MouseEvent | KeyboardEvent) => void;
  /** For a list that follows its end as it grows. */
  growth?: Growth;
  /** False for headings, which the arrow keys pass over. */
  isSelectable?: (index: number) => boolean;
  /** Keys that the element adds. Returns true if it used the key. */
  onKey?: (key: string) => boolean;
  /** Stays at the top while the rows scroll. */
  head?: unknown;
  classes?: string;
  vars?: Row['vars'];
}

/** A list this short is laid out in full, so that it prints and can be searched like the page around it. */
export const MAX_PLAIN_ROWS = 40;

export const longList = new OnDemand(() => import('./long-list.ts'));

/** Paper has no scrolling, so every row is drawn, up to what takes a few seconds and some two hundred pages. */
const MAX_PRINTED_ROWS = 5000;

/** A list this short is never scrolled to scale, and is spared a wheel listener, which scrolling has to wait for. */
const MAX_UNSCALED_ROWS = 50_000;

/** Rows are made from their index, so the virtualizer needs no items. */
const NO_ITEMS: unknown[] = [];

/** Shift with a click selects rows, and would otherwise select their text as well. */
function keepTextUnselected(event: MouseEvent): void {
  if (event.shiftKey) getSelection()?.removeAllRanges();
}

/** A list of any length, with selection by pointer and keys. The only user of the virtualizer. */
export class RowList implements ReactiveController {
  readonly #scroller = createRef<HTMLElement>();
  readonly #heights = new RowHeights();
  readonly #keeper = new ScrollKeeper(this.#heights);
  readonly #tail = new TailKeeper(this.#heights);
  readonly #host: ReactiveControllerHost;
  readonly #print: PrintController;
  #wheel: ScaledWheel | undefined;
  #virtual: RootPart | undefined;
  #options: RowListOptions | undefined;
  #subject: unknown;
  #lacksVirtualizer = false;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#print = new PrintController(host);
    host.addController(this);
  }

  hostUpdate(): void {
    this.#tail.beforeUpdate(this.#elements(), this.#options);
  }

  hostUpdated(): void {
    const elements = this.#elements();
    const scroller = elements?.scroller.isConnected ? elements.scroller : undefined;
    this.#keeper.watch(scroller, this.#options?.role === 'list', () => {
      this.#tail.onResize(scroller);
      if (this.#virtual === undefined) this.#revealSelection();
    });
    const isVirtual =
      elements !== undefined && elements.rows.isConnected && elements.rows.classList.contains('virtual');
    if (isVirtual) this.#keeper.resize(elements, this.#options?.count ?? 0);
    if (elements !== undefined && scroller !== undefined) this.#followGrowth(elements);
    if (this.#virtual?.parentNode !== elements?.rows || !isVirtual) this.#virtual?.setConnected(false);
    this.#virtual = isVirtual ? this.#virtualize(elements) : undefined;
    if (!isVirtual) this.#revealSelection();
  }

  hostDisconnected(): void {
    this.#tail.leave(this.#options);
    this.#keeper.watch(undefined, false, () => undefined);
    this.#virtual?.setConnected(false);
  }

  render(options: RowListOptions): TemplateResult {
    this.#options = options;
    const { label, role = 'listbox', count, selected, head, classes = '', vars } = options;
    const { isPrinting } = this.#print;
    const isLong = !isPrinting && count > MAX_PLAIN_ROWS;
    const isVirtual = isLong && this.#canVirtualize();
    const failure = isLong ? longList.failureFor(this.#host) : undefined;
    if (failure !== undefined) return renderMissingPart(failure);
    const drawn = isVirtual ? count : Math.min(count, isPrinting ? MAX_PRINTED_ROWS : MAX_PLAIN_ROWS);
    if (isVirtual && role === 'list') this.#keepPlainHeights();
    const plain = (): TemplateResult => html`<div class="rows">${Array.from({ length: drawn }, this.#renderRow)}</div>`;
    return html`<div
        ${ref(this.#scroller)}
        ${cssVars(vars ?? {})}
        class="list ${classes}"
        role=${role}
        tabindex="0"
        aria-label=${label}
        aria-activedescendant=${selected >= 0 && role !== 'list' ? `row-${selected}` : nothing}
        @keydown=${this.#onKeyDown}
        @click=${this.#onClick}
        @scroll=${this.#onScroll}
        @wheel=${count > MAX_UNSCALED_ROWS ? this.#onWheel : nothing}
        @mousedown=${keepTextUnselected}
      >
        ${head}${isVirtual ? html`<div class="rows virtual"></div>` : plain()}
      </div>
      ${options.growth?.isLive ? html`<button class="latest outlined" @click=${this.#toEnd}>${icon(ArrowDown)}Latest</button>` : nothing}
      ${isPrinting && count > drawn ? html`<p class="notice">${plural(count - drawn, 'more row')} not printed.</p>` : nothing}`;
  }

  /** Rows have come or gone above the selection, which is no reason to scroll to it. */
  holdScrollPosition(): void {
    this.#keeper.hold();
  }

  /** An element waits for the virtualizer when its run is long. This is for a list that is longer than that foretold. */
  #canVirtualize(): boolean {
    if (this.#lacksVirtualizer) this.#keeper.revealAgain();
    this.#lacksVirtualizer = longList.moduleFor(this.#host) === undefined;
    return !this.#lacksVirtualizer;
  }

  #followGrowth(elements: ListElements): void {
    const options = this.#options;
    if (options === undefined) return;
    const isNew = options.subject !== this.#subject;
    this.#subject = options.subject;
    // A new subject starts at the top, or at its selection, before a live one goes on to its end.
    if (isNew && (options.growth?.isLive || this.#tail.isFollowing)) this.#revealSelection();
    if (this.#tail.afterUpdate(elements, options, isNew)) this.#keeper.hold(elements.scroller.scrollTop);
  }

  readonly #onScroll = (event: Event): void => {
    this.#keeper.onScroll(event);
    this.#tail.onScroll(event);
  };

  readonly #onWheel = (event: WheelEvent): void => {
    const elements = this.#elements();
    if (elements !== undefined && longList.module !== undefined)
      (this.#wheel ??= new longList.module.ScaledWheel()).turn(
        event,
        elements.scroller,
        new Geometry(elements, this.#heights, this.#options?.count ?? 0),
      );
  };

  readonly #toEnd = (): void => {
    const scroller = this.#scroller.value;
    scroller?.focus({ preventScroll: true });
    scroller?.scrollTo({ top: scroller.scrollHeight });
  };

  /** A list that outgrows its plain layout starts with the heights that its rows had, so that nothing moves. */
  #keepPlainHeights(): void {
    const elements = this.#elements();
    if (elements === undefined || elements.rows.classList.contains('virtual')) return;
    this.#heights.takeUsualFrom(elements.rows);
    const found = [...elements.rows.children].map((row) => row.getBoundingClientRect().height);
    for (const [index, height] of found.entries()) if (height > 0) this.#heights.set(index, height);
    this.#keeper.restoreAfterUpdate();
  }

  /**
   * The virtualizer looks for its scroller once, when it starts. In the host's own template it would start before the
   * list is in the document, and would then watch and patch the window instead.
   */
  #virtualize(elements: ListElements): RootPart | undefined {
    if (longList.module === undefined) return undefined;
    const { RowLayout, virtualize } = longList.module;
    const config: RowLayoutConfig = {
      count: this.#options?.count ?? 0,
      elements,
      heights: this.#heights,
      measured: this.#options?.role === 'list',
      staysAtEnd: () => this.#tail.isFollowing,
      beforeLayout: () => this.#revealSelection(),
      afterReveal: () => this.#keeper.noteRevealed(elements.scroller),
    };
    const layout = { type: RowLayout, ...config };
    const rows = virtualize({ items: NO_ITEMS, keyFunction: (_, index) => index, renderItem: this.#renderRow, layout });
    const part = render(rows, elements.rows);
    part.setConnected(true);
    return part;
  }

  readonly #renderRow = (_: unknown, index: number): TemplateResult => {
    const { role = 'listbox', selected, count = 0, isSelectable } = this.#options ?? {};
    const row = index < count ? this.#options?.row(index) : undefined;
    const isSelected = index === selected;
    return html`<div
      part="row"
      role=${ROW_ROLES[role]}
      id="row-${index}"
      class="row ${row?.classes ?? ''} ${isSelected ? 'selected' : ''} ${row?.isInRange ? 'in-range' : ''}"
      aria-selected=${role === 'list' ? nothing : isSelected}
      aria-current=${role === 'list' && isSelected ? 'true' : nothing}
      aria-disabled=${isSelectable?.(index) === false && !row?.enabled ? 'true' : nothing}
      aria-level=${row?.level ?? nothing}
      aria-expanded=${row?.expanded ?? nothing}
      aria-checked=${row?.checked ?? nothing}
      aria-posinset=${index + 1}
      aria-setsize=${count}
      ${cssVars(row?.vars ?? {})}
    >
      ${row?.content}
    </div>`;
  };

  readonly #onClick = (event: MouseEvent): void => {
    const row = event.composedPath().find((target) => target instanceof Element && target.part.contains('row'));
    if (!(row instanceof Element) || event.defaultPrevented) return;
    const index = Number(row.ariaPosInSet) - 1;
    // A tall row that was clicked is in view, however little of it.
    if (this.#options?.role === 'list') this.#keeper.hold();
    this.#options?.onSelect(index, event);
  };

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    const elements = this.#elements();
    if (this.#options === undefined || elements === undefined || event.target !== elements.scroller) return;
    const { count, selected, onSelect, onKey, isSelectable = (): boolean => true } = this.#options;
    if (!event.altKey && !event.metaKey && !event.ctrlKey && onKey?.(event.key)) return event.preventDefault();
    const geometry = new Geometry(elements, this.#heights, count);
    if (this.#options.role === 'list' && scrollsToRead(event, elements, geometry)) return;
    const index = rowAfterKey(
      event,
      selected,
      count,
      Math.max(1, Math.floor(geometry.viewport / this.#heights.usual) - 1),
      isSelectable,
    );
    if (index === undefined) return;
    event.preventDefault();
    this.#keeper.revealAgain();
    onSelect(index, event);
  };

  #elements(): ListElements | undefined {
    const scroller = this.#scroller.value;
    const rows = scroller?.lastElementChild;
    return scroller && rows instanceof HTMLElement ? { scroller, rows } : undefined;
  }

  #revealSelection(): number | undefined {
    const elements = this.#elements();
    return elements && this.#options && this.#keeper.update(elements, this.#options);
  }
}
