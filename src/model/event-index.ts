import type { ToolCallEvent, TraceEvent } from './events.ts';
import type { Run } from './trace.ts';

/** Finds the latest event with a name. Most logs never ask, so events are indexed only when one does. */
export class EventIndex<Event extends TraceEvent> {
  readonly #run: Run;
  readonly #nameOf: (event: TraceEvent) => string | undefined;
  #byName: Map<unknown, Event> | undefined;
  #indexed: number;

  /** Only the events from now on are found, and only those that `nameOf` names. */
  constructor(run: Run, nameOf: (event: TraceEvent) => string | undefined) {
    this.#run = run;
    this.#nameOf = nameOf;
    this.#indexed = run.events.length;
  }

  get(name: unknown): Event | undefined {
    const byName = (this.#byName ??= new Map<unknown, Event>());
    const { events } = this.#run;
    for (; this.#indexed < events.length; this.#indexed++) {
      const event = events[this.#indexed] as Event;
      const own = this.#nameOf(event);
      if (own !== undefined) byName.set(own, event);
    }
    return byName.get(name);
  }
}

const callIdOf = (event: TraceEvent): string | undefined => (event.kind === 'tool_call' ? event.id : undefined);

export function callsById(run: Run): EventIndex<ToolCallEvent> {
  return new EventIndex(run, callIdOf);
}
