import type { TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import { Arrivals } from './arrivals.ts';
import { hasConversation, isSpan, isTold } from './dialogue.ts';
import { untoldFailures } from './span-failures.ts';

/** The new events of a run, for the views that show its conversation and, of its spans, only the untold failures. */
export class ConversationArrivals {
  /** The run has a conversation. */
  speaks: boolean;
  readonly #arrivals: Arrivals;
  #hasSpans: boolean;

  constructor(run: Run) {
    this.#arrivals = new Arrivals(run);
    this.#hasSpans = run.events.some(isSpan);
    this.speaks = hasConversation(run.events);
  }

  /** Undefined unless what is new only goes on from where the conversation was. */
  take(): TraceEvent[] | undefined {
    const news = this.#arrivals.peek();
    if (news === undefined) return undefined;
    const { added, amended } = news;
    const hasSpans = this.#hasSpans || added.some(isSpan);
    if (hasSpans && !this.speaks) return undefined;
    const first = added[0]?.key ?? 0;
    const tellsOfEarlier = added.some(({ isError, span = first }) => isError && span < first);
    if (tellsOfEarlier || untoldFailures([...amended, ...added]).length > 0) return undefined;
    this.#arrivals.take();
    this.#hasSpans = hasSpans;
    this.speaks ||= hasConversation(added);
    return added.filter(isTold);
  }
}
