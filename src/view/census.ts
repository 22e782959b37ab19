import type { EventKey, OutputEvent, TraceEvent } from '../model/events.ts';
import type { Steps } from '../model/steps.ts';
import { countUp } from './batches.ts';

/** What a list of events holds as a whole, which a view must know before it can draw any part of it. */
export class Census {
  spans = 0;
  firstSpan: EventKey | undefined;
  /** The first message or call. Without one there is no conversation. */
  firstSaid: EventKey | undefined;
  /** Its spans name more than one service. */
  hasServices = false;
  hasOutput = false;
  hasFileChanges = false;
  /** The latest output that was not known to be an agent's own screen. */
  shownOutput: OutputEvent | undefined;
  /** The last event that was logged after a later one of another agent, as when each agent has a file of its own. */
  lastOutOfTurn: EventKey | undefined;
  protected seen = 0;
  protected readonly events: readonly TraceEvent[];
  #service: string | undefined;
  #latestTime = -Infinity;
  #latestActor: string | undefined;

  constructor(events: readonly TraceEvent[]) {
    this.events = events;
  }

  get speaks(): boolean {
    return this.firstSaid !== undefined;
  }

  /** How many events are yet to be counted. */
  get backlog(): number {
    return this.events.length - this.seen;
  }

  /** Several may be under way at once. */
  *catchUp(): Steps<this> {
    yield* countUp(0, this.backlog, () => this.backlog > 0 && this.count(this.events[this.seen++] as TraceEvent));
    return this;
  }

  protected count(event: TraceEvent): void {
    const { kind, time, actor } = event;
    // What is lifted out of spans is in order already.
    if (time !== undefined && kind !== 'span' && event.span === undefined) {
      if (time >= this.#latestTime) {
        this.#latestTime = time;
        this.#latestActor = actor;
      } else if (actor !== this.#latestActor) this.lastOutOfTurn = event.key;
    }
    if (kind === 'span') {
      if (this.spans++ === 0) [this.firstSpan, this.#service] = [event.key, event.service];
      this.hasServices ||= event.service !== this.#service;
    } else if (kind === 'message' || kind === 'tool_call') this.firstSaid ??= event.key;
    else if (kind === 'file_change') this.hasFileChanges = true;
    else if (kind === 'output') {
      this.hasOutput = true;
      if (!event.screenOnly) this.shownOutput = event;
    }
  }
}
