import type { EventKey, ToolCallEvent, ToolResultEvent, TraceEvent } from '../model/events.ts';
import { addTo } from '../model/maps.ts';
import { isResultLeftOut } from '../report/result-left-out.ts';
import { argumentsLabel } from '../view/labels.ts';
import { shorten } from '../view/plain-text.ts';

export interface Pairing {
  callOf: Map<ToolResultEvent, ToolCallEvent>;
  unanswered: Set<TraceEvent>;
  /** Calls that waited beside another call to the same tool, so that its name does not say which a result answers. */
  ambiguous: Set<TraceEvent>;
}

function ambiguousCalls(
  events: readonly TraceEvent[],
  { callOf, unanswered }: Omit<Pairing, 'ambiguous'>,
): Set<TraceEvent> {
  const ambiguous = new Set<TraceEvent>();
  const waiting = new Map<string, { count: number; latest: ToolCallEvent }>();
  for (const event of events) {
    const call = event.kind === 'tool_result' ? callOf.get(event) : event;
    if (call?.kind !== 'tool_call' || unanswered.has(call)) continue;
    const name = `${call.actor ?? ''} ${call.name}`;
    const { count = 0, latest = call } = waiting.get(name) ?? {};
    if (call === event && count > 0) ambiguous.add(latest).add(call);
    waiting.set(name, call === event ? { count: count + 1, latest: call } : { count: count - 1, latest });
  }
  return ambiguous;
}

/** Follows the links that a reader made, and matches by id in a conversation that has none. */
export function pairCalls(events: readonly TraceEvent[]): Pairing {
  const callOf = new Map<ToolResultEvent, ToolCallEvent>();
  const unanswered = new Set<TraceEvent>();
  const linked = new Map<EventKey, ToolCallEvent>();
  const openById = new Map<string, ToolCallEvent[]>();
  for (const event of events) {
    if (event.kind === 'tool_call') {
      // A call whose result has been filtered out was still answered.
      if (event.result !== undefined) linked.set(event.key, event);
      else if (!isResultLeftOut(event)) {
        unanswered.add(event);
        addTo(openById, event.id || event.name, event);
      }
    } else if (event.kind === 'tool_result') {
      const call = event.call === undefined ? openById.get(event.id || event.name)?.pop() : linked.get(event.call);
      if (call === undefined) continue;
      callOf.set(event, call);
      unanswered.delete(call);
    }
  }
  return { callOf, unanswered, ambiguous: ambiguousCalls(events, { callOf, unanswered }) };
}

/** A call by its name and at most `length` characters about its arguments. */
export function describeCall({ name, args }: ToolCallEvent, length: number): string {
  return `${name}(${shorten(argumentsLabel(args), length)})`;
}
