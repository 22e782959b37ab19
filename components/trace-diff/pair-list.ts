import type { ReactiveControllerHost, TemplateResult } from 'lit';
import { ChevronDown, ChevronUp, Inbox } from 'lucide';
import type { Comparison } from '../../src/analysis/diff/comparison.ts';
import type { FoldedRow } from '../../src/analysis/diff/folds.ts';
import type { Sides } from '../../src/analysis/diff/sides.ts';
import type { EventKey } from '../../src/model/events.ts';
import type { Run } from '../../src/model/trace.ts';
import { countWhile } from '../../src/view/count-while.ts';
import { renderChanges } from '../internal/changes.ts';
import type { DiffEngine } from '../internal/diff-engine.ts';
import { iconButton } from '../internal/icons.ts';
import type { Lens } from '../internal/lens.ts';
import { RowList } from '../internal/list/row-list.ts';
import { differ, Memo } from '../internal/memo.ts';
import { stateMessage } from '../internal/states.ts';
import { foldRow, pairRow } from './row.ts';

export interface PairListOptions {
  engine: DiffEngine;
  sides: Sides;
  comparison: Comparison;
  lenses: readonly [Lens, Lens];
  selection: readonly [run: Run, key: EventKey | undefined];
  /** Shares a selection, and returns false for a run that the other views do not have. */
  choose: (run: Run, key: EventKey) => boolean;
}

/** The aligned steps, and the reader's place among them. That may be a fold or a step of another log, so it is kept here. */
export class PairList {
  readonly #host: ReactiveControllerHost;
  readonly #list: RowList;
  readonly #rows = new Memo<FoldedRow[]>();
  #sides: Sides | undefined;
  #selection: readonly unknown[] = [];
  #place = -1;
  #opened: number[] = [];
  readonly #expanded = new Set<number>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#list = new RowList(host);
  }

  render(options: PairListOptions): [buttons: TemplateResult[], list: TemplateResult] {
    const { engine, sides, comparison, lenses } = options;
    this.#follow(options);
    const inputs = [comparison, this.#opened, ...lenses[0].inputs, ...lenses[1].inputs];
    const rows = this.#rows.get(inputs, () => comparison.rows(lenses, this.#opened));
    const row = countWhile(rows.length, (each) => (rows[each]?.index ?? 0) < this.#place);
    const selected = rows[row]?.index === this.#place ? row : -1;
    const [previous, next] = [-1, 1].map((step) => comparison.differenceFrom(rows, this.#place, step));
    const goTo = (place: number | undefined): void => void (place === undefined || this.#select(options, place));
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
      selected,
      row: (each) => {
        const { index = -1, count } = rows[each] ?? {};
        if (count !== undefined) return foldRow(count);
        const pair = comparison.show(index, lenses);
        const changes = engine.showChanges(pair?.changes ?? [], this.#expanded.has(index));
        return (
          pair &&
          pairRow(
            engine,
            pair,
            renderChanges(changes, () => this.#expand(index)),
          )
        );
      },
      onSelect: (each, cause) => {
        const { index = -1, count } = rows[each] ?? {};
        const isClick = cause instanceof MouseEvent;
        if (count !== undefined && (isClick || cause.key === 'Enter')) this.#opened = [...this.#opened, index];
        const side = isClick ? (cause.target as Element).closest<HTMLElement>('[data-side]')?.dataset.side : undefined;
        this.#select(options, index, side === undefined ? undefined : Number(side), count === undefined);
      },
      onKey: (key) => {
        const place = key === 'n' ? next : key === 'p' ? previous : undefined;
        const side = ['ArrowLeft', 'ArrowRight'].indexOf(key);
        if (side >= 0 && selected >= 0) this.#select(options, this.#place, side);
        goTo(place);
        return place !== undefined || side >= 0;
      },
    });
    return [buttons, list];
  }

  #expand(place: number): void {
    this.#expanded.add(place);
    this.#host.requestUpdate();
  }

  /** Opens on the first difference, and from then on goes where another view's selection does. */
  #follow({ sides, comparison, selection }: PairListOptions): void {
    if (sides !== this.#sides) {
      this.#place = comparison.pairs.findIndex(({ type }) => type !== 'same');
      [this.#sides, this.#opened] = [sides, []];
      this.#expanded.clear();
    } else if (differ(selection, this.#selection)) {
      const places = sides.map(({ run }, side) => (run === selection[0] ? comparison.placeOf(side, selection[1]) : -1));
      const place = Math.max(...places);
      if (place >= 0) [this.#place, this.#opened] = [place, [...this.#opened, place]];
    }
    this.#selection = selection;
  }

  /** Without a side, the selection stays in its run where the pair allows. */
  #select(
    { sides, comparison, lenses, selection, choose }: PairListOptions,
    place: number,
    side?: number,
    shares = true,
  ): void {
    this.#place = place;
    this.#host.requestUpdate();
    const first = side ?? Number(sides[1].run === selection[0]);
    for (const each of shares ? [first, 1 - first] : []) {
      const [run, key] = [sides[each]?.run, comparison.keyAt(place, each, lenses)];
      if (run === undefined || key === undefined || !choose(run, key)) continue;
      this.#selection = [run, key];
      return;
    }
  }
}
