import type { EventKey, TraceEvent } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import { countWhile } from '../../view/count-while.ts';
import { eventAt, SYSTEM_PROMPT_KEY } from '../../view/labels.ts';
import type { Query } from './query.ts';

/** How many events are tested between two looks at the clock. */
const BATCH = 16;
const SKIPS_PER_TEST = 64;

/** A number that changes when a later record changes the event. */
function stampOf(event: TraceEvent): number {
  const size = 'text' in event ? event.text.length : event.kind === 'tool_call' ? (event.result ?? 0) : 0;
  const state = (event.isError ? 1 : 0) + (event.recovered ? 2 : 0) + 4 * (event.attempt ?? 0);
  return size + Math.PI * (event.merged?.length ?? 0) + Math.E * (event.duration ?? 0) + Math.SQRT2 * state;
}

/** The events of one run that match a query, found a slice of time at a time. The system prompt has the key -1. */
export class Search {
  readonly run: Run;
  readonly query: Query;
  /** Rises whenever an answer changes. */
  version = 0;
  readonly #keys: EventKey[] = [];
  /** Both by key + 1. */
  readonly #stamps: number[] = [];
  readonly #isMatch: boolean[] = [];
  #next = SYSTEM_PROMPT_KEY;

  constructor(run: Run, query: Query) {
    this.run = run;
    this.query = query;
  }

  /** The matches found so far, in ascending order. The list is changed in place. */
  get keys(): readonly EventKey[] {
    return this.#keys;
  }

  get words(): readonly string[] {
    return this.query.words;
  }

  /** Every event has been looked at. */
  get isDone(): boolean {
    return this.#stamps.length > this.run.events.length;
  }

  /** False for an event that has not been looked at yet. */
  matches(key: EventKey): boolean {
    return this.#isMatch[key + 1] === true;
  }

  /** Has `work` go over the latest `count` events again. It tests only those that have changed. */
  review(count = Infinity): void {
    this.#next = Math.min(this.#next, Math.max(SYSTEM_PROMPT_KEY, this.#stamps.length - 1 - count));
  }

  /** Carries on for about so long, new events included. Returns whether nothing is left to do. */
  work(milliseconds = Infinity): boolean {
    const deadline = Date.now() + milliseconds;
    for (let effort = 0; this.#next < this.run.events.length; this.#next++) {
      if (effort >= BATCH) {
        if (Date.now() >= deadline) return false;
        effort = 0;
      }
      effort += this.#look(this.#next) ? 1 : 1 / SKIPS_PER_TEST;
    }
    return true;
  }

  #look(key: EventKey): boolean {
    const event = eventAt(this.run, key);
    const stamp = event === undefined ? -1 : stampOf(event);
    if (stamp === this.#stamps[key + 1]) return false;
    this.#stamps[key + 1] = stamp;
    const wasMatch = this.matches(key);
    const isMatch = (this.#isMatch[key + 1] = event !== undefined && this.query.test(event));
    if (isMatch === wasMatch) return true;
    const keys = this.#keys;
    if (key > (keys.at(-1) ?? -Infinity)) keys.push(key);
    else
      keys.splice(
        countWhile(keys.length, (index) => (keys[index] ?? 0) < key),
        isMatch ? 0 : 1,
        ...(isMatch ? [key] : []),
      );
    this.version++;
    return true;
  }
}
