import { HOLDS, type SpanNode } from './span-node.ts';
import type { Run } from './trace.ts';
import { addUsage, replaceUsage, type Usage } from './usage.ts';

/** Sets a span's share of the run's usage and cost. */
export function charge(run: Run, node: SpanNode, usage: Usage | undefined, cost: number | undefined): void {
  const { event } = node;
  if (usage !== event.usage) {
    replaceUsage(run, event.usage, usage);
    event.usage = usage;
  }
  if (node.usage !== undefined && usage !== node.usage) {
    event.restatedUsage = usage === undefined ? node.usage : { ...node.usage };
    if (usage !== undefined) addUsage(event.restatedUsage, usage, -1);
  }
  if (cost !== event.cost) {
    // Rounded, so that the sum does not depend on the order of arrival.
    run.cost = Math.round(((run.cost ?? 0) - (event.cost ?? 0) + (cost ?? 0)) * 1e12) / 1e12;
    event.cost = cost;
  }
}

/** Brings a span's share of the run's totals up to date. One that restates others is left to `countExcess`. */
function count(run: Run, node: SpanNode, wrappers: SpanNode[]): void {
  const { event } = node;
  const usage = node.restates(HOLDS.usage) ? undefined : node.usage;
  const cost = node.restates(HOLDS.cost) ? undefined : node.cost;
  charge(run, node, usage, cost);
  if (usage !== node.usage || cost !== node.cost) wrappers.push(node);

  const isCall = event.type === 'model' && !node.restates(HOLDS.modelCall);
  run.modelCalls += Number(isCall) - Number(node.isCountedCall);
  node.isCountedCall = isCall;
}

/** Counts a span that is new, changed or newly linked. An ancestor learns each thing once, so this is linear overall. */
export function rollUp(run: Run, start: SpanNode, wrappers: SpanNode[]): void {
  if (start.usage !== undefined) start.holds |= HOLDS.usage;
  if (start.cost !== undefined) start.holds |= HOLDS.cost;
  if (start.event.type === 'model') start.holds |= HOLDS.modelCall;
  if (start.holds !== 0) count(run, start, wrappers);
  for (let node = start, { parent } = node; parent !== undefined; node = parent, { parent } = node) {
    const below = parent.below | node.below | node.holds;
    // An agent beneath a model call is one that the call handed over to.
    const isApart = node.event.type === 'tool' || (node.event.type === 'agent' && parent.event.type === 'model');
    const near = isApart ? parent.near : parent.near | node.near | node.holds;
    if (below === parent.below && near === parent.near) return;
    parent.below = below;
    parent.near = near;
    count(run, parent, wrappers);
  }
}
