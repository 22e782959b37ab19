import type { EventKey } from '../../model/events.ts';
import { finish, type Steps } from '../../model/steps.ts';
import type { Run } from '../../model/trace.ts';
import { MAX_GROWTH } from '../arrivals.ts';
import { countUp } from '../batches.ts';
import { countWhile } from '../count-while.ts';
import { censusOf } from '../run-census.ts';
import { withRoom } from '../with-room.ts';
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
  #begins: Int32Array = new Int32Array(0);
  #ends: Int32Array = new Int32Array(0);
  /** How many events have steps. */
  #known = 0;
  /** Every view asks for the same one. */
  #moment: Moment | undefined;

  private constructor(run: Run, clock: StepClock, steps: Step[]) {
    this.run = run;
    this.#clock = clock;
    this.#steps = steps;
    this.tallies = new Tallies(run.events, steps);
  }

  static *of(run: Run): Steps<Timeline> {
    const events = run.events.slice();
    const clock = new StepClock(run.events);
    const timeline = new Timeline(run, clock, yield* stepsOf(events, clock));
    yield* timeline.#index(0, events.length);
    return timeline;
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
    return key < 0 ? 0 : this.#begins[key] || Infinity;
  }

  /** The cursor at which an event is complete: a span has ended, or output has its last chunk. */
  endOf(key: EventKey): number {
    return key < 0 ? 0 : this.#ends[key] || Infinity;
  }

  /** Appends what the run has gained. Returns false, and needs replacing, if that may belong among the earlier steps. */
  extend(): boolean {
    const { events } = this.run;
    const known = this.#known;
    this.#moment = undefined;
    if (censusOf(this.run).spans > 0 || events.length - known > MAX_GROWTH) return false;
    const added: Step[] = [];
    const last = events[known - 1];
    if (last !== undefined) this.#clock.add(added, last, (this.stepAt(this.endOf(last.key))?.stage ?? 0) + 1);
    for (const event of events.slice(known)) this.#clock.add(added, event);
    const from = this.length;
    if (added.some(({ time }, index) => time < ((added[index - 1] ?? this.stepAt(from))?.time ?? time))) return false;
    for (const step of added) this.#steps.push(step);
    finish(this.#index(from, events.length));
    this.tallies.forgetLatest();
    return true;
  }

  #index(from: number, known: number): Steps {
    this.#known = known;
    this.#begins = withRoom(this.#begins, known);
    this.#ends = withRoom(this.#ends, known);
    return countUp(from, this.length, (index) => {
      const { key, stage } = this.#steps[index] as Step;
      if (stage === 0) this.#begins[key] = index + 1;
      this.#ends[key] = index + 1;
    });
  }
}

/** Building anew may take at most one part in this many of the time. */
const REST_FACTOR = 30;
/** In milliseconds: a build that is quicker than this is never put off. */
const NEGLIGIBLE = 4;

interface Shared {
  timeline?: Timeline;
  growth: string;
  isSpoilt: boolean;
  restUntil: number;
  /** Whoever asks while it is being built takes the work further. */
  building?: { steps: Steps<Timeline>; cost: number };
}

const shared = new WeakMap<Run, Shared>();

/**
 * A run's timeline, shared by all who ask. It grows with the run. Where it must be built anew, as with spans, a large
 * one lags behind for a moment; `lagOf` says how long.
 */
export function* findTimeline(run: Run, revision: number): Steps<Timeline> {
  const growth = `${revision} ${run.records.length}`;
  const known = shared.get(run) ?? { growth, isSpoilt: true, restUntil: 0 };
  shared.set(run, known);
  if (known.building === undefined) {
    if (known.growth !== growth) known.isSpoilt ||= !known.timeline?.extend();
    known.growth = growth;
    if (known.isSpoilt && Date.now() >= known.restUntil) known.building = { steps: Timeline.of(run), cost: 0 };
  }
  for (let { building } = known; building !== undefined; { building } = known) {
    const start = Date.now();
    const { done, value } = building.steps.next();
    building.cost += Date.now() - start;
    const restUntil = building.cost < NEGLIGIBLE ? 0 : Date.now() + REST_FACTOR * building.cost;
    if (done) Object.assign(known, { timeline: value, isSpoilt: false, restUntil, building: undefined });
    else yield;
  }
  return known.timeline as Timeline;
}

export function timelineOf(run: Run, revision: number): Timeline {
  return finish(findTimeline(run, revision));
}

/** Milliseconds until `timelineOf` will give a newer timeline, if it is holding one back. */
export function lagOf(run: Run): number | undefined {
  const known = shared.get(run);
  return known?.isSpoilt ? Math.max(0, known.restUntil - Date.now()) : undefined;
}
