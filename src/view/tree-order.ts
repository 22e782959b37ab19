import { eachInSteps } from '../model/each-in-steps.ts';
import type { SpanEvent } from '../model/events.ts';
import { sortInSteps } from '../model/sort-in-steps.ts';
import { finish, type Steps } from '../model/steps.ts';
import { countUp } from './batches.ts';

/** A forest laid out depth first. A node's subtree is the `sizes[place]` places from its own on. */
export interface TreeOrder {
  /** The node at each place. */
  nodes: Int32Array;
  /** By place: the parent's place, or -1. */
  parents: Int32Array;
  /** By place; roots are 0. */
  depths: Int32Array;
  sizes: Int32Array;
}

/** Orders nodes given as `parentOf[node]` (-1 for a root), siblings by `rankOf[node]`. A cycle is cut where it is met. */
export function* treeOrder(parentOf: Int32Array, rankOf?: Float64Array): Steps<TreeOrder> {
  const count = parentOf.length;
  // Children as linked lists, which count from 1. The roots are the children of 0.
  const firstChild = new Int32Array(count + 1);
  const nextSibling = new Int32Array(count + 1);
  const rank = (node: number): number => rankOf?.[node] ?? 0;
  let isRanked = true as boolean;
  const prepend = (node: number): void => {
    const parent = (parentOf[node] ?? -1) + 1;
    const next = (nextSibling[node + 1] = firstChild[parent] ?? 0);
    if (next > 0 && rank(next - 1) < rank(node)) isRanked = false;
    firstChild[parent] = node + 1;
  };
  yield* countUp(0, count, (index) => prepend(count - 1 - index));
  if (!isRanked) {
    const unranked: number[] = [];
    yield* countUp(0, count, (node) => unranked.push(node));
    const ranked = yield* sortInSteps(unranked, (left, right) => rank(left) - rank(right));
    firstChild.fill(0);
    yield* countUp(0, count, (index) => prepend(ranked[count - 1 - index] ?? 0));
  }

  const nodes = new Int32Array(count);
  const parents = new Int32Array(count);
  const depths = new Int32Array(count);
  const sizes = new Int32Array(count);
  const isPlaced = new Uint8Array(count + 1);
  let [next, parent, unplaced] = [firstChild[0] ?? 0, -1, 1];
  yield* countUp(0, count, (place) => {
    while (next === 0 || isPlaced[next] === 1) {
      if (next > 0) next = nextSibling[next] ?? 0;
      else if (parent >= 0) {
        const node = nodes[parent] ?? 0;
        parent = parents[parent] ?? -1;
        next = parent < 0 && (parentOf[node] ?? -1) >= 0 ? 0 : (nextSibling[node + 1] ?? 0);
      } else next = cycleAbove((unplaced = isPlaced.indexOf(0, unplaced)) - 1, parentOf) + 1;
    }
    isPlaced[next] = 1;
    nodes[place] = next - 1;
    parents[place] = parent;
    depths[place] = parent < 0 ? 0 : (depths[parent] ?? 0) + 1;
    parent = place;
    next = firstChild[next] ?? 0;
  });
  yield* countUp(0, count, (index) => {
    const place = count - 1 - index;
    const size = (sizes[place] = (sizes[place] ?? 0) + 1);
    const above = parents[place] ?? -1;
    if (above >= 0) sizes[above] = (sizes[above] ?? 0) + size;
  });
  return { nodes, parents, depths, sizes };
}

/** A node that hangs from no root hangs from a cycle. */
function cycleAbove(node: number, parentOf: Int32Array): number {
  const passed = new Set<number>();
  let ancestor = node;
  for (; !passed.has(ancestor); ancestor = parentOf[ancestor] ?? ancestor) passed.add(ancestor);
  return ancestor;
}

export function rankOfSpan({ time, order }: SpanEvent): number {
  return time ?? order ?? Number.MAX_VALUE;
}

/** Spans under their parents, siblings by when they began. `nodes` are positions in `spans`. */
export function* orderSpans(spans: readonly SpanEvent[]): Steps<TreeOrder> {
  const positionAfter = new Int32Array((spans.at(-1)?.key ?? 0) + 1);
  const parentOf = new Int32Array(spans.length);
  const rankOf = new Float64Array(spans.length);
  yield* eachInSteps(spans, ({ key }, position) => (positionAfter[key] = position + 1));
  yield* eachInSteps(spans, (span, position) => {
    parentOf[position] = span.parent === undefined ? -1 : (positionAfter[span.parent] ?? 0) - 1;
    rankOf[position] = rankOfSpan(span);
  });
  return yield* treeOrder(parentOf, rankOf);
}

export function spanOrder(spans: readonly SpanEvent[]): TreeOrder {
  return finish(orderSpans(spans));
}
