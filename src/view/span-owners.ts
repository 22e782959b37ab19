import type { SpanEvent, TraceEvent } from '../model/events.ts';
import type { Census } from './census.ts';
import { countWhile } from './count-while.ts';

/** Gives each span its lane: its service, module or class or, where all spans have the same one, its operation. */
export class SpanOwners {
  readonly #events: readonly TraceEvent[];
  readonly #hasServices: boolean;

  constructor(events: readonly TraceEvent[], { hasServices }: Census) {
    this.#events = events;
    this.#hasServices = hasServices;
  }

  ownerOf({ service, name }: SpanEvent): string {
    return this.#hasServices ? service || 'Unknown service' : name || 'Unnamed span';
  }

  /** Undefined for a span that nothing in the trace started. */
  callerOf({ parent }: SpanEvent): string | undefined {
    if (parent === undefined) return undefined;
    const events = this.#events;
    let span = events[parent];
    // A filtered list has gaps.
    if (span?.key !== parent) span = events[countWhile(events.length, (index) => (events[index]?.key ?? 0) < parent)];
    return span?.kind === 'span' && span.key === parent ? this.ownerOf(span) : undefined;
  }
}
