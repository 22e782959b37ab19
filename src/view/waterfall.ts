import { eachInSteps } from '../model/each-in-steps.ts';
import type { EventKey, TraceEvent } from '../model/events.ts';
import { finish, type Steps } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { Arrivals, MAX_GROWTH, type News } from './arrivals.ts';
import { countUp } from './batches.ts';
import { isSpan } from './dialogue.ts';
import { GrowingTree } from './growing-tree.ts';
import type { Outline } from './outline.ts';
import { standInPlace } from './row-index.ts';
import { censusOf } from './run-census.ts';
import { ConversationRunTree, SpanRunTree, type RunTree } from './run-tree.ts';
import { SubtreeSums } from './subtree-sums.ts';
import { WaterfallTiming } from './waterfall-timing.ts';
import { withRoom } from './with-room.ts';

export interface WaterfallNode {
  event: TraceEvent;
  depth: number;
  descendants: number;
  /** On the axis; NaN for an event with no time in a run that has times. */
  start: number;
  end: number;
  /** It has a length of its own, and is not just a moment. */
  lasts: boolean;
  /** Its own and those of everything under it. */
  tokens: number;
  errorsBelow: number;
  parent: TraceEvent | undefined;
}

/** A run as a tree against an axis: time where the log has times, and order where it has none. Nodes go by place. */
export class Waterfall implements Outline {
  readonly order: GrowingTree;
  isTimed = false;
  timing = new WaterfallTiming(this);
  /** It has only some of the run's events, and so knows no sums over what lies under a node. */
  readonly isSketch: boolean;
  /** The stretch of the axis that holds every node. */
  extent = { from: 0, to: 1 };
  readonly #run: Run;
  readonly #arrivals: Arrivals;
  readonly #tree: RunTree;
  readonly #bounds = { from: Infinity, to: -Infinity };
  #starts: Float64Array = new Float64Array(0);
  #ends: Float64Array = new Float64Array(0);
  #tokens = new SubtreeSums(0, () => 0);
  #errors = this.#tokens;
  #timed = 0;

