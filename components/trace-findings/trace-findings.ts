import { html, type CSSResultGroup, type TemplateResult } from 'lit';
import { CircleAlert, Hourglass, SearchX, ShieldCheck } from 'lucide';
import type { RawFinding } from '../../src/analysis/findings/types.ts';
import type { Run } from '../../src/model/trace.ts';
import { plural } from '../../src/view/quantities.ts';
import { FindingsController, type RunFindings } from '../internal/findings-controller.ts';
import type { Lens } from '../internal/lens.ts';
import { rowListStyles } from '../internal/list/row-list.styles.ts';
import { RowList } from '../internal/list/row-list.ts';
import { Memo } from '../internal/memo.ts';
import { stateMessage } from '../internal/states.ts';
import { ViewElement } from '../internal/view-element.ts';
import { findingRow, renderScore } from './row.ts';
import { findingsStyles } from './styles.ts';

const STEP_KEYS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** The findings of a growing run are made anew, so one is known again by its rule, its words and its first event. */
const isSame = (left: RawFinding, right: RawFinding | undefined): boolean =>
  left.rule === right?.rule && left.events[0] === right.events[0] && left.evidence === right.evidence;

function emptyState(run: Run, found: RunFindings, lens: Lens): TemplateResult {
  if (found.list.length > 0) {
    const place = lens.found === undefined ? 'later in the replay' : 'outside the filter';
    return stateMessage(SearchX, 'No findings here', `This run has ${plural(found.list.length, 'finding')} ${place}.`);
  }
  const title = run.status === 'running' ? 'No findings so far' : 'No findings';
  return stateMessage(ShieldCheck, title, 'No rule found a loop, a lasting error or a risky action in this run.');
}

/**
 * What went wrong in a run and what was risky, the gravest first, under the run's risk score. Choosing a finding
 * selects its evidence in every element on the same trace; Left and Right go through the rest of its events.
 *
 * @tag trace-findings
 * @csspart row - One finding.
 * @csspart score - The bar with the risk score.
 */
export class TraceFindings extends ViewElement {
  static override styles: CSSResultGroup = [ViewElement.styles, rowListStyles, findingsStyles];

  readonly #list = new RowList(this);
  readonly #findings = new FindingsController(this);
  readonly #shown = new Memo<RawFinding[]>();
  readonly #selected = new Memo<number>();
  /** Several findings may concern the selected event. */
  #chosen: RawFinding | undefined;

  protected override renderRun(run: Run): TemplateResult {
    const found = this.#findings.of(run);
    if (found === undefined) {
      const { failure } = this.#findings;
      return failure === undefined
        ? stateMessage(Hourglass, 'Checking the run', 'Looking for failures and risky actions.')
        : stateMessage(CircleAlert, 'Could not check the run', this.mask(failure), true);
    }
    const lens = this.lensOn(run);
    const soFar = lens.soFar(found);
    const shown = this.#shown.get([soFar, ...lens.inputs], () =>
      soFar.list.filter(({ events }) => events.some((key) => lens.shows(key))),
    );
    if (shown.length === 0) return emptyState(run, found, lens);

    const key = this.selectedEvent?.key ?? -1;
    const selected = this.#selected.get([shown, key, this.#chosen], () => {
      const concerned = soFar.at(key);
      const finding = concerned.find((each) => isSame(each, this.#chosen)) ?? concerned[0];
      return finding === undefined ? -1 : shown.indexOf(finding);
    });
    const place = shown[selected]?.events.indexOf(key) ?? -1;
    const step = (by: number): void => {
      const finding = shown[selected];
      this.#goTo(run, finding, (place + by) % (finding?.events.length ?? 1));
    };
    const list = this.#list.render({
      subject: run,
      label: `Findings of ${lens.run.name}`,
      role: 'list',
      count: shown.length,
      selected,
      row: (index) =>
        shown[index] && findingRow(shown[index], run, lens, index === selected ? { place, step } : undefined),
      onSelect: (index) => this.#goTo(run, shown[index], index === selected ? place : 0),
      onKey(name) {
        const by = selected === -1 ? undefined : STEP_KEYS[name];
        if (by !== undefined) step(by);
        return by !== undefined;
      },
    });
    return html`${renderScore(shown, soFar.list)}${list}`;
  }

  #goTo(run: Run, finding: RawFinding | undefined, place: number): void {
    this.#chosen = finding;
    this.choose(run, finding?.events.at(place));
    this.requestUpdate();
  }
}
