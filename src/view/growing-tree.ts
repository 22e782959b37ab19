import type { EventKey } from '../model/events.ts';
import type { Steps } from '../model/steps.ts';
import { countUp, kept } from './batches.ts';
import { treeOrder } from './tree-order.ts';
import { withRoom } from './with-room.ts';

export interface TreeShape {
  /** -1 for a root. */
  parentOf(key: EventKey): EventKey;
  /** Orders siblings; equals go by key. */
  rankOf(key: EventKey): number;
}

/**
 * Events laid out depth first, by place. A log grows near its end, so only the places from the first that has changed
 * are laid out again. The arrays may be longer than `length`.
 */
export class GrowingTree {
  length = 0;
  keys: Int32Array = new Int32Array(0);
  /** The parent's place, or -1. */
  parents: Int32Array = new Int32Array(0);
  depths: Int32Array = new Int32Array(0);
  /** Each place with its subtree. */
  sizes: Int32Array = new Int32Array(0);
  /** By key: one more than the place. */
  #places: Int32Array = new Int32Array(0);
  readonly #shape: TreeShape;

  constructor(shape: TreeShape) {
    this.#shape = shape;
  }

  /** -1 for an event that is not in the tree. */
  placeOf(key: EventKey): number {
    return (this.#places[key] ?? 0) - 1;
  }

  /** A place and those above it, from the root down. */
  pathTo(place: number): number[] {
    const path: number[] = [];
    for (let each = place; each >= 0; each = this.parents[each] ?? -1) path.push(each);
    return path.reverse();
  }

  /**
   * Takes in new events, by key, and those that may have moved. Returns the first place that was laid out again, or
   * undefined if that would be more than `limit` places from the end.
   */
  *update(changed: readonly EventKey[], limit = Infinity): Steps<number | undefined> {
    if (changed.length === 0) return this.length;
    const from = this.#firstPlaceTouched(changed);
    if (this.length - from > limit) return undefined;
    // Whatever lies after `from` hangs from something else after it, or from this path.
    const path = this.pathTo(from - 1);
    const added = this.length === 0 ? changed : yield* kept(changed, (key) => this.placeOf(key) < 0);
    const members = new Int32Array(path.length + this.length - from + added.length);
    members.set(path.map((place) => this.keys[place] ?? 0));
    members.set(this.keys.subarray(from, this.length), path.length);
    members.set(added, members.length - added.length);
    if (this.length > 0) members.subarray(path.length).sort();

    this.length += added.length;
    this.#places = withRoom(this.#places, 1 + (members.at(-1) ?? 0));
    for (const field of ['keys', 'parents', 'depths', 'sizes'] as const)
      this[field] = withRoom(this[field], this.length);
    yield* this.#layOut(members, path, from);
    return from;
  }

  *#layOut(members: Int32Array, path: readonly number[], from: number): Steps {
    const places = this.#places;
    const parentOf = new Int32Array(members.length);
    const rankOf = new Float64Array(members.length);
    // For a moment the places serve as an index of the members.
    yield* countUp(0, members.length, (node) => (places[members[node] ?? 0] = node + 1));
    yield* countUp(0, members.length, (node) => {
      const key = members[node] ?? 0;
      const parent = this.#shape.parentOf(key);
      const parentNode = parent < 0 ? -1 : (places[parent] ?? 0) - 1;
      parentOf[node] = node < path.length ? node - 1 : members[parentNode] === parent ? parentNode : -1;
      rankOf[node] = node < path.length ? -Infinity : this.#shape.rankOf(key);
    });
    const { nodes, parents, depths, sizes } = yield* treeOrder(parentOf, rankOf);
    const placeAt = (position: number): number =>
      position < path.length ? (path[position] ?? -1) : from + position - path.length;
    yield* countUp(0, nodes.length, (position) => {
      const place = placeAt(position);
      const key = members[nodes[position] ?? 0] ?? 0;
      places[key] = place + 1;
      this.keys[place] = key;
      this.parents[place] = placeAt(parents[position] ?? -1);
      this.depths[place] = depths[position] ?? 0;
      this.sizes[place] = placeAt(position + (sizes[position] ?? 1)) - place;
    });
  }

  #firstPlaceTouched(changed: readonly EventKey[]): number {
    let first = this.length;
    if (first === 0) return 0;
    // An event that moves must not be taken for a sibling that is in its right place.
    const moved = new Set(changed.filter((key) => this.placeOf(key) >= 0));
    const earliest = new Map<number, EventKey>();
    for (const key of changed) {
      if (moved.has(key)) first = Math.min(first, this.placeOf(key));
      const parent = this.#shape.parentOf(key);
      const place = parent < 0 ? -1 : this.placeOf(parent);
      const rival = earliest.get(place);
      if ((parent < 0 || place >= 0) && (rival === undefined || this.#comesBefore(key, rival)))
        earliest.set(place, key);
    }
    for (const [parent, key] of earliest) first = Math.min(first, this.#placeAmongChildren(parent, key, moved));
    return first;
  }

  #comesBefore(left: EventKey, right: EventKey): boolean {
    return (this.#shape.rankOf(left) - this.#shape.rankOf(right) || left - right) < 0;
  }

  /** Where a child goes, found from the last child backwards. */
  #placeAmongChildren(parent: number, child: EventKey, moved: ReadonlySet<EventKey>): number {
    let place = parent < 0 ? this.length : parent + (this.sizes[parent] ?? 1);
    while (place > parent + 1) {
      let sibling = place - 1;
      while (this.parents[sibling] !== parent) sibling = this.parents[sibling] ?? parent;
      const key = this.keys[sibling] ?? 0;
      if (!moved.has(key) && this.#comesBefore(key, child)) break;
      place = sibling;
    }
    return place;
  }
}
