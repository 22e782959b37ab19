import type { EventKey } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import { countWhile } from '../count-while.ts';
import { Moment } from './moment.ts';
import { StepClock, stepsOf, type Step } from './steps.ts';
import { Tallies } from './tallies.ts';

export type { Moment };

/** A run as a row of steps. A cursor counts the steps that have been played, from 0 to `length`. */
export class Timeline {
  readonly run: Run;
  readonly tallies: Tallies;
  readonly #clock: StepClock;
  readonly #steps: Step[];
  /** By key: the cursors at which an event begins and is complete. */
  readonly #begins: number[];
  readonly #ends: number[];
  readonly #hasSpans: boolean;
  /** Every view asks for the same one. */
  #moment: Moment | undefined;

  constructor(run: Run) {
    const { events } = run;
    this.run = run;
    this.#clock = new StepClock(events);
    this.#steps = stepsOf(events, this.#clock);
    this.#begins = new Array<number>(events.length).fill(0);
    this.#ends = this.#begins.slice();
    this.#hasSpans = events.some(({ kind }) => kind === 'span');
    this.tallies = new Tallies(events, this.#steps);
    this.#index(0);
  }

  get length(): number {
    return this.#steps.length;
  }

  /** Whether any time passes. Otherwise a replay goes by order alone. */
  get isTimed(): boolean {
    return this.timeAt(this.length) > this.timeAt(0);
  }

  /** The run as it stood after so many steps. */
  at(cursor: number): Moment {
    const played = Math.max(0, Math.min(this.length, Math.floor(cursor) || 0));
    if (this.#moment?.cursor !== played) this.#moment = new Moment(this, played);
    return this.#moment;
  }

  /** The step that was played last. */
  stepAt(cursor: number): Step | undefined {
    return this.#steps[cursor - 1];
  }

  /** Milliseconds from the run's origin. Steps before the first time share that time. */
  timeAt(cursor: number): number {
    const steps = this.#steps;
    const time = this.stepAt(cursor)?.time ?? -Infinity;
    if (time > -Infinity) return time;
    return steps[countWhile(steps.length, (index) => steps[index]?.time === -Infinity)]?.time ?? 0;
  }

  /** The cursor at which an event is first there. The system prompt always is. */
  beginOf(key: EventKey): number {
    return key < 0 ? 0 : (this.#begins[key] ?? Infinity);
  }

  /** The cursor at which an event is complete: a span has ended, or output has its last chunk. */
  endOf(key: EventKey): number {
    return key < 0 ? 0 : (this.#ends[key] ?? Infinity);
  }

  /** Appends what the run has gained. Returns false, and needs replacing, if that may belong among the earlier steps. */
  extend(): boolean {
    const { events } = this.run;
    const known = this.#begins.length;
    this.#moment = undefined;
    if (this.#hasSpans) return false;
    const added: Step[] = [];
    const last = events[known - 1];
    if (last !== undefined) this.#clock.add(added, last, (this.stepAt(this.endOf(last.key))?.stage ?? 0) + 1);
    for (const event of events.slice(known)) {
      if (event.kind === 'span') return false;
      this.#clock.add(added, event);
    }
    const from = this.length;
    if (added.some(({ time }, index) => time < ((added[index - 1] ?? this.stepAt(from))?.time ?? time))) return false;
    for (const step of added) this.#steps.push(step);
    this.#index(from);
    this.tallies.forgetLatest();
    return true;
  }

  #index(from: number): void {
    for (let cursor = from + 1; cursor <= this.length; cursor++) {
      const { key, stage } = this.#steps[cursor - 1] as Step;
      if (stage === 0) this.#begins[key] = cursor;
      this.#ends[key] = cursor;
    }
  }
}

/** Building anew may take at most one part in this many of the time. */
const REST_FACTOR = 30;
/** In milliseconds: a build that is quicker than this is never put off. */
const NEGLIGIBLE = 4;

const shared = new WeakMap<Run, { timeline: Timeline; growth: string; isSpoilt: boolean; restUntil: number }>();

/**
 * A run's timeline, shared by all who ask. It grows with the run. Where it must be built anew, as with spans, a large
 * one lags behind for a moment; `lagOf` says how long.
 */
export function timelineOf(run: Run, revision: number): Timeline {
  const growth = `${revision} ${run.records.length}`;
  const known = shared.get(run);
  if (known !== undefined) {
    if (known.growth !== growth) known.isSpoilt ||= !known.timeline.extend();
    known.growth = growth;
    if (!known.isSpoilt || Date.now() < known.restUntil) return known.timeline;
  }
  const start = Date.now();
  const timeline = new Timeline(run);
  const cost = Date.now() - start;
  const restUntil = cost < NEGLIGIBLE ? 0 : Date.now() + REST_FACTOR * cost;
  shared.set(run, { timeline, growth, isSpoilt: false, restUntil });
  return timeline;
}

/** Milliseconds until `timelineOf` will give a newer timeline, if it is holding one back. */
export function lagOf(run: Run): number | undefined {
  const known = shared.get(run);
  return known?.isSpoilt ? Math.max(0, known.restUntil - Date.now()) : undefined;
}
