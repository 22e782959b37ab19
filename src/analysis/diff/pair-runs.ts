import { TraceError } from '../../model/error.ts';
import type { Run } from '../../model/trace.ts';
import { plural } from '../../view/quantities.ts';

/** The runs of a log, and the one that the user asked for. */
export interface Offer {
  source: string;
  runs: readonly Run[];
  wanted: string | undefined;
}

export interface RunPairs {
  pairs: [Run, Run][];
  /** The runs that have no counterpart. */
  unpaired: [Run[], Run[]];
}

const LISTED_RUNS = 8;

function listOf({ source, runs }: Offer): string {
  const listed = runs.slice(0, LISTED_RUNS).map(({ id }, index) => `${index + 1} (${id})`);
  return `${source} has ${plural(runs.length, 'run')}: ${listed.join(', ')}${runs.length > LISTED_RUNS ? ', …' : '.'}`;
}

/** By id, by name, or by number from 1; a negative one counts from the end. */
function find({ runs }: Offer, wanted: string): Run | undefined {
  const numbered = /^-?[1-9]\d*$/.test(wanted) ? runs.at(Number(wanted) - (wanted.startsWith('-') ? 0 : 1)) : undefined;
  return runs.find(({ id }) => id === wanted) ?? runs.find(({ name }) => name === wanted) ?? numbered;
}

function pick(offer: Offer, option: string): Run {
  const { runs, wanted } = offer;
  const run = wanted === undefined ? (runs.length === 1 ? runs[0] : undefined) : find(offer, wanted);
  if (run !== undefined) return run;
  throw new TraceError(
    `${wanted === undefined ? `Choose a run with ${option}` : `There is no run "${wanted}"`}. ${listOf(offer)}`,
  );
}

/** Ids are often made up anew for each run, so those that find no partner are paired in order. */
function pairAll(first: readonly Run[], second: readonly Run[]): RunPairs {
  const byId = new Map(second.map((run) => [run.id, run]));
  const ids = new Set(first.map(({ id }) => id));
  const spare = second.filter(({ id }) => !ids.has(id)).reverse();
  const pairs: RunPairs['pairs'] = [];
  const alone: Run[] = [];
  for (const run of first) {
    const partner = byId.get(run.id) ?? spare.pop();
    if (partner === undefined) alone.push(run);
    else pairs.push([run, partner]);
  }
  return { pairs, unpaired: [alone, spare.reverse()] };
}

/** Which runs to compare: those that were asked for, or else all. The offers may hold the runs of the same log. */
export function pairRuns(first: Offer, second: Offer): RunPairs {
  const one = (left: Run, right: Run): RunPairs => ({ pairs: [[left, right]], unpaired: [[], []] });
  if (first.runs !== second.runs) {
    if (first.wanted === undefined && second.wanted === undefined) return pairAll(first.runs, second.runs);
    return one(pick(first, '--run-a'), pick(second, '--run-b'));
  }
  if (first.runs.length < 2)
    throw new TraceError(`${first.source} has only one run. Name a second log to compare it with.`);
  // Of two runs, the one that was not asked for is the other.
  const [left, right] = [first, second].map((offer) => (offer.wanted === undefined ? undefined : pick(offer, '')));
  const besides = (taken: Run | undefined, offer: Offer, option: string): Run =>
    (offer.runs.length === 2 ? offer.runs.find((run) => run !== taken) : undefined) ?? pick(offer, option);
  const before = left ?? besides(right, first, '--run-a');
  return one(before, right ?? besides(before, second, '--run-b'));
}
