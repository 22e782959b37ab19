import type { ToolCallEvent, TraceEvent } from './events.ts';
import { Thread } from './thread.ts';
import type { Run } from './trace.ts';

/** An agent that has already acted is not hung deeper than this, since each such link walks up all its callers. */
const MAX_AGENT_DEPTH = 100;

/** The lines of work in one run: the main agent's, and one for each sub-agent. */
export class Threads {
  readonly main: Thread;
  readonly #run: Run;
  readonly #amend: (event: TraceEvent) => void;
  #byActor: Map<string, Thread> | undefined;

  constructor(run: Run, amend: (event: TraceEvent) => void) {
    this.#amend = amend;
    this.#run = run;
    this.main = new Thread(run);
  }

  /** A sub-agent joins the run when it is first named. */
  of(actor: string | undefined): Thread {
    if (actor === undefined) return this.main;
    let thread = (this.#byActor ??= new Map<string, Thread>()).get(actor);
    if (thread === undefined) {
      const agent = { id: actor, name: 'Sub-agent' };
      this.#run.agents.push(agent);
      this.#byActor.set(actor, (thread = new Thread(this.#run, agent)));
    }
    return thread;
  }

  link(actor: string, call: ToolCallEvent | undefined, name: string | undefined): void {
    const thread = this.of(actor);
    if (thread.agent !== undefined && name !== undefined) thread.agent.name = name;
    // Only an agent that has already acted can be among its caller's ancestors.
    let ancestor: TraceEvent | undefined = thread.last === undefined ? undefined : call;
    for (let depth = 0; depth < MAX_AGENT_DEPTH && ancestor !== undefined && ancestor.actor !== actor; depth++)
      ancestor = this.#run.events[ancestor.parent ?? -1];
    if (ancestor === undefined) thread.hangFrom(call, this.#amend);
  }
}
