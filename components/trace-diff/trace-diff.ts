import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ArrowLeftRight, CircleAlert, GitCompareArrows, X } from 'lucide';
import type { Comparison } from '../../src/analysis/diff/comparison.ts';
import type { FigureRow } from '../../src/analysis/diff/figures.ts';
import type { NamedRuns } from '../../src/analysis/diff/menus.ts';
import type { Sides } from '../../src/analysis/diff/sides.ts';
import { messageOf } from '../../src/model/error.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { standingLabel } from '../../src/view/standing.ts';
import { changeStyles } from '../internal/changes.styles.ts';
import { diffEngine, FiguresController, type DiffEngine } from '../internal/diff-engine.ts';
import { Growing } from '../internal/growing.ts';
import { iconButton } from '../internal/icons.ts';
import { rowListStyles } from '../internal/list/row-list.styles.ts';
import type { TraceLoader } from '../internal/loader.ts';
import { differ } from '../internal/memo.ts';
import { renderAbsence, renderNotices, stateMessage } from '../internal/states.ts';
import { ViewElement } from '../internal/view-element.ts';
import { renderFileButton } from './file-button.ts';
import { PairList } from './pair-list.ts';
import { SecondLog } from './second-log.ts';
import { diffStyles } from './styles.ts';

function renderFigure({ label, cells: [before, after] }: FigureRow): TemplateResult {
  const values =
    before?.text === after?.text ? after?.text : `${before?.text} → ${after?.text}`.replace(/^–|–$/, 'unknown');
  return html`<span
    ><span class="muted">${label}</span> ${values} <b>${after?.change && `(${after.change})`}</b></span
  >`;
}

/**
 * Two runs or two attempts, aligned, with what changed by word and by JSON path, and the change in time, tokens, cost
 * and errors. Ids and times are ignored, and the logs may be in different formats. It opens on the first difference;
 * N and P go to the next and the previous, left and right choose a side, and Enter opens a fold.
 *
 * Its own run is A. B is in the second log if there is one, and else another run of the same trace, or the next attempt.
 *
 * @tag trace-diff
 * @csspart head - The menus of the two sides, the figures and the buttons.
 * @csspart row - A pair of steps, or a fold.
 */
