import type { TraceEvent } from '../model/events.ts';
import { finish } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { Arrivals } from './arrivals.ts';
import { hasConversation, isSpan, isTold } from './dialogue.ts';
import { censusOf } from './run-census.ts';
import { untoldFailures } from './span-failures.ts';

/** The new events of a run, for the views that show its conversation and, of its spans, only the untold failures. */
export class ConversationArrivals {
  /** The run has a conversation. */
  speaks: boolean;
  readonly #arrivals: Arrivals;
  #hasSpans: boolean;

  constructor(run: Run) {
    this.#arrivals = new Arrivals(run);
    const { spans, speaks } = censusOf(run);
    this.#hasSpans = spans > 0;
    this.speaks = speaks;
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
    if (tellsOfEarlier || finish(untoldFailures([...amended, ...added])).length > 0) return undefined;
    this.#arrivals.take();
    this.#hasSpans = hasSpans;
    this.speaks ||= hasConversation(added);
    return added.filter(isTold);
  }
}
