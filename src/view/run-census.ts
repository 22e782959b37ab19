import { amendedKeys } from '../model/amendments.ts';
import type { EventKey, TraceEvent } from '../model/events.ts';
import { finish } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { Census } from './census.ts';
import { withRoom } from './with-room.ts';

/** The census of a run on show, which also knows what was lifted out of each span. */
export class RunCensus extends Census {
  /** It was begun while the run's file was still being read, when not every change to an event is announced. */
  readonly isEarly: boolean;
  readonly #run: Run;
  #amendments: number;
  /** A linked list for each span: its latest link, and for each link a key and the link before. Links count from 1. */
  #latest: Int32Array = new Int32Array(0);
  #links: Int32Array = new Int32Array(0);
  #linkCount = 0;

  constructor(run: Run, isEarly: boolean) {
    super(run.events);
    this.isEarly = isEarly;
    this.#run = run;
    this.#amendments = amendedKeys(run).length;
  }

  liftedFrom(span: EventKey): TraceEvent[] {
    // A call that a model asked for moves to the span that runs it.
    for (const amended = amendedKeys(this.#run); this.#amendments < amended.length;)
      this.#link(this.events[amended[this.#amendments++] ?? -1]);
    const lifted = new Set<TraceEvent>();
    for (let link = this.#latest[span]; link; link = this.#links[2 * link + 1]) {
      const event = this.events[this.#links[2 * link] ?? -1];
      if (event?.span === span) lifted.add(event);
    }
    return [...lifted].sort((left, right) => left.key - right.key);
  }

  protected override count(event: TraceEvent): void {
    super.count(event);
    if (this.spans > 0) this.#link(event);
  }

  #link(event: TraceEvent | undefined): void {
    if (event?.span === undefined) return;
    const link = ++this.#linkCount;
    this.#latest = withRoom(this.#latest, event.span + 1);
    this.#links = withRoom(this.#links, 2 * link + 2);
    this.#links[2 * link] = event.key;
    this.#links[2 * link + 1] = this.#latest[event.span] ?? 0;
    this.#latest[event.span] = link;
  }
}

const censuses = new WeakMap<Run['events'], RunCensus>();

/** The census that all views of a run share, as far as it has got. */
export function sharedCensus(run: Run, isLoading?: boolean): RunCensus {
  let census = censuses.get(run.events);
  if (census === undefined || census.backlog < 0 || (census.isEarly && isLoading === false && census.spans > 0))
    censuses.set(run.events, (census = new RunCensus(run, isLoading === true)));
  return census;
}

/** Asked again of a run that has grown, it counts only what is new. */
export function censusOf(run: Run): RunCensus {
  const census = sharedCensus(run);
  return census.backlog > 0 ? finish(census.catchUp()) : census;
}
