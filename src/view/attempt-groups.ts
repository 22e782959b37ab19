import type { TraceEvent } from '../model/events.ts';
import type { Attempt, Run } from '../model/trace.ts';

/** `fatal` is a failure that the run ended on; after an `unrecovered` one it went on to other things. */
export type Outcome = 'passed' | 'recovered' | 'unrecovered' | 'fatal' | 'open';

/** What came of the tries at one thing. */
export function outcomeOf(run: Run, attempts: readonly Attempt[]): Outcome {
  const last = attempts.at(-1);
  if (last === undefined || last.status === 'running') return 'open';
  if (last.status === 'success') return attempts.length > 1 ? 'recovered' : 'passed';
  if (run.events[last.failure ?? -1]?.recovered) return 'recovered';
  if (run.status === 'running' && !last.inferred) return 'open';
  return run.status === 'error' && (!last.inferred || last.failure === run.errors.at(-1)) ? 'fatal' : 'unrecovered';
}

/** A failure that nothing tried again is a group of one. */
export function loneFailure(run: Run, error: TraceEvent): Attempt {
  const first = (error.kind === 'tool_result' ? run.events[error.call ?? -1] : undefined) ?? error;
  return {
    number: 1,
    group: first.key,
    subject:
      error.kind === 'tool_result' || error.kind === 'span'
        ? error.name
        : error.kind === 'step' && error.type === 'model.error'
          ? 'Model call'
          : 'Run',
    inferred: true,
    status: 'error',
    events: first === error ? [error.key] : [first.key, error.key],
    failure: error.key,
    time: first.time,
    duration: first.duration,
  };
}
