import type { SpanEvent, TraceEvent } from '../model/events.ts';
import { sortInSteps } from '../model/sort-in-steps.ts';
import { finish, type Steps } from '../model/steps.ts';
import { countUp, kept } from './batches.ts';
import { Census } from './census.ts';
import { interleave } from './reading-order.ts';
import { withUntoldFailures } from './span-failures.ts';
import { SpanOwners } from './span-owners.ts';
import { orderSpans } from './tree-order.ts';

/** A span's end, as an event of its own with the span's key. */
type SpanReturn = SpanEvent & { returns: true };

export function isSpan(event: TraceEvent): event is SpanEvent {
  return event.kind === 'span';
}

/** Part of a conversation: neither a span nor an agent's own screen, which only repeats what was said. */
export function isTold(event: TraceEvent): boolean {
  return event.kind !== 'span' && !(event.kind === 'output' && event.screenOnly === true);
}

export function isReturn(event: TraceEvent): boolean {
  return 'returns' in event;
}

/** Whether an event answers an earlier one, and so is drawn as a dashed arrow. */
export function isReply(event: TraceEvent): boolean {
  if (event.kind === 'step') return event.phase === 'response' || event.phase === 'verdict' || event.phase === 'end';
  return event.kind === 'tool_result' || isReturn(event);
}

/** Whether a trace of spans holds a conversation, lifted out of them. */
export function hasConversation(events: readonly TraceEvent[]): boolean {
  return events.some(({ kind }) => kind === 'message' || kind === 'tool_call');
}

/** Each span as a call and, where it crosses lanes, a return: by time, or as nested where there are no times. */
function* callsAndReturns(spans: SpanEvent[], owners: SpanOwners): Steps<TraceEvent[]> {
  const { nodes, depths } = yield* orderSpans(spans);
  const steps: SpanEvent[] = [];
  const open: SpanEvent[] = [];
  let [place, isTimed] = [0, true as boolean];
  // Each turn opens a span or closes one.
  yield* countUp(0, 2 * spans.length, () => {
    if (open.length === depths[place]) {
      const span = spans[nodes[place++] ?? 0] as SpanEvent;
      isTimed &&= span.time !== undefined;
      steps.push(span);
      open.push(span);
      return;
    }
    const span = open.pop() as SpanEvent;
    if (span.unfinished || owners.callerOf(span) === owners.ownerOf(span)) return;
    const time = span.time === undefined ? undefined : span.time + Math.max(0, span.duration ?? 0);
    steps.push({ ...span, time, returns: true } satisfies SpanReturn as SpanEvent);
  });
  return isTimed ? yield* sortInSteps(steps, (left, right) => (left.time ?? 0) - (right.time ?? 0)) : steps;
}

/**
 * What a sequence diagram shows: the conversation or, in a trace that has none, the calls between its services.
 * `events` may be a part of `all`, which the census is of.
 */
export function* findDialogue(
  events: readonly TraceEvent[],
  census: Census,
  all = events,
): Steps<readonly TraceEvent[]> {
  const told = census.spans === 0 && !census.hasOutput ? events : yield* kept(events, isTold);
  const others = yield* interleave(told, census);
  if (census.spans === 0) return others;
  if (census.speaks) return (yield* withUntoldFailures({ events: others }, events)).events;
  const calls = yield* callsAndReturns(yield* kept(events, isSpan), new SpanOwners(all, census));
  // What else was lifted only repeats a span.
  return calls.concat(yield* kept(others, ({ span }) => span === undefined));
}

export function dialogueOf(events: readonly TraceEvent[]): readonly TraceEvent[] {
  return finish(findDialogue(events, finish(new Census(events).catchUp())));
}
