import { nothing, type ReactiveControllerHost } from 'lit';
import { live } from 'lit/directives/live.js';
import { costOf, type Cost } from '../../src/analysis/cost.ts';
import type { FigureRow } from '../../src/analysis/diff/figures.ts';
import type { Side } from '../../src/analysis/diff/steps.ts';
import type * as Engine from '../../src/lazy/diff.ts';
import type { Run } from '../../src/model/trace.ts';
import type * as Templates from './diff-templates.ts';
import { Growing } from './growing.ts';
import { kit, type Kit } from './kit.ts';
import { markOf } from './marks.ts';
import { OnDemand } from './on-demand.ts';

export type DiffKit = Kit & typeof Engine & { nothing: typeof nothing; live: typeof live; markOf: typeof markOf };
export type DiffEngine = DiffKit & typeof Templates;

export const diffEngine = new OnDemand(async (): Promise<DiffEngine> => {
  const [engine, templates] = await Promise.all([import('../../src/lazy/diff.ts'), import('./diff-templates.ts')]);
  return { ...kit, nothing, live, markOf, ...engine, ...templates };
});

/** The figures of runs or attempts side by side. Estimated costs need the price table, and follow in a moment. */
export class FiguresController {
  readonly #host: ReactiveControllerHost;
  readonly #table: Growing<{ rows: FigureRow[]; grow(): boolean }>;
  readonly #costs = new WeakMap<Run, Cost | undefined>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#table = new Growing(host);
  }

  of({ figureRows, figuresOf }: DiffEngine, sides: readonly Side[], revision: number): FigureRow[] {
    const rows = (): FigureRow[] => figureRows(sides.map((side) => figuresOf(side, this.#costs.get(side.run))));
    return this.#table.get([sides], revision, () => {
      const table = { rows: rows(), grow: () => false };
      const priced = sides.map(async ({ run }) => this.#costs.set(run, await costOf(run)));
      void Promise.allSettled(priced).then(() => {
        table.rows = rows();
        this.#host.requestUpdate();
      });
      return table;
    }).rows;
  }
}
