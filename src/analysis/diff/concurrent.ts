import { addTo } from '../../model/maps.ts';
import type { Step } from './steps.ts';

/** Splits siblings into those that ran together: calls that were issued at once, and spans that overlap. */
function groupsAmong(siblings: readonly number[], steps: readonly Step[]): number[][] {
  const groups: number[][] = [];
  let batch: unknown;
  let end = -Infinity;
  for (const index of siblings) {
    const event = steps[index]?.event;
    const own = event?.kind === 'tool_call' ? event.batch : undefined;
    const start = event?.kind === 'span' ? event.time : undefined;
    if ((own !== undefined && own === batch) || (start !== undefined && start < end)) groups.at(-1)?.push(index);
    else groups.push([index]);
    batch = own;
    end = start === undefined ? -Infinity : Math.max(end, start + (event?.duration ?? 0));
  }
  return groups;
}

/**
 * The steps' indices, with those that ran together sorted by rank, each followed by what is below it. A step without a
 * rank keeps its place.
 */
export function rankedOrder(steps: readonly Step[], rankOf: (index: number) => number | undefined): number[] {
  const children = new Map<number | undefined, number[]>();
  const open: number[] = [];
  for (const [index, { depth }] of steps.entries()) {
    while ((steps[open.at(-1) ?? -1]?.depth ?? -1) >= depth) open.pop();
    addTo(children, open.at(-1), index);
    open.push(index);
  }
  const sorted = (group: number[]): number[] => {
    if (group.length === 1) return group;
    const ranked = group.filter((index) => rankOf(index) !== undefined);
    ranked.sort((left, right) => (rankOf(left) ?? 0) - (rankOf(right) ?? 0)).reverse();
    return group.map((index) => (rankOf(index) === undefined ? index : (ranked.pop() ?? index)));
  };
  const order: number[] = [];
  const waiting: number[] = [];
  for (let parent: number | undefined; ; order.push(parent)) {
    const below = children.get(parent);
    if (below) for (const index of groupsAmong(below, steps).flatMap(sorted).reverse()) waiting.push(index);
    if ((parent = waiting.pop()) === undefined) return order;
  }
}
