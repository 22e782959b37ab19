import { html, nothing, type ReactiveElement, type TemplateResult } from 'lit';
import { Check, GitCompareArrows, X } from 'lucide';
import type { Side } from '../../src/analysis/diff/steps.ts';
import type { Run, Trace } from '../../src/model/trace.ts';
import { excerpt } from '../../src/view/labels.ts';
import { plural } from '../../src/view/quantities.ts';
import { standingLabel } from '../../src/view/standing.ts';
import { diffEngine, FiguresController } from '../internal/diff-engine.ts';
import { icon, iconButton } from '../internal/icons.ts';
import { Memo } from '../internal/memo.ts';
import type { TraceController } from '../internal/trace-controller.ts';

const MAX_COLUMNS = 20;

/** A run of a store can be ticked before it has been loaded. */
type Listed = Pick<Run, 'id'>;

/** The runs that are ticked for comparison, which are part of the view state, and their table. */
export class ChosenRuns {
  readonly #host: ReactiveElement;
  readonly #trace: TraceController;
  readonly #figures: FiguresController;
  readonly #sides = new Memo<Side[]>();

  constructor(host: ReactiveElement, trace: TraceController) {
    this.#host = host;
    this.#trace = trace;
    this.#figures = new FiguresController(host);
  }

  has({ id }: Listed): boolean {
    return this.#ids.includes(id);
  }

  add(runs: readonly Listed[]): void {
    this.#set([...this.#ids, ...runs.map(({ id }) => id)]);
  }

  /** The first run to be chosen is chosen `besides` another. */
  toggle(run: Listed, besides = run): void {
    if (this.has(run)) this.#set(this.#ids.filter((id) => id !== run.id));
    else this.add(this.#ids.length > 0 ? [run] : [besides, run]);
  }

  onKey(key: string, selected: Listed): boolean {
    const clears = key === 'Escape' && this.#ids.length > 0;
    if (clears) this.#set([]);
    else if (key === ' ') this.toggle(selected);
    return clears || key === ' ';
  }

  /** The row says whether it is checked, so this is only for a pointer. */
  renderCheckbox(run: Listed): TemplateResult {
    const onClick = (event: Event): void => {
      event.stopPropagation();
      this.toggle(run);
    };
    return html`<span class="tick" title="Compare" @click=${onClick}>${icon(Check)}</span>`;
  }

  render(trace: Trace, seen: (run: Run) => Run): unknown {
    const { store } = this.#trace;
    const { compared = [] } = store.view;
    const engine = compared.length > 1 ? diffEngine.moduleFor(this.#host) : undefined;
    if (engine === undefined) return nothing;
    const sides = this.#sides.get([compared, trace, trace.runs.length], () =>
      compared.slice(0, MAX_COLUMNS).flatMap((id) => trace.runs.filter((run) => run.id === id).map((run) => ({ run }))),
    );
    if (sides.length < 2) return nothing;
    const runs = sides.map(({ run }) => seen(run));
    const rows = [...engine.headingRows(runs, standingLabel), ...this.#figures.of(engine, sides, trace.revision)];
    // Only a viewer has a tab to open.
    const opens = this.#host.classList.contains('embedded');
    return html`<div part="comparison" class="comparison">
      <div class="toolbar">
        <span class="clip grow"
          >${compared.length > MAX_COLUMNS ? `First ${MAX_COLUMNS} of ` : ''}${plural(compared.length, 'run')}</span
        >
        ${opens ? html`<button @click=${() => store.update({ view: 'compare' })}>${icon(GitCompareArrows)}Differences</button>` : nothing}
        ${iconButton('Stop comparing', X, () => this.#set([]))}
      </div>
      <div class="scroller" role="group" aria-label="Comparison" tabindex="0">
        <table>
          <thead>
            <tr>
              <td></td>
              ${runs.map(({ name }) => html`<th scope="col" class="clip" title=${excerpt(name)}>${excerpt(name)}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${rows.map(
              ({ label, cells }) =>
                html`<tr>
                  <th scope="row">${label}</th>
                  ${cells.map(({ text, change }) => html`<td>${text} <span class="muted">${change}</span></td>`)}
                </tr>`,
            )}
          </tbody>
        </table>
      </div>
    </div>`;
  }

  get #ids(): readonly string[] {
    return this.#trace.store.view.compared ?? [];
  }

  #set(ids: string[]): void {
    this.#trace.store.update({ compared: ids.length > 0 ? [...new Set(ids)] : undefined });
  }
}
