import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ChevronsDownUp, ChevronsUpDown, Maximize2, Route, ZoomIn, ZoomOut } from 'lucide';
import type { TraceEvent } from '../../src/model/events.ts';
import type { Steps } from '../../src/model/steps.ts';
import type { Run } from '../../src/model/trace.ts';
import { ticksOf } from '../../src/view/axis.ts';
import { plural } from '../../src/view/quantities.ts';
import { Waterfall } from '../../src/view/waterfall.ts';
import { cssVars } from '../internal/css-vars.ts';
import { EventListElement } from '../internal/event-list-element.ts';
import { icon, iconButton } from '../internal/icons.ts';
import { WidthController } from '../internal/width-controller.ts';
import { AxisController } from './axis-controller.ts';
import { columnsFor, type Columns } from './columns.ts';
import { waterfallRow, type RowContext } from './row.ts';
import { waterfallStyles } from './styles.ts';

const ZOOM_STEP = 2;
const PAN_STEP = 0.2;
/** In pixels. */
const TICK_SPACING = 64;

/**
 * A run as a tree against time: its spans or, for a conversation, its turns, calls and sub-agents. Without times the
 * axis is the order of events. Left and right fold; `+`, `-` and `0` zoom, as do Ctrl with the wheel, a drag along the
 * ruler and a double click on a row; `[` and `]` pan, as does a drag on the bars.
 *
 * @tag trace-waterfall
 * @csspart toolbar - The bar with the folding and zoom buttons.
 * @csspart head - The ruler and column titles, which stay in view.
 * @csspart row - One span or event.
 */
export class TraceWaterfall extends EventListElement<Waterfall> {
  static override styles: CSSResultGroup = [EventListElement.styles, waterfallStyles];

  /** Brings out the chain of work that decided how long the run took. */
  @property({ type: Boolean, attribute: 'critical-path' }) criticalPath = false;

  readonly #width = new WidthController(this);
  readonly #axis = new AxisController(this, () => this.renderRoot.querySelector('.ruler')?.getBoundingClientRect());

