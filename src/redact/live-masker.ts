import type { TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import { DataMasker, goesByShapeAlone } from './data-masker.ts';
import { Copies } from './files/copies.ts';
import { SecretFiles } from './files/secret-files.ts';
import { maskFragments, type FragmentSearch } from './fragments.ts';
import { maskLoggedRequests } from './logged-requests.ts';
import { fragmentSearch } from './masker.ts';
import type { Redactor } from './redactor.ts';
import type { Rule } from './rule.ts';

/** Readers fill in the latest events as a stream goes on. */
const MAY_STILL_CHANGE = 32;
const MAX_OPEN_CALLS = 1000;

/**
 * Masks the raw records of a trace that never ends, a stretch at a time, as a whole run's would be. What any run shows
 * of a secret file is masked in all that follows.
 */
export class LiveMasker {
  readonly #redactor: Redactor;
  readonly #copies = new Copies();
  /** The redactor's own rules and, once there are any, the copies of secret files. */
  #rules: readonly Rule[];
  #data: DataMasker;
  readonly #seen = new WeakMap<Run, { events: number; records: number }>();
  readonly #owners = new WeakMap<object, TraceEvent>();
  /** By id, since a result may come over another connection, or after its run has been dropped. */
  readonly #openCalls = new Map<string, TraceEvent>();
  #latest: TraceEvent[] = [];

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
    this.#rules = redactor.ownRules;
    this.#data = this.#dataMasker();
  }

  /** Learns from what has been added to the runs. */
  catchUp(runs: readonly Run[]): void {
    this.#latest = [];
    let hasLearnt = false;
    for (const run of runs) {
      const { events, records } = run;
      const seen = this.#seen.get(run);
      if (seen?.events === events.length && seen.records === records.length) continue;
      this.#seen.set(run, { events: events.length, records: records.length });
      for (const event of events.slice(Math.max(0, (seen?.events ?? 0) - MAY_STILL_CHANGE))) {
        this.#latest.push(event);
        for (const index of [event.record, ...(event.merged ?? [])]) {
          const record = records[index];
          if (typeof record === 'object' && record !== null) this.#owners.set(record, event);
        }
        hasLearnt = this.#learnFrom(event, run) || hasLearnt;
      }
    }
    if (!hasLearnt) return;
    this.#rules = [this.#copies, ...this.#redactor.ownRules];
    this.#data = this.#dataMasker();
  }

  /** Masks the records from `start` to `end`. Those around them may hold the rest of a secret. */
  mask(records: readonly unknown[], start: number, end: number): unknown[] {
    const standIns = maskFragments(records, this.#searchOf(records));
    return records
      .slice(start, end)
      .map((record, index) => this.#data.mask(record, standIns.records.has(start + index) ? standIns : undefined))
      .map((record) => maskLoggedRequests(record, this.#data));
  }

  #learnFrom(event: TraceEvent, run: Run): boolean {
    const calls = this.#openCalls;
    let call: TraceEvent | undefined;
    if (event.kind === 'tool_call') {
      calls.delete(event.id);
      const [oldest = ''] = calls.set(event.id, event).keys();
      if (calls.size > MAX_OPEN_CALLS) calls.delete(oldest);
    } else if (event.kind === 'tool_result') {
      call = event.call === undefined ? calls.get(event.id) : run.events[event.call];
      if (event.call !== undefined) calls.delete(event.id);
    }
    const files = new SecretFiles(this.#data.scanner);
    files.copies = this.#copies;
    return files.catchUp(call === undefined ? [event] : [call, event]);
  }

  #searchOf(records: readonly unknown[]): FragmentSearch {
    const ownerOf = (record: unknown): TraceEvent | undefined => this.#owners.get(record as object);
    const events = [...new Set([...records.flat().flatMap((record) => ownerOf(record) ?? []), ...this.#latest])];
    // Few stretches have anything to ask about, so the events are searched only then.
    let shapes: Set<string> | undefined;
    const has = (secret: string): boolean => (shapes ??= this.#shapesIn(events)).has(secret);
    return fragmentSearch(this.#data, { has }, (index) => ownerOf(records[index]), events);
  }

  #shapesIn(events: readonly TraceEvent[]): Set<string> {
    const shapes = new Set<string>();
    this.#dataMasker((rule, secret) => void (goesByShapeAlone(rule) && shapes.add(secret))).mask(events);
    return shapes;
  }

  #dataMasker(note: (rule: string, secret: string) => void = () => undefined): DataMasker {
    const hidesFile = (path: string): boolean => typeof path === 'string' && this.#redactor.isSecretPath(path);
    return new DataMasker({ rules: this.#rules, hidesFile, note }, hidesFile);
  }
}
