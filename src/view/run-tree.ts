import { eachInSteps } from '../model/each-in-steps.ts';
import type { EventKey, SpanEvent, TraceEvent } from '../model/events.ts';
import type { Steps } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import type { News } from './arrivals.ts';
import { isSpan, isTold } from './dialogue.ts';
import type { TreeShape } from './growing-tree.ts';
import { rankOfSpan } from './tree-order.ts';
import { withRoom } from './with-room.ts';

/** Which events of a run are nodes of its tree, and where each hangs. */
export interface RunTree extends TreeShape {
  /** The nodes among new events, and the earlier nodes that have changed since. */
  changedBy(news: News): Steps<EventKey[]>;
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

  *changedBy({ added, amended }: News): Steps<EventKey[]> {
    const keys: EventKey[] = [];
    for (const events of [amended, added]) yield* eachInSteps(events, (event) => isSpan(event) && keys.push(event.key));
    return keys;
  }
}

/**
 * A run without spans. A prompt, or the start of an attempt, gathers what follows it; a call stands for itself and its
 * result; a sub-agent hangs from the call that started it.
 */
export class ConversationRunTree implements RunTree {
  readonly #run: Run;
  /** By key: one more than the parent's key, and 1 for a gatherer. */
  #parentsAfter: Int32Array = new Int32Array(0);
  #gathers: Uint8Array = new Uint8Array(0);
  #turn = -1;

  constructor(run: Run) {
    this.#run = run;
  }

  parentOf(key: EventKey): EventKey {
    return (this.#parentsAfter[key] ?? 0) - 1;
  }

  rankOf(): number {
    return 0;
  }

  gathers(key: EventKey): boolean {
    return this.#gathers[key] === 1;
  }

  *changedBy({ added, amended }: News): Steps<EventKey[]> {
    const first = added[0]?.key ?? Infinity;
    const last = added.at(-1)?.key ?? -1;
    this.#parentsAfter = withRoom(this.#parentsAfter, last + 1);
    this.#gathers = withRoom(this.#gathers, last + 1);
    // By key from `first`: one more than the first key of its recorded attempt.
    const attemptStarts = new Int32Array(Math.max(0, last + 1 - first));
    if (this.#run.attempts[0]?.inferred === false)
      yield* eachInSteps(this.#run.attempts, ({ inferred, events }) => {
        const [start = Infinity] = events;
        if (inferred || start > last || (events.at(-1) ?? -1) < first) return;
        for (const key of events) attemptStarts[key - first] = start + 1;
      });
    const changed: EventKey[] = [];
    for (const event of amended) {
      const { key, parent = this.parentOf(key), duration } = event;
      const isNode = isTold(event) && (event.kind !== 'tool_result' || event.call === undefined);
      if (isNode && (parent !== this.parentOf(key) || duration !== undefined)) changed.push(key);
      this.#parentsAfter[key] = parent + 1;
    }
    yield* eachInSteps(added, (event) => {
      if (!isTold(event)) return;
      this.#parentsAfter[event.key] = this.#hang(event, (attemptStarts[event.key - first] ?? 0) - 1) + 1;
      const call = event.kind === 'tool_result' ? event.call : undefined;
      if (call === undefined || call < first) changed.push(call ?? event.key);
    });
    return changed;
  }

  #hang(event: TraceEvent, attemptStart: EventKey): EventKey {
    if (attemptStart >= 0 && attemptStart !== event.key) return attemptStart;
    if (attemptStart >= 0) {
      this.#gathers[event.key] = 1;
      return this.#turn;
    }
    if (event.parent !== undefined) return event.parent;
    const opensTurn =
      (event.kind === 'message' && event.role === 'user') || (event.kind === 'step' && event.phase === 'start');
    if (!opensTurn) return this.#turn;
    this.#gathers[(this.#turn = event.key)] = 1;
    return -1;
  }
}
