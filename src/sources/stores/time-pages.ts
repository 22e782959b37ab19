// Pages through a search that has a limit and a range of time, but no cursor. Which traces a full answer leaves out
// differs between Jaeger's storages, so only an answer with room to spare is trusted: it is all of its range.
import { TraceError } from '../../model/error.ts';
import type { RunPage, RunSummary } from './store.ts';

/** A page aims at `PAGE` new runs, and asks for up to `LIMIT`. */
const PAGE = 50;
const LIMIT = 80;
/** The most that Jaeger gives at once. */
const MAX_LIMIT = 10_000;
const MAX_GROWTH = 4;

/** Times are whole epoch microseconds. */
export interface TimeCursor {
  /** What is left to list. */
  from: number;
  to: number;
  /** How much of it is likely to hold a page. */
  width: number;
  /** Runs that were listed for a later span, and began early enough to be found again. */
  listed: readonly RunSummary[];
}

/** Up to `limit` runs with a span that starts in the range, both ends included. */
export type Find = (from: number, to: number, limit: number) => Promise<RunSummary[]>;

const startOf = ({ start = 0 }: RunSummary): number => Math.round(1000 * start);

/** Narrows the range, or else raises the limit, until the answer has room to spare. */
async function wholeRange(find: Find, cursor: TimeCursor): Promise<[from: number, fresh: RunSummary[]]> {
  const { to } = cursor;
  const listed = new Set(cursor.listed.map(({ id }) => id));
  let from = Math.max(cursor.from, to - cursor.width);
  for (let limit = Math.min(MAX_LIMIT, LIMIT + listed.size); ;) {
    const found = await find(from, to, limit);
    const fresh = found.filter(({ id }) => !listed.has(id)).sort((left, right) => startOf(right) - startOf(left));
    if (found.length < limit) return [from, fresh];
    const last = fresh[PAGE - 1];
    // Just before it, so that runs with the same start stay together.
    const narrower = last === undefined ? from : Math.min(to, startOf(last)) - 1;
    if (narrower > from) from = narrower;
    else if (limit < MAX_LIMIT) limit = Math.min(MAX_LIMIT, MAX_GROWTH * limit);
    else throw new TraceError(`${MAX_LIMIT} traces or more were under way at one moment, which is too many to list.`);
  }
}

export async function pageByTime(find: Find, first: TimeCursor): Promise<RunPage<TimeCursor>> {
  for (let cursor = first; ;) {
    const [from, runs] = await wholeRange(find, cursor);
    if (from === cursor.from) return { runs };
    const [newest] = runs;
    const busy = newest && startOf(newest) > from ? Math.min(cursor.to, startOf(newest)) - from : cursor.to - from;
    // A gap may be of any length, and asking for all the rest finds its end at once.
    const width = newest ? Math.ceil(busy * Math.min(MAX_GROWTH, PAGE / runs.length)) : from - cursor.from;
    const listed = [...cursor.listed, ...runs].filter((run) => startOf(run) <= from);
    cursor = { from: cursor.from, to: from, width, listed };
    if (newest) return { runs, next: cursor };
  }
}
