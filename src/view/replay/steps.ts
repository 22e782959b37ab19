import { eachInSteps } from '../../model/each-in-steps.ts';
import type { EventKey, SpanEvent, TraceEvent } from '../../model/events.ts';
import { addTo } from '../../model/maps.ts';
import { sortInSteps } from '../../model/sort-in-steps.ts';
import type { Steps } from '../../model/steps.ts';
import { countUp, kept } from '../batches.ts';
import { isSpan } from '../dialogue.ts';
import { orderSpans } from '../tree-order.ts';

/** One thing that happens in a replay: an event, a further chunk of output, or the end of a span. */
export interface Step {
  key: EventKey;
  /** Never before the step before it. -Infinity until something in the run has a time. */
  time: number;
  /** 0 where the event begins. After that, the number of the chunk, or 1 for a span's end. */
  stage: number;
}

/** Turns events into steps. Each agent's keep the order of the log, whatever its clock says. */
export class StepClock {
  readonly #byActor = new Map<string | undefined, number>();
  readonly #events: readonly TraceEvent[];
  #latest = -Infinity;

  constructor(events: readonly TraceEvent[]) {
    this.#events = events;
  }

  /** Adds the steps of an event that is no span, from stage `from` on. */
  add(steps: Step[], event: TraceEvent, from = 0): void {
    const chunks = event.kind === 'output' ? event.chunks : undefined;
    const { key, actor, parent } = event;
    // A sub-agent does nothing before the call that starts it.
    const notBefore = (parent === undefined ? undefined : this.#events[parent]?.time) ?? -Infinity;
    for (let stage = from; stage < (chunks?.length || 1); stage++) {
      const own = stage === 0 ? event.time : chunks?.[stage]?.time;
      const before = this.#byActor.get(actor);
      const time = Math.max(own ?? this.#latest, before ?? -Infinity, notBefore);
      this.#byActor.set(actor, (this.#latest = time));
      steps.push({ key, time, stage });
    }
  }
}

/** Whether an event was lifted from what went into its span, and not from what came out. */
function isFromInput(event: TraceEvent, span: SpanEvent): boolean {
  if (event.time !== undefined && span.time !== undefined && span.duration) return event.time <= span.time;
  if (event.kind === 'tool_call') return span.type === 'tool';
  return event.kind === 'message' ? event.role !== 'assistant' : event.kind === 'tool_result' && span.type !== 'tool';
}

/** The starts and ends of spans as they nest, with what was lifted from each just inside them. */
function* spanSteps(spans: SpanEvent[], lifted: readonly (TraceEvent[] | undefined)[]): Steps<Step[]> {
  const steps: Step[] = [];
  const open: { span: SpanEvent; start: number }[] = [];
  let latest = -Infinity;
  const push = (key: EventKey, time: number, stage: number): void =>
    void steps.push({ key, time: (latest = time), stage });
  const lift = (span: SpanEvent, start: number, fromInput: boolean): void => {
    for (const event of lifted[span.key] ?? [])
      if (isFromInput(event, span) === fromInput) push(event.key, Math.max(event.time ?? latest, start), 0);
  };
  const { nodes, depths } = yield* orderSpans(spans);
  let place = 0;
  // Each turn opens a span or closes one.
  yield* countUp(0, 2 * spans.length, () => {
    if (open.length === depths[place]) {
      const span = spans[nodes[place++] ?? 0] as SpanEvent;
      // Clocks differ between services, but nothing begins before what started it.
      const start = Math.max(span.time ?? latest, open.at(-1)?.start ?? -Infinity);
      push(span.key, start, 0);
      lift(span, start, true);
      open.push({ span, start });
      return;
    }
    const { span, start } = open.pop() as (typeof open)[number];
    lift(span, start, false);
    const end = span.time === undefined ? latest : span.time + (span.duration ?? 0);
    if (!span.unfinished) push(span.key, Math.max(start, end), 1);
  });
  return steps;
}

function byTime(left: Step, right: Step): number {
  return left.time < right.time ? -1 : left.time > right.time ? 1 : 0;
}

/** Moves each result that the clocks put before its call to just after it. */
function* withCallsFirst(steps: Step[], events: readonly TraceEvent[]): Steps<Step[]> {
  const hasBegun = new Uint8Array(events.length);
  const early = new Map<EventKey, Step[]>();
  const ordered: Step[] = [];
  yield* eachInSteps(steps, (step) => {
    const event = events[step.key];
    if (event?.kind === 'tool_result' && events[event.call ?? -1]?.kind === 'tool_call' && !hasBegun[event.call ?? 0]) {
      addTo(early, event.call ?? 0, step);
      return;
    }
    hasBegun[step.key] = 1;
    ordered.push(step);
    if (early.size > 0) for (const result of early.get(step.key) ?? []) ordered.push({ ...result, time: step.time });
  });
  return ordered;
}

/** Every step of a run: by time and, where times are equal or missing, in the order of the log or of the tree. */
export function* stepsOf(events: readonly TraceEvent[], clock: StepClock): Steps<Step[]> {
  const spans = yield* kept(events, isSpan);
  const isLifted = ({ span }: TraceEvent): boolean => span !== undefined && events[span]?.kind === 'span';
  const lifted = new Array<TraceEvent[] | undefined>(spans.length > 0 ? events.length : 0);
  if (spans.length > 0)
    yield* eachInSteps(
      events,
      (event) => !isSpan(event) && isLifted(event) && (lifted[event.span ?? 0] ??= []).push(event),
    );
  const steps = yield* spanSteps(spans, lifted);
  yield* eachInSteps(events, (event) => isSpan(event) || isLifted(event) || clock.add(steps, event));
  let isOrdered = spans.length === 0;
  yield* eachInSteps(steps, ({ time }, index) => (isOrdered &&= time >= (steps[index - 1]?.time ?? time)));
  if (isOrdered) return steps;
  return yield* withCallsFirst(yield* sortInSteps(steps, byTime), events);
}
