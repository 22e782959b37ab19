import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { ChevronDown, ChevronUp } from 'lucide';
import type { EventKey, TraceEvent } from '../../src/model/events.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { excerpt, runTitle, titleOf } from '../../src/view/labels.ts';
import { formatClock, formatDuration, formatInteger } from '../../src/view/quantities.ts';
import { censusOf } from '../../src/view/run-census.ts';
import { StepOrder } from '../../src/view/step-order.ts';
import { payloads } from '../internal/content/payloads.ts';
import { contentStyles } from '../internal/content/styles.ts';
import { CostController } from '../internal/cost-controller.ts';
import { failureBadge } from '../internal/failure-badge.ts';
import { FindingsController } from '../internal/findings-controller.ts';
import { icon, iconButton } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import { badge, factLine, markOf } from '../internal/marks.ts';
import { statusBadge } from '../internal/status-marks.ts';
import { Memo } from '../internal/memo.ts';
import { renderTabs, tabStyles } from '../internal/tabs.ts';
import { ViewElement } from '../internal/view-element.ts';
import { findingNotes } from './finding-notes.ts';
import { exchangeOf, renderEventOverview } from './event-overview.ts';
import { renderRunOverview } from './run-overview.ts';
import { renderRaw } from './raw.ts';
import { detailStyles } from './styles.ts';

const TABS = [
  { id: 'overview', label: 'Overview' },
  { id: 'raw', label: 'Raw' },
];

function factsOf(lens: Lens, event: TraceEvent): string[] {
  const { run } = lens;
  const { call, result } = exchangeOf(lens, event) ?? {};
  const times = (call ? [call.time, result?.time] : [event.time]).filter((time) => time !== undefined);
  const duration = (call ?? event).duration;
  const agent = event.actor === undefined ? undefined : run.agents.find(({ id }) => id === event.actor);
  const { duration: length } = run;
  const [start, end = start] = length === undefined ? [] : times.map((time) => formatClock(time, length));
  return [
    event.kind === 'step' && event.isError && excerpt(event.category ?? ''),
    // In a short run, a time looks like a duration.
    start && (start === end ? `at ${start}` : `${start} → ${end}`),
    Boolean(duration) && `took ${formatDuration(duration ?? 0)}`,
    event.attempt !== undefined && `attempt ${event.attempt}`,
    agent !== undefined && excerpt(agent.name),
    event.note ?? result?.note,
    event.key >= 0 && `event ${formatInteger(event.key + 1)} of ${formatInteger(run.events.length)}`,
  ].filter((fact): fact is string => Boolean(fact));
}

/**
 * The selected event, in a form that suits its kind and as its raw record. A call is shown with its result, and a
 * failure with what came of it. With no selection it describes the run. Whatever it copies is redacted.
 *
 * @tag event-detail
 * @csspart head - The title and figures.
 * @csspart tabs - The switch between the overview and the raw record.
 * @csspart section - One titled block.
 */
export class EventDetail extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, tabStyles, contentStyles, detailStyles];

  @state() private tab = 'overview';

  readonly #order = new Memo<StepOrder>();
  readonly #findings = new FindingsController(this);
  readonly #cost = new CostController(this);

  /** It is fetched while the run is described, and waited for only once an event is selected. */
  protected override prepare(): Promise<void> | undefined {
    if (this.trace) void payloads.load();
    return super.prepare() ?? (this.selectedEvent && payloads.load(this));
  }

  protected override renderRun(run: Run, { format, revision }: Trace): TemplateResult {
    const lens = this.lensOn(run);
    const event = lens.at(this.selectedEvent?.key);
    const overview = (): unknown => {
      if (event === undefined)
        return renderRunOverview(lens, format, lens.isReplaying ? undefined : this.#cost.of(run));
      const { call, result } = exchangeOf(lens, event) ?? { call: event };
      const found = [call, result].flatMap((each) => (each && lens.soFar(this.#findings.of(run))?.at(each.key)) ?? []);
      return [findingNotes(found, lens), renderEventOverview(lens, event, (key) => void this.#follow(run, key))];
    };
    // A fresh panel for each event starts at the top, with its trees and texts folded as new.
    const panel = html`<div id="panel" role="tabpanel" tabindex="0" aria-labelledby="tab-${this.tab}">
      ${this.tab === 'raw' ? renderRaw(lens, event, this.controller.store.isIncomplete) : overview()}
    </div>`;
    return html`<div part="head" class="head">
        <div class="heading">
          ${event ? this.#renderEventTitle(lens, event) : this.#renderRunTitle(lens.run)}<span class="grow"></span
          >${this.#renderStepper(run, lens, event, revision)}
        </div>
        ${factLine((event ? factsOf(lens, event) : ['Select an event to see it here']).map((text) => ({ text })))}
        ${renderTabs('Form', TABS, this.tab, (id) => (this.tab = id))}
      </div>
      ${keyed(`${run.id} ${event?.key} ${this.tab} ${this.controller.reveals}`, panel)}`;
  }

  #renderRunTitle(run: Run): TemplateResult {
    return html`<strong class="clip">${runTitle(run)}</strong>${statusBadge(run)}`;
  }

  #renderEventTitle(lens: Lens, event: TraceEvent): TemplateResult {
    const { call, result } = exchangeOf(lens, event) ?? {};
    const outcome = result ?? event;
    const { shapes, tone } = markOf(outcome.isError ? outcome : (call ?? event));
    return html`<span class="mark toned ${tone}">${icon(shapes)}</span
      ><strong class="clip">${titleOf(event)}</strong> ${failureBadge(outcome)}
      ${call && !result && lens.run.status !== 'running' ? badge('warning', 'no result') : nothing}`;
  }

  /** The link that was followed goes with the old panel, and would take the focus with it. */
  async #follow(run: Run, key: EventKey): Promise<void> {
    this.choose(run, key);
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>('#panel')?.focus({ preventScroll: true });
  }

  /** The order is worked out at the first step, and not for each event that a live run gains. */
  #renderStepper(run: Run, lens: Lens, event: TraceEvent | undefined, revision: number): TemplateResult {
    const step = (direction: 1 | -1) => (): void => {
      const order = this.#order.get([run, revision], () => new StepOrder(run));
      const key = order.beside(event?.key, direction, (each) => lens.shows(each));
      if (key !== undefined || direction < 0) this.choose(run, key);
    };
    const isInLogOrder = event?.kind !== 'span' && censusOf(run).lastOutOfTurn === undefined;
    const isLast = isInLogOrder && (event?.key ?? -1) === run.events.length - 1;
    return html`${iconButton('Previous event', ChevronUp, step(-1), event === undefined)}
    ${iconButton('Next event', ChevronDown, step(1), isLast)}`;
  }
}
