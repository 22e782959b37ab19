import { eachInSteps } from '../model/each-in-steps.ts';
import type { EventKey, SpanEvent, TraceEvent } from '../model/events.ts';
import { sortInSteps } from '../model/sort-in-steps.ts';
import type { Steps } from '../model/steps.ts';
import { kept } from './batches.ts';
import type { Story } from './reading-order.ts';

function firstLine(text: string | undefined): string {
  return /\S.*/.exec(text ?? '')?.[0].trimEnd() ?? '';
}

function endOf({ time, duration = 0 }: SpanEvent): number {
  return time === undefined ? Number.MAX_VALUE : time + Math.max(0, duration);
}

/** The failed spans that a conversation does not tell of, as they ended. An error that only passed upwards counts once. */
export function* untoldFailures(events: readonly TraceEvent[]): Steps<SpanEvent[]> {
  const failed = new Map<EventKey | undefined, SpanEvent>();
  const others: TraceEvent[] = [];
  yield* eachInSteps(events, (event) => {
    if (event.isError && event.kind === 'span') failed.set(event.key, event);
    else if (event.isError) others.push(event);
  });
  if (failed.size === 0) return [];
  const told = new Set<EventKey | undefined>();
  const toldByTool = new Set<string>();
  yield* eachInSteps(others, (event) => {
    told.add(event.span);
    if (event.kind === 'tool_result') toldByTool.add(firstLine(event.text));
  });
  const spans = [...failed.values()];
  yield* eachInSteps(spans, (span) => {
    const message = firstLine(span.error);
    if (span.type === 'tool' && toldByTool.has(message)) told.add(span.key);
    const parent = failed.get(span.parent);
    if (parent !== undefined && [message, ''].includes(firstLine(parent.error))) told.add(parent.key);
  });
  const untold = yield* kept(spans, ({ key }) => !told.has(key));
  return yield* sortInSteps(untold, (left, right) => endOf(left) - endOf(right));
}

/** A conversation with those failures put in by time, on its main thread. */
export function* withUntoldFailures(story: Story, all: readonly TraceEvent[]): Steps<Story> {
  const failures = yield* untoldFailures(all);
  if (failures.length === 0) return story;
  const events: TraceEvent[] = [];
  const depths = new Int32Array(story.events.length + failures.length);
  let next = 0;
  yield* eachInSteps(story.events, (event, place) => {
    const depth = story.depths?.[place] ?? 0;
    const time = (depth === 0 ? event.time : undefined) ?? -Infinity;
    for (let span = failures[next]; span !== undefined && endOf(span) < time; span = failures[++next])
      events.push(span);
    depths[events.push(event) - 1] = depth;
  });
  return { events: events.concat(failures.slice(next)), depths };
}
