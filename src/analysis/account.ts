import { amendedKeys } from '../model/amendments.ts';
import type { TraceEvent } from '../model/events.ts';
import { finish, type Steps } from '../model/steps.ts';
import type { Run, Trace } from '../model/trace.ts';
import type { Problem } from '../read/problem.ts';
import { formatInteger, plural } from '../view/quantities.ts';

/** What became of the input. `records` is the sum of the other fields. */
export interface Account {
  records: number;
  /** The source of an event, or of the system prompt. */
  shown: number;
  /** Folded into another record's event: stream fragments, copies, bookkeeping. */
  merged: number;
  /** Understood by no reader, and shown as raw JSON. */
  unknown: number;
  /** History that a later request sent again. */
  repeated: number;
  /** Lines, or items of a list, that are not JSON. */
  unreadable: number;
}

/** A record that several events refer to has the highest of these. */
const MERGED = 1;
const UNKNOWN = 2;
const SHOWN = 3;

/** In events. */
const WORK_AT_ONCE = 10_000;
const WORK_OF_A_RUN = 5;

/** The fates of one run's records, as far as the run has been looked at. */
class RunTally {
  readonly run: Run;
  /** How many records have each fate. The first count is of those that no event refers to. */
  readonly counts = [0, 0, 0, 0];
  #fates = new Uint8Array(0);
  #records = 0;
  #events = 0;
  #amended = 0;

  constructor(run: Run) {
    this.run = run;
  }

  /** Goes through at most `limit` more events, and returns how many that was. */
  catchUp(limit: number): number {
    const { run, counts } = this;
    const { events, records } = run;
    const [from, to] = [this.#events, Math.min(events.length, this.#events + limit)];
    if (records.length === this.#records && to === from) return 0;
    if (records.length > this.#fates.length) {
      const earlier = this.#fates;
      (this.#fates = new Uint8Array(Math.max(records.length, 2 * earlier.length))).set(earlier);
    }
    counts[0] = (counts[0] ?? 0) + records.length - this.#records;
    const amended = amendedKeys(run);
    if (from > 0) for (const key of amended.slice(this.#amended)) this.#count(events[key]);
    for (let key = from; key < to; key++) this.#count(events[key]);
    [this.#records, this.#events, this.#amended] = [records.length, to, amended.length];
    return to - from;
  }

  #count(event: TraceEvent | undefined): void {
    if (event === undefined) return;
    this.#raise(event.record, event.kind === 'unknown' ? UNKNOWN : SHOWN);
    // Only the latest of an event's merged records can be new.
    const { merged = [] } = event;
    for (let at = merged.length - 1; at >= 0; at--) {
      const index = merged[at] ?? -1;
      if (!this.#raise(index, MERGED) && index < this.#records && event.key < this.#events) break;
    }
  }

  #raise(index: number, fate: number): boolean {
    const earlier = this.#fates[index] ?? SHOWN;
    if (earlier >= fate) return false;
    this.#fates[index] = fate;
    this.counts[earlier] = (this.counts[earlier] ?? 0) - 1;
    this.counts[fate] = (this.counts[fate] ?? 0) + 1;
    return true;
  }
}

/** Gives the account of a growing trace again and again, and looks only at what has been added. */
export class Accountant {
  readonly #tallies = new WeakMap<Run, RunTally>();

  of(trace: Pick<Trace, 'runs' | 'diagnostics'>): Account {
    return finish(this.count(trace));
  }

  /** It pauses only after much work, and so not at all for a small trace. */
  *count({ runs, diagnostics }: Pick<Trace, 'runs' | 'diagnostics'>): Steps<Account> {
    const account = { records: 0, shown: 0, merged: 0, unknown: 0, repeated: 0, unreadable: 0 };
    let work = 0;
    for (const each of runs.slice()) {
      let tally = this.#tallies.get(each);
      if (tally === undefined) this.#tallies.set(each, (tally = new RunTally(each)));
      for (work += WORK_OF_A_RUN; (work += tally.catchUp(WORK_AT_ONCE)) >= WORK_AT_ONCE; work = 0) yield;
      const { counts, run } = tally;
      const unclaimed = counts[0] ?? 0;
      // The system prompt is the one thing on show that is no event.
      account.shown += (counts[SHOWN] ?? 0) + (run.system ? unclaimed : 0);
      account.merged += (counts[MERGED] ?? 0) + (run.system ? 0 : unclaimed);
      account.unknown += counts[UNKNOWN] ?? 0;
      account.repeated += run.repeated ?? 0;
    }
    for (const { unreadable } of diagnostics as Problem[])
      if (typeof unreadable === 'number') account.unreadable += unreadable;
    account.records = account.shown + account.merged + account.unknown + account.repeated + account.unreadable;
    return account;
  }
}

export function accountOf(trace: Pick<Trace, 'runs' | 'diagnostics'>): Account {
  return new Accountant().of(trace);
}

/** "412 records: 380 shown, 30 merged, 2 unknown". Parts that are zero are left out. */
export function describeAccount(account: Account): string {
  const parts = (['shown', 'merged', 'unknown', 'repeated', 'unreadable'] as const)
    .filter((part) => account[part] > 0)
    .map((part) => `${formatInteger(account[part])} ${part}`);
  return plural(account.records, 'record') + (parts.length > 0 ? `: ${parts.join(', ')}` : '');
}
