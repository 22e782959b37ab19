import type { SpanEvent } from '../model/events.ts';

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
export function treeOrder(parentOf: Int32Array, rankOf: Float64Array): TreeOrder {
  const count = parentOf.length;
  const ranked = Uint32Array.from(parentOf.keys());
  const rank = (node: number): number => rankOf[node] ?? 0;
  if (ranked.some((node) => node > 0 && rank(node) < rank(node - 1)))
    ranked.sort((left, right) => rank(left) - rank(right) || left - right);

  // Children as linked lists, latest first, which is the order that a stack needs.
  const lastChild = new Int32Array(count).fill(-1);
  const previousSibling = new Int32Array(count).fill(-1);
  for (const node of ranked) {
    const parent = parentOf[node] ?? -1;
    if (parent < 0) continue;
    previousSibling[node] = lastChild[parent] ?? -1;
    lastChild[parent] = node;
  }

  const order = {
    nodes: new Int32Array(count),
    parents: new Int32Array(count),
    depths: new Int32Array(count),
    sizes: new Int32Array(count).fill(1),
  };
  const placeOf = new Int32Array(count).fill(-1);
  let place = 0;
  const layOut = (root: number): void => {
    const pending = [root];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      const parent = node === root ? -1 : (placeOf[parentOf[node] ?? -1] ?? -1);
      order.nodes[place] = node;
      order.parents[place] = parent;
      order.depths[place] = parent < 0 ? 0 : (order.depths[parent] ?? 0) + 1;
      placeOf[node] = place++;
      for (let child = lastChild[node] ?? -1; child >= 0; child = previousSibling[child] ?? -1)
        if (child !== root) pending.push(child);
    }
  };
  for (const node of ranked) if ((parentOf[node] ?? -1) < 0) layOut(node);
  if (place < count) for (const node of ranked) if (placeOf[node] === -1) layOut(cycleAbove(node, parentOf));

  for (let each = count - 1; each >= 0; each--) {
    const parent = order.parents[each] ?? -1;
    if (parent >= 0) order.sizes[parent] = (order.sizes[parent] ?? 0) + (order.sizes[each] ?? 0);
  }
  return order;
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
export function spanOrder(spans: readonly SpanEvent[]): TreeOrder {
  const positionOf = new Int32Array((spans.at(-1)?.key ?? 0) + 1).fill(-1);
  for (const [position, { key }] of spans.entries()) positionOf[key] = position;
  return treeOrder(
    Int32Array.from(spans, ({ parent }) => positionOf[parent ?? -1] ?? -1),
    Float64Array.from(spans, rankOfSpan),
  );
}
