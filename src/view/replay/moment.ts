import type { EventKey, OutputEvent, SpanEvent, TraceEvent } from '../../model/events.ts';
import type { Attempt, Run } from '../../model/trace.ts';
import type { Timeline } from './timeline.ts';

const TOKEN_CHARACTER = /[\w+/=-]/;
const LONGEST_TOKEN = 4096;

/** The text before `offset`, less any word that this cuts: half a credential would escape its mask. */
function textBefore(text: string, offset: number): string {
  let end = offset;
  if (TOKEN_CHARACTER.test(text.charAt(end)))
    while (end > offset - LONGEST_TOKEN && TOKEN_CHARACTER.test(text.charAt(end - 1))) end--;
  // The end of a colour code looks like the start of a word.
  const escape = text.lastIndexOf('\x1b', end - 1);
  const cutsCode = end < offset && escape >= 0 && /^.\[?[\d;?]*$/.test(text.slice(escape, end));
  return text.slice(0, cutsCode ? escape : end);
}

/** A run as it stood at a cursor. Nothing is worked out until it is asked for. */
export class Moment {
  readonly cursor: number;
  readonly #timeline: Timeline;
  #run: Run | undefined;
  #recoveries: Map<EventKey | undefined, number> | undefined;

  constructor(timeline: Timeline, cursor: number) {
    this.#timeline = timeline;
    this.cursor = cursor;
  }

  /** Milliseconds from the run's origin. */
  get time(): number {
    return this.#timeline.timeAt(this.cursor);
  }

  /** The event of the step that was played last. */
  get key(): EventKey | undefined {
    return this.#timeline.stepAt(this.cursor)?.key;
  }

  /** The status, duration, errors, attempts and sums so far. `events` still has every event, so that keys hold. */
  get run(): Run {
    return (this.#run ??= this.#isOver ? this.#timeline.run : this.#runSoFar());
  }

  get #isOver(): boolean {
    return this.cursor >= this.#timeline.length;
  }

  happened(key: EventKey): boolean {
    return this.#timeline.beginOf(key) <= this.cursor;
  }

  /** A span has ended, or output has its last chunk. Anything else ends as it happens. */
  ended(key: EventKey): boolean {
    return this.#timeline.endOf(key) <= this.cursor;
  }

  /** An event without what came later. It is the same object where nothing did. */
  asOf<Event extends TraceEvent>(event: Event): Event;
  asOf(event: TraceEvent): TraceEvent {
    if (this.#isOver) return event;
    if (event.kind === 'tool_call' && event.result !== undefined && !this.happened(event.result))
      return { ...event, result: undefined, duration: undefined };
    if (event.kind === 'span' && (event.unfinished || !this.ended(event.key))) return this.#openSpan(event);
    if (event.kind === 'output' && !this.ended(event.key)) return this.#outputSoFar(event);
    return event.recovered && !this.#hasRecovered(event) ? { ...event, recovered: undefined } : event;
  }

  #openSpan(span: SpanEvent): SpanEvent {
    const { duration, output, error, isError, recovered, usage, restatedUsage, cost, ...known } = span;
    const now = this.time;
    // What has no time of its own is known only once the span is over.
    return { ...known, unfinished: true, logs: span.logs?.filter(({ time = Infinity }) => time <= now) };
  }

  #outputSoFar(event: OutputEvent): OutputEvent {
    const timeline = this.#timeline;
    const { key, text, chunks = [] } = event;
    // Another agent's steps may lie between the chunks.
    let cursor = this.cursor;
    while (cursor > timeline.beginOf(key) && timeline.stepAt(cursor)?.key !== key) cursor--;
    const stage = this.happened(key) ? (timeline.stepAt(cursor)?.stage ?? 0) : 0;
    const latest = chunks[stage]?.time;
    return {
      ...event,
      text: textBefore(text, chunks[stage + 1]?.offset ?? text.length),
      chunks: chunks.slice(0, stage + 1),
      duration: latest === undefined || event.time === undefined ? undefined : latest - event.time,
    };
  }

  /** An error is put right when a later attempt at the same thing succeeds or, failing that, when the run ends. */
  #hasRecovered({ key, span, parent }: TraceEvent): boolean {
    const recoveries = (this.#recoveries ??= this.#findRecoveries());
    return (recoveries.get(key) ?? recoveries.get(span) ?? recoveries.get(parent) ?? Infinity) <= this.cursor;
  }

  #findRecoveries(): Map<EventKey | undefined, number> {
    const recoveries = new Map<EventKey | undefined, number>();
    const successes = new Map<EventKey, number>();
    for (const { status, group, events, failure } of this.#timeline.run.attempts.toReversed()) {
      const cursor = successes.get(group);
      if (status === 'success') successes.set(group, this.#timeline.endOf(events.at(-1) ?? group));
      else if (cursor !== undefined) for (const key of [...events, failure ?? group]) recoveries.set(key, cursor);
    }
    return recoveries;
  }

  #attemptSoFar(attempt: Attempt, isLatest: boolean): Attempt {
    const { events, failure, repair, status } = attempt;
    if (!isLatest && events.every((key) => this.ended(key))) return attempt;
    const isOver =
      status === 'error' && failure !== undefined ? this.ended(failure) : events.every((key) => this.ended(key));
    return {
      ...attempt,
      events: events.filter((key) => this.happened(key)),
      repair: repair !== undefined && this.happened(repair) ? repair : undefined,
      wait: undefined,
      ...(isOver ? {} : { status: 'running', failure: undefined, duration: undefined }),
    };
  }

  #runSoFar(): Run {
    const timeline = this.#timeline;
    const { run } = timeline;
    const errors = run.errors.filter((key) => this.ended(key));
    // Whoever counts the errors that still stand looks them up in `events`.
    let { events } = run;
    for (const key of errors) {
      const error = run.events[key];
      if (!error?.recovered || this.#hasRecovered(error)) continue;
      if (events === run.events) events = events.slice();
      events[key] = this.asOf(error);
    }
    const begun = run.attempts.filter(({ events: [first], group }) => this.happened(first ?? group));
    const latest = new Map(begun.map((attempt) => [attempt.group, attempt]));
    return {
      ...run,
      ...timeline.tallies.at(this.cursor),
      status: 'running',
      statusRecorded: false,
      duration: run.duration === undefined || !timeline.isTimed ? undefined : this.time - timeline.timeAt(0),
      events,
      errors,
      attempts: begun.map((attempt) => this.#attemptSoFar(attempt, latest.get(attempt.group) === attempt)),
    };
  }
}
