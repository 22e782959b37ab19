import type { EventKey, SpanEvent, TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import type { News } from './arrivals.ts';
import { isSpan, isTold } from './dialogue.ts';
import type { TreeShape } from './growing-tree.ts';
import { rankOfSpan } from './tree-order.ts';

/** Which events of a run are nodes of its tree, and where each hangs. */
export interface RunTree extends TreeShape {
  /** The nodes among new events, and the earlier nodes that have changed since. */
  changedBy(news: News): EventKey[];
  /** A turn or an attempt, which lasts as long as what is under it. */
  gathers(key: EventKey): boolean;
}

/** Spans under their parents, siblings by when they began. */
export class SpanRunTree implements RunTree {
  readonly #events: readonly TraceEvent[];

  constructor({ events }: Run) {
    this.#events = events;
  }

  parentOf(key: EventKey): EventKey {
    return this.#events[key]?.parent ?? -1;
  }

  rankOf(key: EventKey): number {
    return rankOfSpan(this.#events[key] as SpanEvent);
  }

  gathers(): boolean {
    return false;
  }

  changedBy({ added, amended }: News): EventKey[] {
    return amended
      .concat(added)
      .filter(isSpan)
      .map(({ key }) => key);
  }
}

/**
 * A run without spans. A prompt, or the start of an attempt, gathers what follows it; a call stands for itself and its
 * result; a sub-agent hangs from the call that started it.
 */
export class ConversationRunTree implements RunTree {
  readonly #run: Run;
  readonly #parents: EventKey[] = [];
  readonly #gatherers = new Set<EventKey>();
  #turn = -1;

  constructor(run: Run) {
    this.#run = run;
  }

  parentOf(key: EventKey): EventKey {
    return this.#parents[key] ?? -1;
  }

  rankOf(): number {
    return 0;
  }

  gathers(key: EventKey): boolean {
    return this.#gatherers.has(key);
  }

  changedBy({ added, amended }: News): EventKey[] {
    const first = added[0]?.key ?? Infinity;
    const attemptStarts = new Map<EventKey, EventKey | undefined>();
    for (const { inferred, events } of this.#run.attempts)
      if (!inferred && (events.at(-1) ?? -1) >= first) for (const key of events) attemptStarts.set(key, events[0]);
    const changed: EventKey[] = [];
    for (const event of amended) {
      const { key, parent = this.parentOf(key), duration } = event;
      const isNode = isTold(event) && (event.kind !== 'tool_result' || event.call === undefined);
      if (isNode && (parent !== this.parentOf(key) || duration !== undefined)) changed.push(key);
      this.#parents[key] = parent;
    }
    for (const event of added.filter(isTold)) {
      this.#parents[event.key] = this.#hang(event, attemptStarts.get(event.key));
      const call = event.kind === 'tool_result' ? event.call : undefined;
      if (call === undefined || call < first) changed.push(call ?? event.key);
    }
    return changed;
  }

  #hang(event: TraceEvent, attemptStart: EventKey | undefined): EventKey {
    if (attemptStart !== undefined && attemptStart !== event.key) return attemptStart;
    if (attemptStart !== undefined) {
      this.#gatherers.add(event.key);
      return this.#turn;
    }
    if (event.parent !== undefined) return event.parent;
    const opensTurn =
      (event.kind === 'message' && event.role === 'user') || (event.kind === 'step' && event.phase === 'start');
    if (!opensTurn) return this.#turn;
    this.#gatherers.add((this.#turn = event.key));
    return -1;
  }
}
