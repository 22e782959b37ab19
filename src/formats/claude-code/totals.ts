import { asNumber, asObject, isObject, type JsonObject } from '../../json/values.ts';
import type { Run } from '../../model/trace.ts';
import { addUsage, usageOf, type Usage } from '../../model/usage.ts';
import { cacheExclusiveUsage, readUsage } from '../messages/usage.ts';

export function usageOfModels({ modelUsage }: JsonObject): Usage | undefined {
  const sum = usageOf();
  for (const used of Object.values(asObject(modelUsage) ?? {}).filter(isObject))
    addUsage(
      sum,
      cacheExclusiveUsage(
        used.inputTokens,
        used.cacheReadInputTokens,
        used.cacheCreationInputTokens,
        used.outputTokens,
      ),
    );
  return sum.total > 0 ? sum : undefined;
}

/** The totals in result records. They run on from turn to turn, and may start again when the session is resumed. */
export class Totals {
  /** What was spent before the counters last started. */
  #earlier = usageOf();
  #earlierCost = 0;
  /** The run's usage as the latest result left it. */
  #settled = usageOf();

  read(run: Run, record: JsonObject): void {
    const ofModels = usageOfModels(record);
    const stated = ofModels ?? readUsage(record.usage);
    const hasRestarted = stated !== undefined && stated.total > 0 && this.#count(run, stated, ofModels !== undefined);
    const cost = asNumber(record.total_cost_usd ?? record.cost_usd);
    // A result that reports a crash has zeros.
    if (!cost) return void (run.cost ??= cost);
    // A bare `usage` may be one turn's, while the cost runs on.
    if ((hasRestarted && ofModels !== undefined) || this.#earlierCost + cost < (run.cost ?? 0))
      this.#earlierCost = run.cost ?? 0;
    run.cost = this.#earlierCost + cost;
  }

  /** Returns whether the counters have started again. */
  #count(run: Run, stated: Usage, coversSubAgents: boolean): boolean {
    const counted = run.usage ?? usageOf();
    const before = this.#settled.total - this.#earlier.total;
    const since = counted.total - this.#settled.total;
    // Counters that ran on would stand near `before + since`, and new ones near `since`.
    const hasRestarted = before > 0 && stated.total < Math.max(before, since + before / 2);
    if (hasRestarted) this.#earlier = this.#settled;
    const usage = { ...stated };
    addUsage(usage, this.#earlier);
    if (!coversSubAgents)
      for (const field of Object.keys(usage) as (keyof Usage)[]) usage[field] = Math.max(usage[field], counted[field]);
    this.#settled = usageOf(usage);
    run.usage = usageOf(usage);
    return hasRestarted;
  }
}
