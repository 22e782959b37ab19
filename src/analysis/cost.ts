import { eachInSteps } from '../model/each-in-steps.ts';
import { addTo } from '../model/maps.ts';
import { isDue } from '../model/pace.ts';
import { finish, type Steps } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { addUsage, usageOf, type Usage } from '../model/usage.ts';
import { priceOf } from './tariff.ts';

export interface Cost {
  /** US dollars. */
  dollars: number;
  /** Worked out from tokens and list prices, not recorded in the log. */
  estimated: boolean;
  /** Some tokens have no price, so the true cost is higher. */
  partial?: boolean;
}

type CostedRun = Pick<Run, 'events'> & Partial<Pick<Run, 'cost' | 'usage' | 'model' | 'origin' | 'modelCalls'>>;

/** `calls` requests that each used `usage`. */
interface Charge {
  usage: Usage;
  calls: number;
}

type ChargesByModel = Map<string | undefined, Charge[]>;

/** Does steps at once, or a slice at a time. */
type Perform = <Result>(steps: Steps<Result>) => Result | Promise<Result>;

/** The cost in the log, if it has one. */
export function recordedCost(run: CostedRun): Cost | undefined {
  return finish(addUpRecorded(run));
}

function* addUpRecorded({ cost, events }: CostedRun): Steps<Cost | undefined> {
  let sum: number | undefined;
  let hasGaps = false;
  for (const event of events) {
    if (event.cost !== undefined) sum = (sum ?? 0) + event.cost;
    else if (event.usage?.total) hasGaps = true;
    if (isDue()) yield;
  }
  const dollars = cost ?? sum;
  if (dollars === undefined) return undefined;
  // A total above the sum of the calls is the log's own, and covers them all.
  const partial = hasGaps && sum !== undefined && dollars <= sum * (1 + 1e-9);
  return { dollars, estimated: false, ...(partial && { partial }) };
}

function* chargesOf({ events, usage: total, model, modelCalls = 0 }: CostedRun): Steps<ChargesByModel> {
  const charges: ChargesByModel = new Map();
  const rest = { ...(total ?? usageOf()) };
  let callsLeft = modelCalls;
  yield* eachInSteps(events, ({ usage, model: own }) => {
    if (!usage?.total) return;
    addTo(charges, own ?? model, { usage, calls: 1 });
    addUsage(rest, usage, -1);
    callsLeft--;
  });
  if (rest.input <= 0 && rest.output <= 0) return charges;
  // Some prices rise with the size of a request, so what no event holds is shared among the calls that are left.
  const calls = Math.max(1, callsLeft);
  for (const key of Object.keys(rest) as (keyof Usage)[]) rest[key] /= calls;
  addTo(charges, model, { usage: rest, calls });
  return charges;
}

/** The models whose prices an estimate for the run, or for any part of it, may need. */
export function pricedModels(run: CostedRun): Set<string> {
  const models = run.events.flatMap(({ usage, model }) => (usage?.total && model ? model : []));
  return new Set(
    run.model && (run.usage?.total || run.events.some(({ usage }) => usage)) ? [run.model, ...models] : models,
  );
}

/** The recorded cost of a run, or else an estimate, for which the price table is loaded. Undefined if neither exists. */
export function costOf(run: CostedRun): Promise<Cost | undefined> {
  return workOutCost(run, finish);
}

export async function workOutCost(run: CostedRun, perform: Perform): Promise<Cost | undefined> {
  const recorded = await perform(addUpRecorded(run));
  if (recorded !== undefined) return recorded;
  const charges = await perform(chargesOf(run));
  if (![...charges.keys()].some(Boolean)) return undefined;
  const { tariffOf } = await import('../lazy/prices.ts');
  let dollars = 0;
  let partial = false;
  for (const [model, requests] of charges) {
    const tariff = (model ? tariffOf(model, run.origin) : undefined) ?? [];
    let price = 0;
    await perform(eachInSteps(requests, ({ calls, usage }) => (price += calls * priceOf(tariff, usage))));
    // The table also lists models whose price it does not know.
    if (price > 0) dollars += price;
    else partial = true;
  }
  return dollars > 0 ? { dollars, estimated: true, ...(partial && { partial }) } : undefined;
}

/** The sum for several runs: estimated if any part is, and partial if any tokens have no price. */
export async function totalCostOf(runs: readonly CostedRun[]): Promise<Cost | undefined> {
  let total: Cost | undefined;
  let partial = false;
  for (const run of runs) {
    const cost = await costOf(run);
    partial ||= cost === undefined ? finish(chargesOf(run)).size > 0 : cost.partial === true;
    if (cost !== undefined)
      total = { dollars: (total?.dollars ?? 0) + cost.dollars, estimated: cost.estimated || total?.estimated === true };
  }
  return total && { ...total, ...(partial && { partial }) };
}
