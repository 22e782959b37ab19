import type { EventKey, TraceEvent } from '../model/events.ts';
import type { Attempt, Run } from '../model/trace.ts';
import { loneFailure } from './attempt-groups.ts';
import { dialogueOf, isReturn } from './dialogue.ts';
import { kindCounts } from './kind-counts.ts';
import { RowIndex } from './row-index.ts';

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

  constructor(run: Run) {
    this.#run = run;
    this.#mode = modeOf(run);
    this.#index = new RowIndex(run.events);
    const firstKey = this.#mode === 'recorded' ? (run.attempts[0]?.events[0] ?? 0) : 0;
    for (const event of run.events.slice(0, firstKey)) if (event.attempt === undefined) this.#addEvent(event);
    this.#leadingRows = this.rows.length;
    this.#seen.events = firstKey;
    this.#takeIn();
  }

  /** Returns false if the rows must be built anew: spans come in any order, and change what came before. */
  grow(): boolean {
    const run = this.#run;
    if (modeOf(run) !== this.#mode || kindCounts(run).span !== undefined) return false;
    this.#takeIn();
    return true;
  }

  indexOf(key: EventKey | undefined): number {
    return this.#index.rowOf(key);
  }

  #takeIn(): void {
    const run = this.#run;
    const blocks = this.#blocks;
    const events = run.events.slice(this.#seen.events);
    // The last block is always gone over, since what follows it moves with it.
    let from = blocks.length - 1;
    if (this.#mode === 'whole') this.#addToWhole(events);
    else {
      const added = this.#newAttempts();
      const inAdded = new Set(added.flatMap((attempt) => attempt.events));
      for (const { key, attempt: number } of events) {
        const holds = ({ attempt }: Block): boolean =>
          attempt.number === number && attempt.events.lastIndexOf(key) >= 0;
        if (number !== undefined && !inAdded.has(key)) from = Math.min(from, blocks.findLastIndex(holds));
      }
      for (const attempt of added) from = Math.min(from, this.#insert(attempt));
      if (this.#mode === 'recorded')
        for (const event of events) if (event.attempt === undefined) this.#trailing.push(event);
    }
    this.#seen = { events: run.events.length, attempts: run.attempts.length, errors: run.errors.length };
    this.#layOut(from);
  }

  #addToWhole(events: TraceEvent[]): void {
    if (this.#blocks.length === 0 && events.length > 0)
      this.#insert({ number: 1, group: -1, subject: '', inferred: false, status: 'success', events: [] });
    for (const event of dialogueOf(events)) if (!isReturn(event)) this.#blocks[0]?.attempt.events.push(event.key);
  }

  #newAttempts(): Attempt[] {
    const run = this.#run;
    const errors = this.#mode === 'inferred' ? run.errors.slice(this.#seen.errors) : [];
    const lone = errors.flatMap((key) => {
      const error = run.events[key];
      return error === undefined || error.attempt !== undefined ? [] : loneFailure(run, error);
    });
    return [...run.attempts.slice(this.#seen.attempts), ...lone].sort((left, right) => left.group - right.group);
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
  #layOut(from: number): void {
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
      for (const key of attempt.events.slice(done)) {
        const event = this.#run.events[key];
        // A step lifted out of a failed span says again what the span does.
        const repeats =
          event?.kind === 'step' && event.span !== undefined && key !== attempt.group && !isWholeRun(attempt);
        if (event !== undefined && !repeats) this.#addEvent(event, attempt);
      }
      block.laid = { events: attempt.events.length, end: rows.length };
      if (previous !== undefined) rows.push({ type: 'changes', attempt, previous });
    }
    for (const event of this.#trailing) this.#addEvent(event);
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
