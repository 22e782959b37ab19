import { pricedModels } from '../analysis/cost.ts';
import type { LooseRun } from '../analysis/runs.ts';
import type { Tariffs } from './kit.ts';

/** The few prices that these runs need, out of a table that is larger than most reports. */
export async function tariffsOf(runs: readonly LooseRun[], isShown: (model: string) => boolean): Promise<Tariffs> {
  const now = Date.now();
  const uses = runs
    .flatMap((run) => (run.cost === undefined ? [...pricedModels(run)].map((model) => ({ model, run })) : []))
    .sort((a, b) => (a.run.origin ?? now) - (b.run.origin ?? now));
  if (uses.length === 0) return [];
  // A page that ships without the price table shows no estimate, and neither do its reports.
  const prices = await import('../lazy/prices.ts').catch(() => undefined);
  const tariffs = new Map<string, Tariffs[number][1]>();
  for (const { model, run } of uses) {
    const tariff = isShown(model) ? prices?.tariffOf(model, run.origin) : undefined;
    const changes = tariffs.get(model) ?? [];
    if (tariff === undefined || JSON.stringify(tariff) === JSON.stringify(changes.at(-1)?.[1])) continue;
    changes.push([run.origin ?? Number.MAX_SAFE_INTEGER, tariff]);
    tariffs.set(model, changes);
  }
  return [...tariffs];
}
