import type { TraceEvent } from './events.ts';
import type { Run, RunStatus } from './trace.ts';

/** A refusal in words is an answer. A reply that a filter withheld is none. */
function isAnswer(event: TraceEvent | undefined): boolean {
  if (event?.kind !== 'message' || event.role !== 'assistant') return false;
  return event.note !== 'cut off' && (event.note !== 'refusal' || event.text !== '');
}

/** The status of a run whose log states no outcome. */
function statusFromEnding(last: TraceEvent | undefined, inputEnded: boolean): RunStatus {
  if (isAnswer(last)) return 'success';
  if (!inputEnded) return 'running';
  return last?.isError ? 'error' : 'incomplete';
}

/** A run's status and duration: as the log states them, or else from its last event and its times. */
export class RunOutcome {
  recordedStatus: RunStatus | undefined = undefined;
  recordedDuration: number | undefined = undefined;
  isUnfinished = false;
  #earliest = 0;
  #latest = 0;

  /** Something happened at this time from the origin. */
  include(time: number): void {
    if (time < this.#earliest) this.#earliest = time;
    if (time > this.#latest) this.#latest = time;
  }

  writeTo(run: Run, last: TraceEvent | undefined, inputEnded: boolean): void {
    run.statusRecorded = this.recordedStatus !== undefined;
    run.status = this.recordedStatus ?? statusFromEnding(this.isUnfinished ? undefined : last, inputEnded);
    run.duration = this.recordedDuration ?? (this.#latest > this.#earliest ? this.#latest - this.#earliest : undefined);
  }
}
