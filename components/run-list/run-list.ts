import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { ArrowDown, ArrowUp, Search, SearchX } from 'lucide';
import type { Run, Trace } from '../../src/model/trace.ts';
import { formatCount, formatInteger } from '../../src/view/quantities.ts';
import { isRunSortKey, type RunSortKey } from '../../src/view/run-order.ts';
import { openingView } from '../../src/view/standing.ts';
import { cssVars } from '../internal/css-vars.ts';
import { findingBadge } from '../internal/finding-marks.ts';
import { FindingsController } from '../internal/findings-controller.ts';
import { icon } from '../internal/icons.ts';
import { rowListStyles } from '../internal/list/row-list.styles.ts';
import { RowList, type Row } from '../internal/list/row-list.ts';
import { Memo } from '../internal/memo.ts';
import { stateMessage } from '../internal/states.ts';
import type { Stored } from '../internal/stored/index.ts';
import { ViewElement } from '../internal/view-element.ts';
import { WidthController } from '../internal/width-controller.ts';
import { ChosenRuns } from './chosen-runs.ts';
import { ListedRuns } from './listed-runs.ts';
import { COLUMNS, columnsFor, compactRow, tableRow, type Column } from './rows.ts';
import { runListStyles } from './styles.ts';

const TABLE_WIDTH = 660;
/** At most. */
const ROWS_ON_SCREEN = 100;

const SORT_CHOICES = [
  { key: '', title: 'Log order' },
  { key: 'started', title: 'Start time' },
  ...COLUMNS.map(({ key, title }) => ({ key, title: key === 'name' ? 'Name' : title })),
];

/**
 * The runs of a trace with their status, attempts, duration, model and tokens: a table where there is room, and a
 * compact list where there is not. Choosing a run shows it in every element that shares the trace. Under a filter it
 * lists the runs that have matches. Ticking several runs, or choosing them with Space, Shift, Control or Command, sets
 * their figures side by side. Given a `store`, it lists that a page at a time, the newest first, unsorted and unfiltered.
 *
 * @tag run-list
 * @csspart head - The bar with the sorting controls.
 * @csspart row - One run.
 * @csspart comparison - The table of the runs that are ticked.
 */
