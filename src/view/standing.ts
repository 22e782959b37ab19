import type { EventKey } from '../model/events.ts';
import type { Run, RunStatus, Trace } from '../model/trace.ts';
import { answeredNo } from './answered-no.ts';
import { countsOf, statusLabel } from './run-facts.ts';
import type { ViewState } from './view-state.ts';

export type Standing = RunStatus | 'warning';

/** The last error that nothing put right. Unless the run failed, a search that found nothing is none. */
function lastFault({ errors, events, status }: Run): EventKey | undefined {
  return errors.findLast((key) => {
    const error = events[key];
    if (error?.recovered) return false;
    if (status === 'error' || error?.kind !== 'tool_result') return true;
    const call = events[error.call ?? -1];
    return call?.kind !== 'tool_call' || !answeredNo(call, error);
  });
}

/** A run's status, or `warning` for one that ended well over an error that nothing put right, as when an agent gives up. */
export function standingOf(run: Run): Standing {
  if (run.status !== 'success' || run.errors.length === 0) return run.status;
  const counts = countsOf(run);
  counts.hasFault ??= lastFault(run) !== undefined;
  return counts.hasFault ? 'warning' : run.status;
}

export function standingLabel(run: Run): string {
  return standingOf(run) === 'warning' ? 'has errors' : statusLabel(run);
}

/** Where a reader would want to start: at the last fault, in a failed run if there is one. Earlier ones did not stop the run. */
export function openingView(runs: Trace['runs']): ViewState {
  const run = runs.find(({ status }) => status === 'error') ?? runs.find((each) => lastFault(each) !== undefined);
  return run === undefined ? {} : { run: run.id, event: lastFault(run) };
}
