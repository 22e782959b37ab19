import type { ReactiveControllerHost, TemplateResult } from 'lit';
import { ChevronDown, ChevronUp, Inbox } from 'lucide';
import type { Comparison } from '../../src/analysis/diff/comparison.ts';
import type { FoldedRow } from '../../src/analysis/diff/folds.ts';
import type { Reading, Selection } from '../../src/analysis/diff/reading.ts';
import type { Sides } from '../../src/analysis/diff/sides.ts';
import type { Run } from '../../src/model/trace.ts';
import type { DiffEngine } from '../internal/diff-engine.ts';
import { iconButton } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import { RowList } from '../internal/list/row-list.ts';
import { Memo } from '../internal/memo.ts';
import { stateMessage } from '../internal/states.ts';

export interface PairListOptions {
  engine: DiffEngine;
  sides: Sides;
  comparison: Comparison;
  lenses: readonly [Lens, Lens];
  /** The runs that the other views have, and the selection that they share. */
  runs: readonly Run[];
  selection: Selection;
  choose: (selection: Selection) => void;
}

/** The aligned steps, and the buttons that go from one difference to the next. */
export class PairList {
  readonly #host: ReactiveControllerHost;
  readonly #list: RowList;
  readonly #rows = new Memo<FoldedRow[]>();
  readonly #reading = new Memo<Reading>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#list = new RowList(host);
  }

  render({
    engine,
    sides,
    comparison,
    lenses,
    runs,
    selection,
    choose,
  }: PairListOptions): [buttons: TemplateResult[], list: TemplateResult] {
    const reading = this.#reading.get([sides], () => new engine.Reading(sides, comparison, selection));
    reading.follow(comparison, selection);
    const { opened, place, expanded } = reading;
    const rows = this.#rows.get([comparison, opened, ...lenses.flatMap(({ inputs }) => inputs)], () =>
      comparison.rows(lenses, opened),
    );
    const goTo = (target: number | undefined, side?: number, isFold = false): boolean => {
      if (target === undefined) return false;
      reading.place = target;
      this.#host.requestUpdate();
      const chosen = isFold ? undefined : reading.select(comparison, lenses, runs, side);
      if (chosen !== undefined) choose(chosen);
      return true;
    };
    const [previous, next] = [-1, 1].map((step) => comparison.differenceFrom(rows, place, step));
    const buttons = [
      iconButton('Previous difference', ChevronUp, () => goTo(previous), previous === undefined),
      iconButton('Next difference', ChevronDown, () => goTo(next), next === undefined),
    ];
    if (rows.length === 0)
      return [
        buttons,
        stateMessage(Inbox, 'No steps', lenses[0].found ? 'Nothing matches the filter.' : 'Nothing has happened yet.'),
      ];
    const list = this.#list.render({
      subject: sides,
      label: 'Steps of both runs',
      role: 'list',
      count: rows.length,
      selected: reading.rowIn(rows),
      row: (row) => {
        const { index = -1, count } = rows[row] ?? {};
        if (count !== undefined) return engine.foldRow(engine, count);
        const pair = comparison.show(index, lenses);
        const changes = engine.renderChanges(
          engine,
          engine.showChanges(pair?.changes ?? [], expanded.has(index)),
          () => {
            expanded.add(index);
            this.#host.requestUpdate();
          },
        );
        return pair && engine.pairRow(engine, pair, changes);
      },
      onSelect: (row, cause) => {
        const { index = -1, count } = rows[row] ?? {};
        if (count !== undefined && (cause instanceof MouseEvent || cause.key === 'Enter')) reading.open(index);
        const side = (cause.target as Element).closest<HTMLElement>('[data-side]')?.dataset.side;
        goTo(index, side === undefined ? undefined : Number(side), count !== undefined);
      },
      onKey: (key) => {
        const side = ['ArrowLeft', 'ArrowRight'].indexOf(key);
        return side >= 0 ? goTo(place, side) : goTo({ n: next, p: previous }[key.toLowerCase()]);
      },
    });
    return [buttons, list];
  }
}
