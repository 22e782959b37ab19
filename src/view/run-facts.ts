import type { Run } from '../model/trace.ts';
import { formatCost, formatCount, formatDuration, formatInteger, plural } from './quantities.ts';
import { censusOf } from './run-census.ts';
import { unrecoveredErrors } from './view-state.ts';

export interface Fact {
  text: string;
  isFailure?: boolean;
}

/** "completed" is as much as can be said of a conversation that merely ends with an answer. */
export function statusLabel({ status, statusRecorded }: Pick<Run, 'status' | 'statusRecorded'>): string {
  if (status === 'success') return statusRecorded ? 'succeeded' : 'completed';
  return status === 'error' ? 'failed' : status;
}

interface Counts {
  attempts: number;
  unrecovered: number;
  /** Filled in by whoever needs it first. */
  hasFault?: boolean;
}

const WORTH_KEEPING = 100;
const known = new WeakMap<Run['errors'], Counts & { version: string }>();

/** A header and a list of runs ask at each drawing, and a long run has many attempts and errors to count. */
export function countsOf(run: Run): Counts {
  const { events, records, attempts, errors, status } = run;
  const version = [events.length, records.length, attempts.length, errors.length, status].join();
  let counts = known.get(errors);
  if (counts?.version === version) return counts;
  const recorded = attempts.filter(({ inferred }) => !inferred).length;
  counts = {
    version,
    attempts: recorded > 0 ? recorded : 1 + attempts.filter(({ number }) => number > 1).length,
    unrecovered: unrecoveredErrors(run).length,
  };
  if (attempts.length + errors.length > WORTH_KEEPING) known.set(errors, counts);
  return counts;
}

/** Recorded attempts, or else the run itself and each inferred retry within it. */
export function attemptCount(run: Run): number {
  return countsOf(run).attempts;
}

/** The figures that sum up a run, leaving out those that the log does not have and, midway in a replay, its size. */
export function runFacts(
  run: Run,
  cost = run.cost === undefined ? undefined : formatCost(run.cost),
  isMidway = false,
): Fact[] {
  const spans = run.events[0]?.kind === 'span' ? (isMidway ? 1 : censusOf(run).spans) : 0;
  const { unrecovered } = countsOf(run);
  const recovered = run.errors.length - unrecovered;
  const facts: (Fact | false)[] = [
    run.duration !== undefined && { text: formatDuration(run.duration) },
    run.attempts[0]?.inferred === false && { text: plural(attemptCount(run), 'attempt') },
    spans > 0 && !isMidway && { text: plural(spans, 'span') },
    ((spans === 0 && !isMidway) || run.toolCalls > 0) && {
      text: run.toolCalls > 0 ? plural(run.toolCalls, 'tool call') : plural(run.events.length, 'event'),
    },
    unrecovered > 0 && { text: plural(unrecovered, 'error'), isFailure: true },
    recovered > 0 && {
      text: unrecovered > 0 ? `${formatInteger(recovered)} recovered` : plural(recovered, 'recovered error'),
    },
    run.usage !== undefined && { text: `${formatCount(run.usage.total)} tokens` },
    cost !== undefined && { text: cost },
  ];
  return facts.filter((fact) => fact !== false);
}
