import type { EventKey, TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import { ConversationArrivals } from './conversation-arrivals.ts';
import { hasConversation, isSpan, isTold } from './dialogue.ts';
import { systemPromptOf } from './labels.ts';
import type { Outline } from './outline.ts';
import { readingOrder, type PlacedEvent } from './reading-order.ts';
import { RowIndex } from './row-index.ts';
import { withUntoldFailures } from './span-failures.ts';
import { spanOrder } from './tree-order.ts';

/**
 * Each event once, as one would read them: the conversation, with the failed spans that it does not tell of, or, in a
 * trace that has none, the tree of spans.
 */
export function* storyOf(events: readonly TraceEvent[]): Generator<PlacedEvent, void> {
  const spans = events.filter(isSpan);
  const others = events.filter(isTold);
  if (spans.length === 0) {
    yield* readingOrder(others);
    return;
  }
  if (hasConversation(others)) {
    const onMainThread = ({ event, depth }: PlacedEvent): TraceEvent | undefined => (depth === 0 ? event : undefined);
    yield* withUntoldFailures([...readingOrder(others)], events, onMainThread, (event) => ({ event, depth: 0 }));
    return;
  }
  const { nodes, depths } = spanOrder(spans);
  for (const [place, node] of nodes.entries()) if (spans[node]) yield { event: spans[node], depth: depths[place] ?? 0 };
  for (const event of others) if (event.span === undefined) yield { event, depth: 0 };
}

/** The rows of a transcript. A call's row holds its result too. */
export class Transcript implements Outline {
  readonly entries: PlacedEvent[] = [];
  readonly #sizes: number[] = [];
  readonly #index: RowIndex;
  readonly #arrivals: ConversationArrivals;

  constructor(run: Run) {
    const prompt = systemPromptOf(run);
    this.#index = new RowIndex(run.events);
    this.#arrivals = new ConversationArrivals(run);
    if (prompt !== undefined) this.#append([{ event: prompt, depth: 0 }]);
    this.#append(storyOf(run.events));
  }

  get speaks(): boolean {
    return this.#arrivals.speaks;
  }

  get length(): number {
    return this.entries.length;
  }

  /** A sub-agent's new events go under its call, so the story is told again from the earliest such call. */
  grow(): boolean {
    const added = this.#arrivals.take();
    if (added === undefined) return false;
    const { entries } = this;
    let from = entries.length;
    for (const { parent } of added) {
      const call = parent === undefined ? -1 : this.#index.ownRowOf(parent);
      if (call >= 0) from = Math.min(from, call);
    }
    while ((entries[from]?.depth ?? 0) > 0) from--;
    const retold = entries.splice(from).map(({ event }) => event);
    for (const [offset, event] of retold.entries()) this.#index.unset(event, from + offset);
    this.#append(readingOrder([...retold, ...added]));
    return true;
  }

  eventAt(place: number): TraceEvent | undefined {
    return this.entries[place]?.event;
  }

  placeOf(key: EventKey | undefined): number {
    return this.#index.rowOf(key);
  }

  sizeAt(place: number): number {
    return this.#sizes[place] ?? 1;
  }

  #append(story: Iterable<PlacedEvent>): void {
    const { entries } = this;
    const open: number[] = [];
    const closeTo = (depth: number): void => {
      while (open.length > depth) {
        const place = open.pop() ?? 0;
        this.#sizes[place] = entries.length - place;
      }
    };
    for (const entry of story) {
      if (entry.event.kind === 'tool_result' && entry.event.call !== undefined) continue;
      closeTo(entry.depth);
      this.#index.set(entry.event, entries.length);
      this.#sizes[entries.length] = 1;
      open.push(entries.length);
      entries.push(entry);
    }
    closeTo(0);
  }
}
