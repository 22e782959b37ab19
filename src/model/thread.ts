import type { ToolCallEvent, TraceEvent } from './events.ts';
import { RetryInference } from './retry-inference.ts';
import type { Run, SubAgent } from './trace.ts';

/** What the builder remembers of one line of work: the main agent's, or a sub-agent's. */
export class Thread {
  readonly agent: SubAgent | undefined;
  readonly retries: RetryInference;
  /** The latest message, reasoning, call, result or error. */
  last: TraceEvent | undefined = undefined;
  #events: TraceEvent[] | undefined;

  constructor(run: Run, agent?: SubAgent) {
    this.agent = agent;
    this.retries = new RetryInference(run);
  }

  claim(event: TraceEvent): void {
    if (this.agent === undefined) return;
    event.actor = this.agent.id;
    if (this.agent.call !== undefined) event.parent = this.agent.call;
    (this.#events ??= []).push(event);
  }

  /** The link may come after the sub-agent's events, or replace a guess. */
  hangFrom(call: ToolCallEvent | undefined, amend: (event: TraceEvent) => void): void {
    if (this.agent === undefined || this.agent.call === call?.key) return;
    this.agent.call = call?.key;
    for (const event of this.#events ?? []) {
      event.parent = call?.key;
      amend(event);
    }
  }
}
