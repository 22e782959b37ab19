import { html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { ChevronDown, ChevronUp } from 'lucide';
import { describeAccount } from '../../src/analysis/account.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { excerpt } from '../../src/view/labels.ts';
import { plural } from '../../src/view/quantities.ts';
import { openingView } from '../../src/view/standing.ts';
import { AccountController } from '../internal/account-controller.ts';
import { CostController } from '../internal/cost-controller.ts';
import { cssVars } from '../internal/css-vars.ts';
import { embeddedStyles } from '../internal/embedded.styles.ts';
import { FindingsController } from '../internal/findings-controller.ts';
import { icon } from '../internal/icons.ts';
import { factLine } from '../internal/marks.ts';
import { SharedTab } from '../internal/shared-tab.ts';
import type { Stored } from '../internal/stored/index.ts';
import { UrlState } from '../internal/url-state.ts';
import { ViewElement } from '../internal/view-element.ts';
import { WidthController } from '../internal/width-controller.ts';
import type { RunInspector } from '../run-inspector/run-inspector.ts';
import { VIEWS } from '../run-inspector/views.ts';
import { acceptDrops } from './drops.ts';
import { renderExportMenu } from './export-menu.ts';
import { renderIdentity, renderRisk } from './header-parts.ts';
import { renderSplitter } from './splitter.ts';
import { viewerStyles } from './styles.ts';

/** In pixels. */
const SEARCH_IN_HEADER_FROM = 1180;
const THREE_PANES_FROM = 1000;
const TWO_PANES_FROM = 700;
const MIN_RUNS = 160;
const MIN_DETAIL = 260;
const MIN_INSPECTOR = 320;

/**
 * A whole viewer: the run's figures, a search bar, the list of runs, the views as tabs, the selected event and the
 * replay controls, in panes that can be resized. Below 700 pixels the detail is a drawer under the view. It opens on
 * the last error that nothing recovered from. The `/` key goes to the search bar.
 *
 * @tag trace-viewer
 * @slot runs - Takes the place of the `<run-list>`.
 * @slot inspector - Takes the place of the `<run-inspector>`.
 * @slot detail - Takes the place of the `<event-detail>`.
 * @csspart header - The bar with the run's name, figures and the export menu.
 * @csspart row - A row of the run list or of the view on show.
 */
export class TraceViewer extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, embeddedStyles, viewerStyles];

  /**
   * The tab on show: `sequence`, `transcript`, `waterfall`, `attempts`, `terminal`, `files`, `findings` or `compare`. By
   * default, the one that suits the run.
   */
  @property() view: string | undefined;

  /** Ignores files and folders that are dropped on it, which otherwise take the place of its trace. */
  @property({ type: Boolean, attribute: 'without-drop' }) withoutDrop = false;

  /** Leaves out the search bar. */
  @property({ type: Boolean, attribute: 'without-search' }) withoutSearch = false;

  /** Leaves out the minimap and the replay controls. */
  @property({ type: Boolean, attribute: 'without-player' }) withoutPlayer = false;

  /** Keeps the run, tab, selection and filter in the page's URL fragment, and opens where that says. */
  @property({ type: Boolean, attribute: 'with-url' }) withUrl = false;

  @state() private runsWidth = 256;
  @state() private detailWidth: number | undefined;
  /** Where there is no room for a pane of runs, they open above the other panes. */
  @state() private runsAreOpen = false;
  /** Where the detail lies under the view: the reader's choice, once there is one. */
  @state() private detailIsOpen: boolean | undefined;

  readonly #width = new WidthController(this);
  readonly #sharedTab = new SharedTab(this);
  readonly #account = new AccountController(this);
  readonly #findings = new FindingsController(this);
  readonly #cost = new CostController(this);
  /** The panes' height before a filter or a replay took rows away. */
  #heldHeight: number | undefined;
  #opened: Trace | undefined;

  constructor() {
    super();
    new UrlState(this, () => (this.withUrl ? this.controller.store : undefined));
    this.addEventListener('keydown', this.#onKeyDown);
    acceptDrops(
      this,
      () => !this.withoutDrop,
      (files) => this.controller.input.showInstead(files),
    );
  }

  protected override update(changed: PropertyValues): void {
    this.#openOnError();
    this.#holdHeight();
    if (changed.has('view') && this.hasUpdated) this.#sharedTab.share(this.controller.store);
    this.#sharedTab.follow(this.controller.store);
    super.update(changed);
  }

  /** The list of a store stays, whether or not a run has come. */
  protected override renderStored(stored: Stored, trace: Trace, run: Run | undefined): TemplateResult {
    stored.need(this, this.heldRun);
    return this.renderRun(run, trace);
  }

  protected override renderRun(run: Run | undefined, trace: Trace): TemplateResult {
    const width = this.#width.value;
    const pinned = this.heldRun;
    const hasSeveral = trace.runs.length > 1 || this.controller.store.stored !== undefined;
    const hasRuns = pinned === undefined && (hasSeveral || this.#isSlotted('runs'));
    const runsBeside = hasRuns && width >= THREE_PANES_FROM;
    const isStacked = width < TWO_PANES_FROM;
    const runsWidth = runsBeside ? Math.min(this.runsWidth, width - MIN_INSPECTOR - MIN_DETAIL) : 0;
    const maxDetail = width - runsWidth - MIN_INSPECTOR;
    const detailWidth = Math.min(maxDetail, this.detailWidth ?? Math.max(300, Math.round(width * 0.29)));
    const isCovered = !runsBeside && this.runsAreOpen;
    const maxRuns = width - detailWidth - MIN_INSPECTOR;
    const showsDetail = run !== undefined && (!isStacked || (this.detailIsOpen ?? this.#needsDetail()));
    const search =
      this.withoutSearch || !run ? nothing : html`<trace-search class="embedded bar" .run=${pinned}></trace-search>`;
    const [searchInHeader, searchBelow] = width >= SEARCH_IN_HEADER_FROM ? [search, nothing] : [nothing, search];

    return html`${this.#renderHeader(run, trace, hasRuns && !runsBeside && hasSeveral, searchInHeader)}${searchBelow}
      <div
        class="panes ${isStacked ? 'stacked' : ''}"
        ${cssVars({ runs: `${runsWidth}px`, detail: `${detailWidth}px`, held: this.#heldHeight ? `${this.#heldHeight}px` : 'auto' })}
      >
        <div
          class="pane runs ${runsBeside ? '' : 'above'}"
          ?hidden=${!runsBeside && !this.runsAreOpen}
          @click=${this.#onRunsUsed}
          @keyup=${this.#onRunsUsed}
        >
          ${this.#pane('runs', hasRuns && html`<run-list class="embedded" exportparts="row"></run-list>`)}
        </div>
        ${runsBeside ? renderSplitter({ label: 'Width of the runs', size: runsWidth, min: MIN_RUNS, max: maxRuns, direction: 1, onResize: (size) => (this.runsWidth = size) }) : nothing}
        <div class="pane inspector" ?inert=${isCovered} @view-change=${this.#onViewChange}>
          ${this.#pane('inspector', html`<run-inspector class="embedded" exportparts="row" .view=${this.view} .run=${pinned}></run-inspector>`)}
        </div>
        ${isStacked || !run ? nothing : renderSplitter({ label: 'Width of the detail', size: detailWidth, min: MIN_DETAIL, max: maxDetail, direction: -1, onResize: (size) => (this.detailWidth = size) })}
        ${isStacked && run ? this.#renderDrawerButton(showsDetail, isCovered) : nothing}
        <div class="pane detail" ?hidden=${!showsDetail} ?inert=${isCovered}>
          ${this.#pane('detail', run !== undefined && html`<event-detail class="embedded" .run=${pinned}></event-detail>`)}
        </div>
      </div>
      ${this.withoutPlayer || !run ? nothing : html`<trace-player class="embedded bar" .run=${pinned}></trace-player>`}`;
  }

  protected override renderFooter(_run: Run, trace: Trace): TemplateResult {
    const account = this.#account.of(trace);
    return html`<div part="footer" class="footer">
      ${factLine([{ text: account ? describeAccount(account) : 'Counting the records' }, { text: excerpt(trace.format) }])}
    </div>`;
  }

  #renderHeader(run: Run | undefined, trace: Trace, withRunsButton: boolean, search: unknown): TemplateResult {
    const toggleRuns = (): void => void (this.runsAreOpen = !this.runsAreOpen);
    const { store } = this.controller;
    const openFindings = (): void => store.update({ view: (this.view = 'findings') });
    const runs = store.stored ? 'Runs' : plural(trace.runs.length, 'run');
    return html`<div part="header" class="header" ?hidden=${!run && !withRunsButton}>
      ${run && renderIdentity(this.lensOn(run), store.loader, this.#cost.of(run))}${search}
      <div class="actions">
        ${run && renderRisk(this.lensOn(run), this.#findings.of(run), openFindings)}
        ${withRunsButton ? html`<button id="runs-button" class="outlined" aria-expanded=${this.runsAreOpen} @click=${toggleRuns} @keyup=${this.#onRunsUsed}>${runs}${icon(ChevronDown)}</button>` : nothing}
        ${run && renderExportMenu(run, trace, store)}
      </div>
    </div>`;
  }

  #needsDetail(): boolean {
    return this.selectedEvent !== undefined && !VIEWS.find(({ id }) => id === this.view)?.showsContent;
  }

  #renderDrawerButton(isOpen: boolean, isCovered: boolean): TemplateResult {
    const toggle = (): void => void (this.detailIsOpen = !isOpen);
    const label = this.selectedEvent ? 'Event details' : 'Run details';
    return html`<button class="drawer" aria-label=${label} aria-expanded=${isOpen} ?inert=${isCovered} @click=${toggle}>
      ${isOpen ? icon(ChevronDown) : [icon(ChevronUp), label]}
    </button>`;
  }

  /** The controls under the panes must not move from under the pointer. */
  #holdHeight(): void {
    const { filter, cursor } = this.controller.store.view;
    const isNarrowed = Boolean(filter) || cursor !== undefined;
    this.#heldHeight = isNarrowed
      ? (this.#heldHeight ?? this.renderRoot.querySelector('.panes')?.clientHeight ?? 0)
      : undefined;
  }

  #isSlotted(name: string): boolean {
    return this.querySelector(`:scope > [slot=${name}]`) !== null;
  }

  /** A slot's own fallback would be built and updated even while hidden. */
  #pane(name: string, fallback: TemplateResult | false): unknown {
    return this.#isSlotted(name) ? html`<slot name=${name}></slot>` : fallback || nothing;
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    const search = this.renderRoot.querySelector('trace-search');
    const isTyping = (event.composedPath()[0] as Element).matches('input, select, textarea, [contenteditable]');
    if (event.key !== '/' || event.ctrlKey || event.metaKey || isTyping || search === null) return;
    event.preventDefault();
    search.focus();
  };

  readonly #onViewChange = ({ target }: Event): void => {
    this.view = (target as RunInspector).view;
  };

  readonly #onRunsUsed = (event: Event): void => {
    const key = event instanceof KeyboardEvent ? event.key : 'Enter';
    const inList = event.composedPath().some((target) => target instanceof Element && target.role === 'listbox');
    if (!this.runsAreOpen || !(key === 'Escape' || (key === 'Enter' && inList))) return;
    this.runsAreOpen = false;
    this.renderRoot.querySelector<HTMLElement>('#runs-button')?.focus();
  };

  /** Once for each trace, and only if the reader has not chosen an event in the meantime. */
  #openOnError(): void {
    const { store } = this.controller;
    const { loaded, trace, activity } = store.loader;
    if (!loaded || trace === undefined || trace === this.#opened) return;
    this.#opened = trace;
    // A live run opens at its end.
    if (activity === 'live') return;
    const wanted = this.wantedRun === undefined ? undefined : this.selectedRun;
    const view = openingView(wanted === undefined ? trace.runs : [wanted]);
    if (
      store.view.event === undefined &&
      view.run !== undefined &&
      (wanted !== undefined || this.wantedRun === undefined)
    )
      store.select(view);
  }
}
