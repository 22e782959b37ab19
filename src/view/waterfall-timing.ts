import { eachInSteps } from '../model/each-in-steps.ts';
import { sortInSteps } from '../model/sort-in-steps.ts';
import { finish, type Steps } from '../model/steps.ts';
import { BATCH } from './batches.ts';

/** Nodes by place, depth first. A time is NaN where it is not known. */
interface TimedTree {
  readonly length: number;
  readonly isSketch: boolean;
  sizeAt(place: number): number;
  startAt(place: number): number;
  endAt(place: number): number;
}

/** Where a waterfall's time went. Unless prepared, each answer is worked out when it is first asked for. */
export class WaterfallTiming {
  readonly #tree: TimedTree;
  readonly #selfTimes = new Map<number, number>();
  #critical: Uint8Array | undefined;

  constructor(tree: TimedTree) {
    this.#tree = tree;
  }

  /** Works out the self times of the nodes with too many children to go through while a row is drawn. */
  *prepare(): Steps {
    const tree = this.#tree;
    for (let place = 0; place < tree.length; place++) {
      if (place % BATCH === 0) yield;
      let children = 0;
      const end = tree.sizeAt(place) > BATCH ? place + tree.sizeAt(place) : place;
      for (let child = place + 1; child < end && children < BATCH; child += tree.sizeAt(child)) children++;
      if (children === BATCH) yield* this.#findSelfTime(place);
    }
  }

  /** The part of a node's time in which none of its children ran. A sketch may lack some of them, and gives NaN. */
  selfTime(place: number): number {
    if (this.#tree.isSketch && this.#tree.sizeAt(place) > 1) return NaN;
    return this.#selfTimes.get(place) ?? finish(this.#findSelfTime(place));
  }

  /** Whether the run would have ended sooner had this node been quicker. */
  isCritical(place: number): boolean {
    return !this.#tree.isSketch && (this.#critical ?? finish(this.findCriticalPath()))[place] === 1;
  }

  /** Goes back from each node's end: to the child that finished last, then to the last that finished before that began. */
  *findCriticalPath(): Steps<Uint8Array> {
    const tree = this.#tree;
    const critical = new Uint8Array(tree.length);
    const pending = [{ place: -1, from: -Infinity, to: Infinity }];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const { place, from, to } = next;
      const children = yield* this.#timedChildren(place, (child) => tree.endAt(child));
      let cursor = to;
      yield* eachInSteps(children.reverse(), (child) => {
        const end = Math.min(tree.endAt(child), to);
        if (end > cursor || tree.startAt(child) > cursor || end < from) return;
        critical[child] = 1;
        cursor = Math.max(from, tree.startAt(child));
        if (tree.sizeAt(child) > 1) pending.push({ place: child, from: cursor, to: end });
      });
      yield;
    }
    return (this.#critical = critical);
  }

  *#findSelfTime(place: number): Steps<number> {
    const tree = this.#tree;
    const [start, end] = [tree.startAt(place), tree.endAt(place)];
    let reached = start;
    let covered = 0;
    yield* eachInSteps(yield* this.#timedChildren(place, (child) => tree.startAt(child)), (child) => {
      const childEnd = Math.min(end, tree.endAt(child));
      covered += Math.max(0, childEnd - Math.max(reached, tree.startAt(child)));
      reached = Math.max(reached, childEnd);
    });
    this.#selfTimes.set(place, end - start - covered);
    return end - start - covered;
  }

  /** The places of a node's children, or of the roots for -1, in the order of `timeOf`. */
  *#timedChildren(place: number, timeOf: (child: number) => number): Steps<number[]> {
    const tree = this.#tree;
    const end = place < 0 ? tree.length : place + tree.sizeAt(place);
    const children: number[] = [];
    for (let child = place + 1; child < end; child += tree.sizeAt(child))
      if (!Number.isNaN(tree.startAt(child)) && children.push(child) % BATCH === 0) yield;
    return yield* sortInSteps(children, (left, right) => timeOf(left) - timeOf(right));
  }
}
