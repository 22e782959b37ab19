import type { TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import { Arrivals } from './arrivals.ts';
import { hasConversation, isSpan, isTold } from './dialogue.ts';
import { untoldFailures } from './span-failures.ts';

interface Summary {
  hasSpans: boolean;
  speaks: boolean;
  unfinished: TraceEvent[];
}

function isUnfinished(event: TraceEvent): boolean {
  return event.kind === 'span' && event.unfinished === true;
}

function summaryOf(events: readonly TraceEvent[]): Summary {
  const hasSpans = events.some(isSpan);
  return { hasSpans, speaks: hasConversation(events), unfinished: hasSpans ? events.filter(isUnfinished) : [] };
}

/** The new events of a run, for the views that show its conversation and, of its spans, only the untold failures. */
export class ConversationArrivals {
  readonly #arrivals: Arrivals;
  #before: Summary;

  constructor(run: Run) {
    this.#arrivals = new Arrivals(run);
    this.#before = summaryOf(run.events);
  }

  /** Undefined unless what is new only goes on from where the conversation was. */
  take(): TraceEvent[] | undefined {
    const added = this.#arrivals.peek();
    if (added === undefined) return undefined;
    const [before, now] = [this.#before, summaryOf(added)];
    const hasSpans = before.hasSpans || now.hasSpans;
    if (hasSpans && !before.speaks) return undefined;
    const first = added[0]?.key ?? 0;
    const tellsOfEarlier = added.some(({ isError, span = first }) => isError && span < first);
    const ended = before.unfinished.filter((span) => !isUnfinished(span));
    if (tellsOfEarlier || untoldFailures([...ended, ...added]).length > 0) return undefined;
    this.#arrivals.take();
    const unfinished = [...before.unfinished.filter(isUnfinished), ...now.unfinished];
    this.#before = { hasSpans, speaks: before.speaks || now.speaks, unfinished };
    return added.filter(isTold);
  }
}