export class TraceDiff extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, rowListStyles, changeStyles, diffStyles];

  /** The URL of a second log. */
  @property() against: string | undefined;

  /** A second log, in any form that `data` takes. It wins over `against`. */
  @property({ attribute: false }) againstData: unknown;

  /** The id or name of run B: in the second log or, without one, in the element's own trace. */
  @property({ attribute: 'against-run' }) againstRun: string | undefined;

  /** The number of an attempt to compare in place of run A. Alone, it is compared with the next. */
  @property({ type: Number }) attempt: number | undefined;

  /** The number of an attempt to compare in place of run B. */
  @property({ type: Number, attribute: 'against-attempt' }) againstAttempt: number | undefined;

  /** Also compares the ids, times and durations inside payloads. */
  @property({ type: Boolean }) exact = false;

  readonly #second = new SecondLog(this);
  readonly #pairs = new PairList(this);
  readonly #figures = new FiguresController(this);
  readonly #comparison = new Growing<Comparison>(this);
  #sides: Sides | string = '';
  /** What the sides were chosen from. */
  #wish: unknown[] = [];
  #current: Run | undefined;
  #compared: unknown;

  protected override prepare(): Promise<void> | undefined {
    return super.prepare() ?? (this.trace && diffEngine.load(this));
  }

  protected override get unfinished(): Promise<void> | undefined {
    return super.unfinished ?? this.#second.reading;
  }

  protected override renderRun(run: Run, trace: Trace): unknown {
    const engine = diffEngine.module;
    if (engine === undefined)
      return stateMessage(CircleAlert, 'Could not load the comparison', messageOf(diffEngine.failureFor(this)), true);
    const options = { formats: this.formats?.length ? this.formats : undefined };
    const second = this.isConnected
      ? this.#second.loaderOf(this.againstData ?? undefined, this.against || undefined, options)
      : undefined;
    const { store } = this.controller;
    // Half a file would differ from the whole.
    if (store.isIncomplete) return renderAbsence(store.loader, this.mask);
    if (second !== undefined && (second.trace === undefined || second.activity === 'loading'))
      return [renderAbsence(second, this.mask), this.#renderFileButtons(true)];
    const sides = this.#chooseSides(engine, run, trace, second?.trace);
    if (typeof sides !== 'string') return this.#renderComparison(engine, sides, run, trace, second);
    const reason = this.mask(sides) || 'This log has one run, and nothing in it was tried again.';
    return [stateMessage(GitCompareArrows, 'Nothing to compare', reason, sides !== ''), this.#renderFileButtons(true)];
  }

  protected override renderFooter(): typeof nothing {
    return nothing;
  }

  /** Selecting a step of B makes that the current run, which is no reason to change sides. */
  #chooseSides(engine: DiffEngine, current: Run, { runs }: Trace, other: Trace | undefined): Sides | string {
    const { compared } = this.controller.store.view;
    // An attribute that was removed leaves null.
    const asked = {
      againstRun: this.#second.isPicked ? undefined : this.againstRun || undefined,
      attempt: this.attempt || undefined,
      againstAttempt: this.againstAttempt || undefined,
    };
    const wish = [this.trace, other, runs.length > 1, this.run, ...Object.values(asked)];
    const sides = this.#sides;
    const isStale =
      typeof sides === 'string' ||
      differ(wish, this.#wish) ||
      compared !== this.#compared ||
      (current !== this.#current && sides.every(({ run }) => run !== current));
    [this.#wish, this.#current, this.#compared] = [wish, current, compared];
    return isStale
      ? (this.#sides = engine.openingSides({ current, runs, others: other?.runs, compared, ...asked }))
      : sides;
  }

  #show(sides: Sides, { runs }: Trace): void {
    this.#sides = sides;
    this.requestUpdate();
    if (sides[0].run === sides[1].run || !sides.every(({ run }) => runs.includes(run))) return;
    const compared = sides.map(({ run }) => run.id);
    this.#compared = compared;
    this.controller.store.update({ compared });
  }

  #renderComparison(
    engine: DiffEngine,
    sides: Sides,
    current: Run,
    trace: Trace,
    second: TraceLoader | undefined,
  ): TemplateResult {
    const revision = trace.revision + (second?.trace?.revision ?? 0);
    const inputs = [sides, this.exact, this.controller.reveals];
    const comparison = this.#comparison.get(inputs, revision, () => new engine.Comparison(sides, this.exact));
    const lenses = [this.lensOn(sides[0].run), this.lensOn(sides[1].run)] as const;
    const [buttons, list] = this.#pairs.render({
      engine,
      sides,
      comparison,
      lenses,
      runs: trace.runs,
      selection: { run: current, key: this.selectedEvent?.key },
      choose: ({ run, key }) => this.choose(run, key),
    });
    const logs: NamedRuns[] = [[trace.runs]];
    if (second?.trace && second.trace !== trace) logs.push([second.trace.runs, this.mask(second.label)]);
    const pickers = sides.map((side, index) =>
      engine.renderPicker(
        engine,
        index ? 'B' : 'A',
        engine.runMenu(side, logs, (run) => this.lensOn(run).run.name),
        engine.attemptMenu(side, this.mask),
        (picked) => this.#show(engine.withSide(sides, index, picked, trace.runs), trace),
      ),
    );
    const headings = sides[0].attempt
      ? []
      : engine.headingRows(
          lenses.map(({ run }) => run),
          standingLabel,
        );
    const figures = [
      ...headings.filter(({ cells }) => cells[0]?.text !== cells[1]?.text),
      ...this.#figures.of(engine, sides, revision),
    ].map(renderFigure);
    return html`<div part="head" class="head">
        <div class="pickers">${pickers}</div>
        <p class="figures">${figures}</p>
        <div class="toolbar">
          <span class="grow" role="status">${comparison.verdict}</span>${buttons}
          ${iconButton('Swap the sides', ArrowLeftRight, () => this.#show([sides[1], sides[0]], trace))}${this.#renderFileButtons(false)}
        </div>
      </div>
      ${list}${comparison.note && html`<p part="notice" class="notice neutral">${comparison.note}</p>`}
      ${second && renderNotices(second, this.mask)}`;
  }

  #renderFileButtons(isOffer: boolean): TemplateResult {
    return html`<span class="files ${isOffer ? 'offer' : ''}">
      ${renderFileButton(isOffer, (files) => this.#second.pick(files))}
      ${this.#second.isPicked ? iconButton('Close the file', X, () => this.#second.pick(undefined)) : nothing}
    </span>`;
  }
}