export class RunList extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, rowListStyles, runListStyles];

  /** What to sort by: `started`, `name`, `status`, `attempts`, `duration`, `model` or `tokens`. Without it, the log's order. */
  @property() sort: RunSortKey | undefined;

  /** Reverses the order. */
  @property({ type: Boolean }) descending = false;

  readonly #list = new RowList(this);
  readonly #width = new WidthController(this);
  /** A controller waits for one run, so each row on screen needs its own. */
  readonly #findings: FindingsController[] = [];
  readonly #listed = new ListedRuns(this, (run) => this.lensOn(run));
  readonly #columns = new Memo<Column[]>();
  readonly #chosen = new ChosenRuns(this, this.controller);

  protected override renderRun(selected: Run, trace: Trace): TemplateResult {
    const { sort, descending } = this;
    const { view } = this.controller.store;
    const listed = this.#listed;
    listed.update(trace, view, sort, descending);
    const { runs, revision } = trace;
    const columns =
      this.#width.value >= TABLE_WIDTH
        ? this.#columns.get([runs, runs.length, revision], () => columnsFor(runs))
        : undefined;
    const vars = { columns: columns?.map(({ width }) => width).join(' ') };
    const canCompare = trace.runs.length > 1;
    const list =
      listed.count === 0
        ? stateMessage(SearchX, listed.isSearching ? 'Searching' : 'No matches', 'No run matches the filter.')
        : this.#list.render({
            subject: `${sort} ${descending} ${view.filter}`,
            label: 'Runs',
            count: listed.count,
            selected: listed.indexOf(selected),
            classes: columns ? 'table' : 'compact',
            vars,
            row: (index) => this.#row(index, columns, canCompare),
            onSelect: (index, cause) => this.#onSelect(index, cause, selected),
            onKey: (key) => canCompare && this.#chosen.onKey(key, selected),
          });
    const total = formatInteger(trace.runs.length);
    const count = listed.count < trace.runs.length ? `${formatInteger(listed.count)} of ${total}` : total;
    return html`${columns ? this.#renderColumnHeads(columns, vars) : this.#renderSortMenu(count)}${list}
    ${this.#chosen.render(trace, (run) => this.lensOn(run).run)}`;
  }

  protected override renderStored(stored: Stored, trace: Trace): unknown {
    const list = stored.renderList({
      list: this.#list,
      chosen: this.#chosen,
      isTable: this.#width.value >= TABLE_WIDTH,
      isEmbedded: this.classList.contains('embedded'),
      mask: this.mask,
      show: (run) => this.#show(run),
    });
    return [list, this.#chosen.render(trace, (run) => this.lensOn(run).run)];
  }

  #row(index: number, columns: Column[] | undefined, canCompare: boolean): Row | undefined {
    const run = this.#listed.at(index);
    if (run === undefined) return undefined;
    const lens = this.lensOn(run);
    const matches = lens.found?.length;
    const findings = (this.#findings[index % ROWS_ON_SCREEN] ??= new FindingsController(this)).of(run)?.list ?? [];
    const badges = [
      findingBadge(
        lens.isReplaying ? findings.filter(({ events }) => events.every((key) => lens.happened(key))) : findings,
      ),
      matches
        ? html`<span class="badge running matches"
            >${icon(Search)}<span class="spoken">Matches: </span>${formatCount(matches)}</span
          >`
        : nothing,
    ];
    const checkbox = canCompare ? this.#chosen.renderCheckbox(run) : nothing;
    const extras = { checkbox, badges };
    const content = columns ? tableRow(lens.run, extras, columns) : compactRow(lens.run, extras);
    return { content, checked: canCompare ? this.#chosen.has(run) : undefined };
  }

  #onSelect(index: number, { shiftKey, ctrlKey, metaKey, type }: MouseEvent | KeyboardEvent, selected: Run): void {
    const listed = this.#listed;
    const run = listed.at(index) ?? selected;
    if (shiftKey) this.#chosen.add(listed.between(selected, index));
    else if (type === 'click' && (ctrlKey || metaKey)) return this.#chosen.toggle(run, selected);
    this.#show(run);
  }

  #show(run: Run): void {
    this.choose(run, run === this.selectedRun ? this.selectedEvent?.key : openingView([run]).event);
  }

  protected override get unfinished(): Promise<void> | undefined {
    return super.unfinished ?? this.#listed.sorting;
  }

  protected override renderFooter(): typeof nothing {
    return nothing;
  }

  #renderColumnHeads(columns: Column[], vars: { columns?: string }): TemplateResult {
    const heads = columns.map(({ key, title, isNumber = false }) => {
      const isCurrent = key === this.sort;
      const sortBy = (): void => {
        this.descending = isCurrent ? !this.descending : isNumber;
        this.sort = key;
      };
      const state = isCurrent ? `, sorted ${this.descending ? 'descending' : 'ascending'}` : '';
      return html`<button class=${isNumber ? 'number' : ''} aria-label="${title}${state}" @click=${sortBy}>
        ${title}${isCurrent ? icon(this.descending ? ArrowDown : ArrowUp) : nothing}
      </button>`;
    });
    return html`<div part="head" class="head columns" role="group" aria-label="Sort by" ${cssVars(vars)}>
      <span></span>${heads}
    </div>`;
  }

  #renderSortMenu(count: string): TemplateResult {
    const onChange = ({ target }: Event): void => {
      const { value } = target as HTMLSelectElement;
      this.sort = isRunSortKey(value) ? value : undefined;
      this.descending = COLUMNS.some(({ key, isNumber }) => key === value && isNumber);
    };
    const reverse = (): void => void (this.descending = !this.descending);
    return html`<div part="head" class="head">
      <b>Runs</b><span class="badge neutral">${count}</span><span class="grow"></span>
      <select aria-label="Sort by" @change=${onChange}>
        ${SORT_CHOICES.map(({ key, title }) => html`<option value=${key} .selected=${key === (this.sort ?? '')}>${title}</option>`)}
      </select>
      <button aria-label="Descending" aria-pressed=${this.descending} @click=${reverse}>
        ${icon(this.descending ? ArrowDown : ArrowUp)}
      </button>
    </div>`;
  }
}
