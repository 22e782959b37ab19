import { asNumber, type JsonObject } from '../../json/values.ts';
import type { Run } from '../../model/trace.ts';
import { addUsage, usageOf } from '../../model/usage.ts';
import { usageOfModels } from './totals.ts';

/**
 * The totals that the program saves in a session file as it exits. They also cover sub-agents and requests that leave
 * no reply in the log, so they stand in for the counted totals, but only while they cover all that the run holds.
 */
export class SavedTotals {
  readonly #run: Run;
  /** The latest for each time at which the counters started. A resumed session carries on with them. */
  readonly #byStart = new Map<unknown, JsonObject>();
  #isCurrent = false;
  /** What the saved totals stand in for. */
  #counted: Pick<Run, 'usage' | 'cost'> | undefined;

  constructor(run: Run) {
    this.#run = run;
  }

  /** A fork carries on with its parent's counters too, so with both at hand neither's totals are its own. */
  static settle(all: readonly SavedTotals[]): void {
    const users = new Map<unknown, number>();
    for (const totals of all) for (const start of totals.#byStart.keys()) users.set(start, (users.get(start) ?? 0) + 1);
    for (const totals of all) {
      totals.withdraw();
      if (totals.#isCurrent && [...totals.#byStart.keys()].every((start) => users.get(start) === 1)) totals.#apply();
    }
  }

  read(record: JsonObject): void {
    this.#byStart.set(record.startTime, record);
    this.#isCurrent = true;
  }

  /** The session has gone on since they were saved. */
  outdate(): void {
    this.#isCurrent = false;
  }

  /** Puts the counted totals back, so that more can be counted. */
  withdraw(): void {
    if (this.#counted === undefined) return;
    Object.assign(this.#run, this.#counted);
    this.#counted = undefined;
  }

  #apply(): void {
    const run = this.#run;
    const saved = [...this.#byStart.values()];
    const usage = usageOf();
    for (const record of saved) addUsage(usage, usageOfModels(record) ?? usageOf());
    // An invocation that was killed saved nothing.
    if (usage.total === 0 || usage.total < (run.usage?.total ?? 0)) return;
    this.#counted = { usage: run.usage, cost: run.cost };
    run.usage = { ...usage, reasoning: run.usage?.reasoning ?? 0 };
    if (saved.some(({ hasUnknownModelCost }) => hasUnknownModelCost === true)) return;
    run.cost = saved.reduce((sum, { totalCostUSD }) => sum + (asNumber(totalCostUSD) ?? 0), 0) || run.cost;
  }
}
