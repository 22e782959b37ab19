import { eachInSteps } from '../model/each-in-steps.ts';
import type { EventKey, TraceEvent } from '../model/events.ts';
import { sortInSteps } from '../model/sort-in-steps.ts';
import { finish, type Steps } from '../model/steps.ts';
import type { Attempt, Run } from '../model/trace.ts';
import { MAX_GROWTH } from './arrivals.ts';
import { loneFailure } from './attempt-groups.ts';
import { countUp } from './batches.ts';
import { countWhile } from './count-while.ts';
import { findDialogue, isReturn } from './dialogue.ts';
import { RowIndex } from './row-index.ts';
import { censusOf } from './run-census.ts';

export type AttemptRow =
  /** `group` holds all the tries at one thing. */
  | { type: 'group'; attempt: Attempt; group: Attempt[] }
  | { type: 'attempt'; attempt: Attempt }
  | { type: 'event'; event: TraceEvent; attempt?: Attempt }
  | { type: 'changes'; attempt: Attempt; previous: Attempt }
  /** Between an attempt and the next. */
  | { type: 'wait'; attempt: Attempt };

/** The rows of one attempt. */
interface Block {
  attempt: Attempt;
  group: Attempt[];
  /** How many of its events have rows, and the row after the last. Absent until it is laid out. */
  laid?: { events: number; end: number };
}

type Additions = Pick<Run, 'attempts' | 'errors'> & { events: readonly TraceEvent[] };

/** How many attempts, and how many errors, a sketch has on each side of its middle. */
const SKETCHED = 30;
const BLOCKS_AT_ONCE = 256;

/** The attempts and errors nearest to some events. Both lists are roughly in the order of their events. */
function sketched({ attempts, errors }: Run, events: readonly TraceEvent[]): Additions {
  const middle = events[0]?.key === 0 ? 0 : (events[events.length >> 1]?.key ?? 0);
  const near = <Item>(items: Item[], keyOf: (item: Item) => EventKey): Item[] => {
    const before = countWhile(items.length, (index) => keyOf(items[index] as Item) < middle);
    return items.slice(Math.max(0, before - SKETCHED), before + SKETCHED);
  };
  return { events, attempts: near(attempts, ({ events: [first = 0] }) => first), errors: near(errors, (key) => key) };
}

/** Whether the log numbers its attempts, they are inferred from failures, or the run is its own first attempt. */
function modeOf({ attempts, errors }: Run): 'recorded' | 'inferred' | 'whole' {
  if (attempts[0]?.inferred === false) return 'recorded';
  return attempts.length + errors.length > 0 ? 'inferred' : 'whole';
}

/** The attempt that stands for a run in which nothing failed. */
export function isWholeRun({ group }: Attempt): boolean {
  return group < 0;
}

/** The timeline of a run's attempts as a flat list. As the run grows, only the rows from the first change on are redone. */
export class AttemptRows {
  readonly rows: AttemptRow[] = [];
  readonly #run: Run;
  readonly #mode: ReturnType<typeof modeOf>;
  readonly #index: RowIndex;
  /** In the order in which their groups began. */
  readonly #blocks: Block[] = [];
  readonly #groups = new Map<EventKey, Attempt[]>();
  /** The events that follow the first recorded attempt and belong to none. */
  readonly #trailing: TraceEvent[] = [];
  #seen = { events: 0, attempts: 0, errors: 0 };
  #leadingRows = 0;

  private constructor(run: Run) {
    this.#run = run;
    this.#mode = modeOf(run);
    this.#index = new RowIndex(run.events);
  }