  private constructor(run: Run, isSketch: boolean) {
    this.isSketch = isSketch;
    this.#run = run;
    this.#arrivals = new Arrivals(run);
    this.#tree = censusOf(run).spans > 0 ? new SpanRunTree(run) : new ConversationRunTree(run);
    this.order = new GrowingTree(this.#tree);
  }

  /** Of some events alone, it is a sketch, and must not be grown. */
  static *of(run: Run, some?: readonly TraceEvent[]): Steps<Waterfall> {
    const waterfall = new Waterfall(run, some !== undefined);
    const added = some ?? run.events.slice();
    waterfall.#timed = yield* waterfall.#timedBalance(added);
    waterfall.isTimed = waterfall.#isTimedWith(waterfall.#timed);
    // The axis of a sketch is that of the whole, so that its bars stay where they are.
    if (some !== undefined)
      Object.assign(waterfall.#bounds, { from: 0, to: waterfall.isTimed ? (run.duration ?? 0) : run.events.length });
    yield* waterfall.#add({ added, amended: [] });
    if (waterfall.hasTokens) yield* waterfall.#tokens.prepare();
    if (run.errors.length > 0) yield* waterfall.#errors.prepare();
    yield* waterfall.timing.prepare();
    return waterfall;
  }

  get length(): number {
    return this.order.length;
  }

  get hasTokens(): boolean {
    return this.#run.usage !== undefined;
  }

  grow(): boolean {
    const news = this.#arrivals.peek();
    if (news === undefined || (this.#tree instanceof ConversationRunTree && news.added.some(isSpan))) return false;
    const timed = this.#timed + finish(this.#timedBalance(news.added));
    if (this.#isTimedWith(timed) !== this.isTimed) return false;
    this.#arrivals.take();
    this.#timed = timed;
    return finish(this.#add(news, MAX_GROWTH));
  }

  eventAt(place: number): TraceEvent | undefined {
    return place < this.length ? this.#run.events[this.order.keys[place] ?? -1] : undefined;
  }

  placeOf(key: EventKey | undefined): number {
    return standInPlace(this.#run.events, key, (each) => this.order.placeOf(each));
  }

  sizeAt(place: number): number {
    return this.order.sizes[place] || 1;
  }

  /** NaN for a node with no time in a run that has times. */
  startAt(place: number): number {
    return this.#starts[place] ?? NaN;
  }

  endAt(place: number): number {
    const event = this.eventAt(place);
    return event?.kind === 'span' && event.unfinished && this.isTimed ? this.extent.to : (this.#ends[place] ?? NaN);
  }

  /** The event that says how a node ended: a call's result, or else the node's own. */
  outcomeOf(event: TraceEvent): TraceEvent {
    return (
      (event.kind === 'tool_call' && event.result !== undefined ? this.#run.events[event.result] : undefined) ?? event
    );
  }

  node(place: number): WaterfallNode | undefined {
    const event = this.eventAt(place);
    if (event === undefined) return undefined;
    const [start, end, size] = [this.startAt(place), this.endAt(place), this.sizeAt(place)];
    return {
      event,
      depth: this.order.depths[place] ?? 0,
      descendants: size - 1,
      start,
      end,
      lasts: end > start || event.kind === 'span',
      tokens: this.hasTokens && !(this.isSketch && size > 1) ? this.#tokens.between(place, place + size) : 0,
      errorsBelow: this.#run.errors.length > 0 ? this.#errors.between(place + 1, place + size) : 0,
      parent: this.eventAt(this.order.parents[place] ?? -1),
    };
  }

  /** How many more of the nodes among these events have a time than lack one. */
  *#timedBalance(events: readonly TraceEvent[]): Steps<number> {
    const hasSpans = this.#tree instanceof SpanRunTree;
    let balance = 0;
    yield* eachInSteps(events, (event) => {
      if (hasSpans ? isSpan(event) : event.kind !== 'tool_result') balance += event.time === undefined ? -1 : 1;
    });
    return balance;
  }

  #isTimedWith(balance: number): boolean {
    return balance >= 0 && (this.#run.duration !== undefined || this.#tree instanceof SpanRunTree);
  }

  #sumsOf(valueOf: (event: TraceEvent) => number): SubtreeSums {
    return new SubtreeSums(this.length, (place) => valueOf(this.eventAt(place) as TraceEvent));
  }

  /** False if that would mean laying out more than `limit` nodes again. */
  *#add(news: News, limit?: number): Steps<boolean> {
    const from = yield* this.order.update(yield* this.#tree.changedBy(news), limit);
    if (from === undefined) return false;
    const above = this.order.pathTo(from - 1);
    this.timing = new WaterfallTiming(this);
    this.#tokens = this.#sumsOf(({ usage }) => usage?.total ?? 0);
    this.#errors = this.#sumsOf((event) => (this.outcomeOf(event).isError ? 1 : 0));
    this.#starts = withRoom(this.#starts, this.length);
    this.#ends = withRoom(this.#ends, this.length);
    // In a tree without times, a span is as long as its subtree.
    for (const place of above) if (this.#tree instanceof SpanRunTree) this.#placeOnAxis(place);
    yield* countUp(from, this.length, (place) => this.#placeOnAxis(place));
    if (this.#tree instanceof ConversationRunTree)
      yield* countUp(from, this.length, (index) => this.#stretchParentOf(this.length - 1 - index + from));
    for (const place of above.reverse()) this.#stretchParentOf(place);

    const { from: first, to: last } = this.#bounds;
    // The origin is a whole millisecond, so a run starts just after it, and would lose its first tick.
    const start = first === Infinity || (first > 0 && first < last / 100) ? 0 : first;
    this.extent = { from: start, to: last > start ? last : Math.max(0, last) + 1 };
    return true;
  }

  #placeOnAxis(place: number): void {
    const event = this.eventAt(place);
    if (event === undefined) return;
    const start = this.isTimed ? (event.time ?? NaN) : event.kind === 'span' ? place : event.key;
    // A step's duration is that of what led up to it.
    const duration = event.kind === 'step' ? 0 : Math.max(0, event.duration ?? 0);
    const lastInOrder = event.kind === 'span' ? place + this.sizeAt(place) : this.outcomeOf(event).key + 1;
    const end = this.isTimed ? start + duration : Math.max(start + 1, lastInOrder);
    this.#starts[place] = start;
    this.#ends[place] = end;
    if (start < this.#bounds.from) this.#bounds.from = start;
    if (end > this.#bounds.to) this.#bounds.to = end;
  }

  #stretchParentOf(place: number): void {
    const [starts, ends] = [this.#starts, this.#ends];
    const parent = this.order.parents[place] ?? -1;
    const above = this.eventAt(parent);
    // A sub-agent that was left running outlasts the call that started it.
    const stretches = above !== undefined && (this.#tree.gathers(above.key) || above.kind === 'tool_call');
    if (!stretches || Number.isNaN(starts[place])) return;
    if (!((starts[parent] ?? NaN) <= (starts[place] ?? NaN))) starts[parent] = starts[place] ?? NaN;
    if (!((ends[parent] ?? NaN) >= (ends[place] ?? NaN))) ends[parent] = ends[place] ?? NaN;
  }
}