  protected override renderRun(run: Run): TemplateResult {
    const waterfall = this.layOut(run, { steps: (some) => this.#build(run, some), ofSpans: true });
    const lens = this.lensOn(run);
    const axis = this.#axis;
    const place = waterfall.placeOf(this.selectedEvent?.key);
    axis.update(run, waterfall.extent);

    const columns = columnsFor(this.#width.value, waterfall);
    const showsCritical = this.criticalPath && waterfall.isTimed;
    const context: RowContext = {
      waterfall,
      timing: waterfall.timing,
      lens,
      findings: lens.soFar(this.findings.of(run)),
      range: axis.range,
      maxIndent: columns.maxIndent,
      showsCritical,
      isOpen: (each) => this.rows.isOpen(each),
      toggle: (each) => this.toggleFold(each),
    };
    const { head, grid } = this.#renderHead(waterfall, columns);
    const list = this.renderRows(run, lens, {
      title: 'Waterfall',
      role: 'tree',
      listing: waterfall,
      selected: place,
      classes: `${columns.shown.map((name) => `with-${name}`).join(' ')} ${showsCritical ? 'shows-critical' : ''} ${axis.isZoomed ? 'zoomed' : ''}`,
      vars: { name: `${columns.name}px`, track: `${columns.track}px`, ...grid },
      head,
      row: (each) => waterfallRow(context, each),
      onKey: (key, each) => this.#onKey(key, run, waterfall, each),
    });
    if (waterfall.length === 0) return list;
    return html`${this.#renderToolbar(waterfall, place)}
      <div
        class="chart"
        @wheel=${axis.onWheel}
        @pointerdown=${axis.onPointerDown}
        @pointermove=${axis.onPointerMove}
        @pointerup=${axis.onPointerUp}
        @pointercancel=${axis.onPointerUp}
        @dblclick=${({ target }: Event): void => this.#zoomToRow(target as Element, waterfall.node(place))}
      >
        ${list}
      </div>`;
  }

  *#build(run: Run, some: readonly TraceEvent[] | undefined): Steps<Waterfall> {
    const waterfall = yield* Waterfall.of(run, some);
    if (this.criticalPath) yield* waterfall.timing.findCriticalPath();
    return waterfall;
  }

  #renderHead(waterfall: Waterfall, { track }: Columns): { head: TemplateResult; grid: Record<string, string> } {
    const { range, brush } = this.#axis;
    const pixels = (value: number): number => (track * (value - range.from)) / (range.to - range.from);
    const ticks = ticksOf(range, Math.max(2, track / TICK_SPACING), waterfall.isTimed);
    const [first = 0, second = first + 2 * track] = ticks.map(({ value }) => pixels(value));
    const labelled = ticks.filter(({ value, label }) => pixels(value) + 7 * label.length < track + 8);
    const head = html`<div part="head" class="head" aria-hidden="true">
      <span class="name">Name</span>
      <span class="ruler" title="Drag to zoom">
        ${labelled.map(({ value, label }) => html`<span class="tick" ${cssVars({ at: `${pixels(value)}px` })}>${label}</span>`)}
        ${brush && html`<i class="brush" ${cssVars({ start: `${100 * brush.from}%`, length: `${100 * (brush.to - brush.from)}%` })}></i>`}
      </span>
      <span class="figure duration">Duration</span><span class="figure self">Self</span
      ><span class="figure tokens">Tokens</span>
    </div>`;
    return { head, grid: { tick: `${first}px`, step: `${second - first}px` } };
  }

  #renderToolbar(waterfall: Waterfall, place: number): TemplateResult {
    const [axis, rows] = [this.#axis, this.rows];
    const count = waterfall.isSketch
      ? ''
      : plural(waterfall.length, waterfall.eventAt(0)?.kind === 'span' ? 'span' : 'step');
    const toggleCritical = (): void => void (this.criticalPath = !this.criticalPath);
    return html`<div part="toolbar" class="toolbar">
      ${rows.anyFolded ? iconButton('Unfold all', ChevronsUpDown, () => rows.fold([])) : iconButton('Fold all', ChevronsDownUp, () => this.#foldAll(waterfall), waterfall.isSketch)}
      <span class="clip grow muted">${waterfall.isTimed ? count : 'In order: the log has no times'}</span>
      ${waterfall.isTimed ? html`<button aria-label="Critical path" aria-pressed=${this.criticalPath} @click=${toggleCritical}>${icon(Route)}<span class="wordy">Critical path</span></button>` : nothing}
      ${iconButton('Zoom out', ZoomOut, () => axis.zoom(1 / ZOOM_STEP), !axis.isZoomed)}
      ${iconButton('Zoom in', ZoomIn, () => axis.zoom(ZOOM_STEP, waterfall.node(place)?.start))}
      ${iconButton('Show everything', Maximize2, () => axis.show(undefined), !axis.isZoomed)}
    </div>`;
  }

  /** A single root stays open, since folded it would say nothing. */
  #foldAll(waterfall: Waterfall): void {
    const { length, order } = waterfall;
    const parents = order.keys.subarray(0, length).filter((_, place) => waterfall.sizeAt(place) > 1);
    this.rows.fold([...parents.subarray(waterfall.sizeAt(0) === length && parents.length > 1 ? 1 : 0)]);
  }

  #zoomToRow(target: Element, node: { start: number; end: number } | undefined): void {
    if (
      node === undefined ||
      !(node.end > node.start) ||
      target.closest('.row') === null ||
      target.closest('.twist') !== null
    )
      return;
    const margin = (node.end - node.start) / 20;
    this.#axis.show({ from: node.start - margin, to: node.end + margin });
  }

  #onKey(key: string, run: Run, waterfall: Waterfall, place: number): boolean {
    const axis = this.#axis;
    const open = this.rows.isOpen(place);
    const goTo = (target = -1): void => void (target >= 0 && this.choose(run, waterfall.eventAt(target)?.key));
    const zoomIn = (): void => axis.zoom(ZOOM_STEP, waterfall.node(place)?.start);
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => (open === true ? this.toggleFold(place) : goTo(waterfall.order.parents[place])),
      ArrowRight: () =>
        open === false ? this.toggleFold(place) : goTo(open ? this.rows.placeAt(this.rows.rowOf(place) + 1) : -1),
      '+': zoomIn,
      '=': zoomIn,
      '-': () => axis.zoom(1 / ZOOM_STEP),
      '0': () => axis.show(undefined),
      '[': () => axis.pan(-PAN_STEP),
      ']': () => axis.pan(PAN_STEP),
    };
    actions[key]?.();
    return key in actions;
  }
}