  /** Of some events alone, it is a sketch, and must not be grown. */
  static *of(run: Run, some?: readonly TraceEvent[]): Steps<AttemptRows> {
    const timeline = new AttemptRows(run);
    const { events, ...others } = some ? sketched(run, some) : timeline.#takeNews();
    const firstKey = timeline.#mode === 'recorded' ? (run.attempts[0]?.events[0] ?? 0) : 0;
    const leading = countWhile(events.length, (index) => (events[index]?.key ?? 0) < firstKey);
    yield* eachInSteps(events.slice(0, leading), (event) => event.attempt === undefined && timeline.#addEvent(event));
    timeline.#leadingRows = timeline.rows.length;
    yield* timeline.#layOut(yield* timeline.#takeIn({ events: events.slice(leading), ...others }));
    return timeline;
  }

  /** Returns false if the rows must be built anew: spans come in any order, and change what came before. */
  grow(): boolean {
    const run = this.#run;
    const { spans, lastOutOfTurn = -1 } = censusOf(run);
    const seen = this.#seen.events;
    if (modeOf(run) !== this.#mode || spans > 0 || run.events.length - seen > MAX_GROWTH) return false;
    if (this.#mode === 'whole' && lastOutOfTurn >= seen) return false;
    finish(this.#layOut(finish(this.#takeIn(this.#takeNews()))));
    return true;
  }

  indexOf(key: EventKey | undefined): number {
    return this.#index.rowOf(key);
  }

  #takeNews(): Additions {
    const { events, attempts, errors } = this.#run;
    const seen = this.#seen;
    this.#seen = { events: events.length, attempts: attempts.length, errors: errors.length };
    return {
      events: events.slice(seen.events),
      attempts: attempts.slice(seen.attempts),
      errors: errors.slice(seen.errors),
    };
  }

  /** Returns the last block that stays where it is. */
  *#takeIn({ events, attempts, errors }: Additions): Steps<number> {
    const run = this.#run;
    const blocks = this.#blocks;
    // The last block is always gone over, since what follows it moves with it.
    let from = blocks.length - 1;
    if (this.#mode === 'whole') {
      if (from < 0 && events.length > 0)
        this.#insert({ number: 1, group: -1, subject: '', inferred: false, status: 'success', events: [] });
      const dialogue = yield* findDialogue(events, censusOf(run), run.events);
      yield* eachInSteps(dialogue, (event) => isReturn(event) || blocks[0]?.attempt.events.push(event.key));
      return from;
    }
    yield* eachInSteps(this.#mode === 'inferred' ? errors : [], (key) => {
      const error = run.events[key];
      if (error !== undefined && error.attempt === undefined) attempts.push(loneFailure(run, error));
    });
    const added = yield* sortInSteps(attempts, (left, right) => left.group - right.group);
    if (from >= 0) from = Math.min(from, this.#firstExtended(events, added));
    yield* eachInSteps(added, (attempt) => (from = Math.min(from, this.#insert(attempt))));
    if (this.#mode === 'recorded')
      yield* eachInSteps(events, (event) => event.attempt === undefined && this.#trailing.push(event));
    return from;
  }

  /** The first block whose attempt has gained one of the events. */
  #firstExtended(events: readonly TraceEvent[], added: readonly Attempt[]): number {
    const inAdded = new Set(added.flatMap((attempt) => attempt.events));
    let first = Infinity;
    for (const { key, attempt: number } of events) {
      const holds = ({ attempt }: Block): boolean => attempt.number === number && attempt.events.lastIndexOf(key) >= 0;
      if (number !== undefined && !inAdded.has(key)) first = Math.min(first, this.#blocks.findLastIndex(holds));
    }
    return first;
  }

  /** Returns the last block that stays where it is, which may have gained a repair. */
  #insert(attempt: Attempt): number {
    const blocks = this.#blocks;
    let place = blocks.findLastIndex((block) => block.attempt.group <= attempt.group);
    let group = this.#groups.get(attempt.group);
    // A lone failure has been tried again, and is now the run's own attempt 1.
    if (group === undefined || (attempt.inferred && attempt.number === 1)) {
      if (group !== undefined) blocks.splice((place -= group.length) + 1, group.length);
      this.#groups.set(attempt.group, (group = []));
    }
    group.push(attempt);
    blocks.splice(place + 1, 0, { attempt, group });
    return place;
  }

  /** Goes on from the last event that the block at `from` has a row for. */
  *#layOut(from: number): Steps {
    const { rows } = this;
    const start = this.#blocks[from]?.laid?.end ?? this.#leadingRows;
    for (const [offset, row] of rows.splice(start).entries())
      if (row.type === 'event') this.#index.unset(row.event, start + offset);
    for (let place = Math.max(0, from); place < this.#blocks.length; place++) {
      const block = this.#blocks[place] as Block;
      const { attempt, group, laid } = block;
      const previous = group[0] === attempt ? undefined : this.#blocks[place - 1]?.attempt;
      const done = place === from ? laid?.events : undefined;
      if (done === undefined) {
        if (previous !== undefined) rows.push({ type: 'wait', attempt: previous });
        else if (this.#mode !== 'recorded') rows.push({ type: 'group', attempt, group });
        rows.push({ type: 'attempt', attempt });
      }
      const { length } = attempt.events;
      yield* countUp(done ?? 0, length, (index) => {
        const key = attempt.events[index] ?? -1;
        const event = this.#run.events[key];
        // A step lifted out of a failed span says again what the span does.
        const repeats =
          event?.kind === 'step' && event.span !== undefined && key !== attempt.group && !isWholeRun(attempt);
        if (event !== undefined && !repeats) this.#addEvent(event, attempt);
      });
      block.laid = { events: length, end: rows.length };
      if (previous !== undefined) rows.push({ type: 'changes', attempt, previous });
      if (place % BLOCKS_AT_ONCE === 0) yield;
    }
    yield* eachInSteps(this.#trailing, (event) => this.#addEvent(event));
  }

  #addEvent(event: TraceEvent, attempt?: Attempt): void {
    this.#index.set(event, this.rows.push({ type: 'event', event, attempt }) - 1);
  }
}

/** The rows of the events that `shows` lets through, with the headings and waits around them. */
export function rowsShowing(rows: readonly AttemptRow[], shows: (key: EventKey) => boolean): AttemptRow[] {
  const events = new Set(rows.filter((row) => row.type === 'event' && shows(row.event.key)));
  const attempts = new Set([...events].map(({ attempt }) => attempt));
  return rows.filter((row, index) => {
    if (row.type === 'event') return events.has(row);
    if (row.type === 'group') return row.group.some((attempt) => attempts.has(attempt));
    return attempts.has(row.attempt) && (row.type !== 'wait' || attempts.has(rows[index + 1]?.attempt));
  });
}
