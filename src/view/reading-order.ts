import { eachInSteps } from '../model/each-in-steps.ts';
import type { EventKey, TraceEvent } from '../model/events.ts';
import { sortInSteps } from '../model/sort-in-steps.ts';
import { finish, type Steps } from '../model/steps.ts';
import { countUp } from './batches.ts';
import type { Census } from './census.ts';
import { treeOrder, type TreeOrder } from './tree-order.ts';

export interface PlacedEvent {
  event: TraceEvent;
  /** 0 on the main thread, 1 in a sub-agent, 2 in a sub-agent of that. */
  depth: number;
}

/** Events in the order in which they are read. A depth that is missing is 0. */
export interface Story {
  events: readonly TraceEvent[];
  depths?: Int32Array;
}

/** Every event once, in the order of the log, except that a sub-agent's events follow the call that started it. */
export function* nestUnderCalls(events: readonly TraceEvent[]): Steps<Story> {
  // Keys are looked up, since a filtered list has gaps.
  const positionOf = new Map<EventKey | undefined, number>();
  yield* eachInSteps(events, ({ parent }) => parent !== undefined && positionOf.set(parent, -1));
  if (positionOf.size === 0) return { events };
  yield* eachInSteps(
    events,
    ({ kind, key }, at) => kind === 'tool_call' && positionOf.has(key) && positionOf.set(key, at),
  );
  const parentOf = new Int32Array(events.length);
  yield* eachInSteps(events, ({ parent }, position) => (parentOf[position] = positionOf.get(parent) ?? -1));
  return yield* storyFrom(events, yield* treeOrder(parentOf));
}

/**
 * The agents' events among each other by time, where the log has them otherwise. Each agent's keep their order, and
 * follow the call that started it.
 */
export function* interleave(events: readonly TraceEvent[], { lastOutOfTurn }: Census): Steps<readonly TraceEvent[]> {
  if (lastOutOfTurn === undefined) return events;
  const timed: { event: TraceEvent; time: number }[] = [];
  const reached = new Map<string | undefined, number>();
  yield* eachInSteps((yield* nestUnderCalls(events)).events, (event) => {
    const start = event.parent === undefined ? undefined : timed.at(-1)?.time;
    const floor = reached.get(event.actor) ?? start ?? Number.MIN_SAFE_INTEGER;
    const time = Math.max(floor, event.time ?? floor);
    reached.set(event.actor, time);
    timed.push({ event, time });
  });
  return (yield* sortInSteps(timed, (left, right) => left.time - right.time)).map(({ event }) => event);
}

export function* storyFrom(listed: readonly TraceEvent[], { nodes, depths }: TreeOrder): Steps<Story> {
  const events: TraceEvent[] = [];
  yield* countUp(0, nodes.length, (place) => events.push(listed[nodes[place] ?? 0] as TraceEvent));
  return { events, depths };
}

export function* placedEvents({ events, depths }: Story): Generator<PlacedEvent, void> {
  for (let place = 0; place < events.length; place++)
    yield { event: events[place] as TraceEvent, depth: depths?.[place] ?? 0 };
}

export function readingOrder(events: readonly TraceEvent[]): Generator<PlacedEvent, void> {
  return placedEvents(finish(nestUnderCalls(events)));
}
