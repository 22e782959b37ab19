import type { EventKey } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import { countWhile } from '../../view/count-while.ts';
import type { Comparison, Viewpoints } from './comparison.ts';
import type { FoldedRow } from './folds.ts';
import type { Sides } from './sides.ts';

export interface Selection {
  run: Run;
  key: EventKey | undefined;
}

/** A reader's place in a comparison, and the folds that are open. The place may be a fold or a step of another log. */
export class Reading {
  readonly sides: Sides;
  /** The places whose changes are shown at length. */
  readonly expanded = new Set<number>();
  place: number;
  /** Replaced whenever a fold opens. */
  opened: readonly number[] = [];
  #selection: Selection;

  /** It opens on the first difference, whatever is selected elsewhere. */
  constructor(sides: Sides, { pairs }: Comparison, selection: Selection) {
    this.sides = sides;
    this.place = pairs.findIndex(({ type }) => type !== 'same');
    this.#selection = selection;
  }

  /** Goes where another view's selection has gone. */
  follow(comparison: Comparison, selection: Selection): void {
    if (selection.run === this.#selection.run && selection.key === this.#selection.key) return;
    this.#selection = selection;
    const places = this.sides.map(({ run }, side) =>
      run === selection.run ? comparison.placeOf(side, selection.key) : -1,
    );
    const place = Math.max(...places);
    if (place >= 0) this.open((this.place = place));
  }

  open(place: number): void {
    this.opened = [...this.opened, place];
  }

  rowIn(rows: readonly FoldedRow[]): number {
    const row = countWhile(rows.length, (each) => (rows[each]?.index ?? 0) < this.place);
    return rows[row]?.index === this.place ? row : -1;
  }

  /** The event at the place that other views can show, since it is in one of `runs`. Without a side, it stays in its run if it can. */
  select(comparison: Comparison, viewpoints: Viewpoints, runs: readonly Run[], side?: number): Selection | undefined {
    const first = side ?? Number(this.sides[1].run === this.#selection.run);
    for (const each of [first, 1 - first]) {
      const run = this.sides[each]?.run;
      const key = comparison.keyAt(this.place, each, viewpoints);
      if (run !== undefined && key !== undefined && runs.includes(run)) return (this.#selection = { run, key });
    }
    return undefined;
  }
}
