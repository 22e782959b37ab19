import type { Attempt, Run } from '../../model/trace.ts';
import type { Side } from './steps.ts';

export type Sides = readonly [before: Side, after: Side];

export interface Wish {
  current: Run;
  runs: readonly Run[];
  /** The runs of a second log. */
  others: readonly Run[] | undefined;
  /** The ids of the runs that the reader has chosen. */
  compared: readonly string[] | undefined;
  /** An id or a name. */
  againstRun: string | undefined;
  /** Attempts by their numbers. */
  attempt: number | undefined;
  againstAttempt: number | undefined;
}

function runCalled(runs: readonly Run[], wanted: string | undefined): Run | undefined {
  return runs.find(({ id }) => id === wanted) ?? runs.find(({ name }) => name === wanted);
}

/** Another go at the same task if there is one, and else a neighbour; the earlier is preferred. */
function likeliestOther(current: Run, runs: readonly Run[]): Run | undefined {
  const place = runs.indexOf(current);
  const candidates = [...runs.slice(0, place).reverse(), ...runs.slice(place + 1)];
  return candidates.find(({ name }) => name === current.name) ?? candidates[0];
}

/** Of the first thing that was tried again. */
function attemptNumbered({ attempts }: Run, wanted: number): Attempt | undefined {
  const group = (attempts.find(({ number }) => number > 1) ?? attempts[0])?.group;
  return attempts.find((attempt) => attempt.group === group && attempt.number === wanted);
}

function otherRun({ current, runs, others, againstRun }: Wish): Run | undefined {
  if (againstRun !== undefined) return runCalled(others ?? runs, againstRun);
  if (others === undefined) return likeliestOther(current, runs);
  return runCalled(others, current.id) ?? runCalled(others, current.name) ?? others[runs.indexOf(current)] ?? others[0];
}

/** What to compare at first, or else why there is nothing. It is empty if nothing in particular was asked for. */
export function openingSides(wish: Wish): Sides | string {
  const { current, runs, others, compared, againstRun, attempt, againstAttempt } = wish;
  const isOpen = others === undefined && againstRun === undefined;
  const [first, second] = isOpen ? (compared ?? []).slice(0, 2).map((id) => runCalled(runs, id)) : [];
  if (first !== undefined && second !== undefined) return [{ run: first }, { run: second }];
  const wantsAttempts = (attempt ?? againstAttempt) !== undefined;
  const other = isOpen && wantsAttempts ? undefined : otherRun(wish);
  if (other === undefined && againstRun !== undefined) return `There is no run "${againstRun}".`;
  if (other !== undefined && !wantsAttempts) return [{ run: current }, { run: other }];
  const step = other === undefined ? 1 : 0;
  const number = attempt ?? (againstAttempt === undefined ? 1 : againstAttempt - step);
  const next = againstAttempt ?? number + step;
  const [before, after] = [attemptNumbered(current, number), attemptNumbered(other ?? current, next)];
  if (before !== undefined && after !== undefined)
    return [
      { run: current, attempt: before },
      { run: other ?? current, attempt: after },
    ];
  return wantsAttempts ? `There is no attempt ${before === undefined ? number : next}.` : '';
}

/** The sides once the reader has picked one. An attempt goes with an attempt, and a run with a run. */
export function withSide(sides: Sides, index: number, picked: Side, runs: readonly Run[]): Sides {
  const { run, attempt } = picked;
  let other = sides[index === 0 ? 1 : 0];
  if (attempt === undefined && other.attempt !== undefined)
    other = { run: other.run === run ? (likeliestOther(run, runs) ?? run) : other.run };
  if (attempt !== undefined && (other.attempt === undefined || other.attempt === attempt)) {
    const group = run.attempts.filter((each) => each.group === attempt.group);
    const step = index === 0 ? 1 : -1;
    const neighbour = group[group.indexOf(attempt) + step] ?? group[group.indexOf(attempt) - step];
    other = neighbour ? { run, attempt: neighbour } : { run: other.run, attempt: other.run.attempts[0] };
  }
  return index === 0 ? [picked, other] : [other, picked];
}
