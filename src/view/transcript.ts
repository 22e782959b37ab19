import { eachInSteps } from '../model/each-in-steps.ts';
import type { EventKey, TraceEvent } from '../model/events.ts';
import { finish, type Steps } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { MAX_GROWTH } from './arrivals.ts';
import { kept } from './batches.ts';
import { Census } from './census.ts';
import { ConversationArrivals } from './conversation-arrivals.ts';
import { isSpan, isTold } from './dialogue.ts';
import { systemPromptOf } from './labels.ts';
import type { Outline } from './outline.ts';
import { nestUnderCalls, placedEvents, storyFrom, type PlacedEvent, type Story } from './reading-order.ts';
import { RowIndex } from './row-index.ts';
import { censusOf } from './run-census.ts';
import { withUntoldFailures } from './span-failures.ts';
import { orderSpans } from './tree-order.ts';
import { withRoom } from './with-room.ts';

/**
 * Each event once, as one would read them: the conversation, with the failed spans that it does not tell of, or, in a
 * trace that has none, the tree of spans.
 */
function* tell(events: readonly TraceEvent[], { spans, speaks, hasOutput }: Census): Steps<Story> {
  const others = spans > 0 || hasOutput ? yield* kept(events, isTold) : events;
  if (spans === 0) return yield* nestUnderCalls(others);
  if (speaks) return yield* withUntoldFailures(yield* nestUnderCalls(others), events);
  const listed = yield* kept(events, isSpan);
  const tree = yield* storyFrom(listed, yield* orderSpans(listed));
  return { ...tree, events: tree.events.concat(yield* kept(others, ({ span }) => span === undefined)) };
}

export function storyOf(events: readonly TraceEvent[]): Generator<PlacedEvent, void> {
  return placedEvents(finish(tell(events, finish(new Census(events).catchUp()))));
}

/** The rows of a transcript. A call's row holds its result too. */
export class Transcript implements Outline {
  readonly #events: TraceEvent[] = [];
  #depths: Int32Array = new Int32Array(0);
  #sizes: Int32Array = new Int32Array(0);
  readonly #index: RowIndex;
  readonly #arrivals: ConversationArrivals;

  private constructor(run: Run) {
    this.#index = new RowIndex(run.events);
    this.#arrivals = new ConversationArrivals(run);
  }

  /** Of some events alone, it is a sketch, and must not be grown. */
  static *of(run: Run, some?: readonly TraceEvent[]): Steps<Transcript> {
    const transcript = new Transcript(run);
    const prompt = systemPromptOf(run);
    const story = yield* tell(some ?? run.events.slice(), censusOf(run));
    if (prompt !== undefined) yield* transcript.#append({ events: [prompt] });
    yield* transcript.#append(story);
    return transcript;
  }

  get speaks(): boolean {
    return this.#arrivals.speaks;
  }

  get length(): number {
    return this.#events.length;
  }

  /** A sub-agent's new events go under its call, so the story is told again from the earliest such call. */
  grow(): boolean {
    const added = this.#arrivals.take();
    if (added === undefined) return false;
    let from = this.length;
    for (const { parent } of added) {
      const call = parent === undefined ? -1 : this.#index.ownRowOf(parent);
      if (call >= 0) from = Math.min(from, call);
    }
    while (this.depthAt(from) > 0) from--;
    if (this.length - from > MAX_GROWTH) return false;
    const retold = this.#events.splice(from);
    for (const [offset, event] of retold.entries()) this.#index.unset(event, from + offset);
    finish(this.#append(finish(nestUnderCalls(retold.concat(added)))));
    return true;
  }

  eventAt(place: number): TraceEvent | undefined {
    return this.#events[place];
  }

  /** 0 on the main thread, 1 in a sub-agent, 2 in a sub-agent of that. */
  depthAt(place: number): number {
    return place < this.length ? (this.#depths[place] ?? 0) : 0;
  }

  placeOf(key: EventKey | undefined): number {
    return this.#index.rowOf(key);
  }

  sizeAt(place: number): number {
    return this.#sizes[place] || 1;
  }

  *#append({ events, depths }: Story): Steps {
    this.#depths = withRoom(this.#depths, this.length + events.length);
    this.#sizes = withRoom(this.#sizes, this.length + events.length);
    const open: number[] = [];
    const closeTo = (depth: number): void => {
      while (open.length > depth) {
        const place = open.pop() ?? 0;
        this.#sizes[place] = this.length - place;
      }
    };
    yield* eachInSteps(events, (event, position) => {
      if (event.kind === 'tool_result' && event.call !== undefined) return;
      const place = this.length;
      closeTo((this.#depths[place] = depths?.[position] ?? 0));
      this.#index.set(event, place);
      open.push(place);
      this.#events.push(event);
    });
    closeTo(0);
  }
}
