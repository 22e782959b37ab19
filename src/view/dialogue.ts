import type { SpanEvent, TraceEvent } from '../model/events.ts';
import { withUntoldFailures } from './span-failures.ts';
import { SpanOwners } from './span-owners.ts';
import { spanOrder } from './tree-order.ts';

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
function callsAndReturns(spans: SpanEvent[]): SpanEvent[] {
  const owners = new SpanOwners(spans);
  const { nodes, depths } = spanOrder(spans);
  const steps: SpanEvent[] = [];
  const open: SpanEvent[] = [];
  const closeTo = (depth: number): void => {
    for (const span of open.splice(depth).reverse()) {
      if (span.unfinished || owners.callerOf(span) === owners.ownerOf(span)) continue;
      const time = span.time === undefined ? undefined : span.time + Math.max(0, span.duration ?? 0);
      steps.push({ ...span, time, returns: true } satisfies SpanReturn as SpanEvent);
    }
  };
  for (const [place, node] of nodes.entries()) {
    const span = spans[node];
    if (span === undefined) continue;
    closeTo(depths[place] ?? 0);
    steps.push(span);
    open.push(span);
  }
  closeTo(0);
  return spans.every(({ time }) => time !== undefined)
    ? steps.sort((left, right) => (left.time ?? 0) - (right.time ?? 0))
    : steps;
}

/** What a sequence diagram shows: the conversation or, in a trace that has none, the calls between its services. */
export function dialogueOf(events: readonly TraceEvent[]): readonly TraceEvent[] {
  if (events.every(isTold)) return events;
  const others = events.filter(isTold);
  const itself = (event: TraceEvent): TraceEvent => event;
  if (hasConversation(others)) return withUntoldFailures(others, events, itself, itself);
  // What else was lifted only repeats a span.
  return [...callsAndReturns(events.filter(isSpan)), ...others.filter(({ span }) => span === undefined)];
}
