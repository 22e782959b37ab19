import type { ReactiveControllerHost } from 'lit';
import { workOutCost } from '../../src/analysis/cost.ts';
import type { Run } from '../../src/model/trace.ts';
import { formatCost } from '../../src/view/quantities.ts';
import { inSlices } from './in-slices.ts';

/** In milliseconds: an estimate goes through every event, so a growing run has one only this often. */
const REST = 1000;

/** A run's cost in words. An estimate needs the price table, so it appears a moment after the rest. */
export class CostController {
  readonly #host: ReactiveControllerHost;
  #run: Run | undefined;
  #tokens: number | undefined;
  #estimate: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  /** `run` is the run itself. A lens's copy is new at each update, and each estimate asks for another update. */
  of(run: Run): string | undefined {
    if (run.cost !== undefined) return formatCost(run.cost);
    if (run !== this.#run) {
      this.#estimate = undefined;
      void this.#estimateFor(run);
    } else if (run.usage?.total !== this.#tokens) this.#timer ??= setTimeout(() => void this.#estimateFor(run), REST);
    return this.#estimate;
  }

  async #estimateFor(run: Run): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#run = run;
    this.#tokens = run.usage?.total;
    // A page that ships without the price table just shows no estimate.
    const cost = await workOutCost(run, inSlices).catch(() => undefined);
    if (cost === undefined || run !== this.#run) return;
    this.#estimate = `${cost.partial ? 'over ' : ''}${formatCost(cost.dollars)} est.`;
    this.#host.requestUpdate();
  }
}
