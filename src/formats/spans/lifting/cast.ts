import type { ToolCallEvent } from '../../../model/events.ts';
import { isDue } from '../../../model/pace.ts';
import type { RunBuilder } from '../../../model/run-builder.ts';
import type { Steps } from '../../../model/steps.ts';
import type { RecordedSpan } from '../recorded-span.ts';
import { acts, type Moment } from './moments.ts';
import { Voice } from './story.ts';

const HANDOFF = /^transfer_|hand_?off/i;

function nameOf({ ownName, event }: RecordedSpan): string {
  return ownName ?? event.name.replace(/^invoke_agent /, '');
}

/** Works out which agent a span speaks for. */
export class Cast {
  readonly main = new Voice();
  readonly #builder: RunBuilder;
  #voices: Map<string, Voice> | undefined;
  #lead: string | undefined;

  constructor(builder: RunBuilder) {
    this.#builder = builder;
  }

  /** The main agent is the first of the outermost ones that do anything. */
  *chooseLead(moments: readonly Moment[]): Steps {
    if (this.#lead !== undefined) return;
    let lead: RecordedSpan | undefined;
    for (const { span } of moments) {
      const { tool, agent, agentDepth } = span;
      if (tool === undefined && agent !== undefined && agentDepth < (lead?.agentDepth ?? Infinity) && acts(span))
        lead = agent;
      if (lead?.agentDepth === 1) break;
      if (isDue()) yield;
    }
    this.#lead = lead && nameOf(lead);
  }

  /** A span that only wraps others brings in no agent of its own. */
  voiceOf(span: RecordedSpan): Voice {
    const { agent, tool } = span;
    const name = agent && nameOf(agent);
    if (tool === undefined && (name === undefined || name === this.#lead)) return this.main;
    // An agent may have a span for each of its turns, while nested agents of one name may run side by side.
    const isNested = agent !== undefined && agent.agentDepth > 1;
    const actor = isNested ? agent.event.id : [tool?.event.id, name].filter(Boolean).join(' ');
    let voice = this.#voices?.get(actor);
    if (voice !== undefined) return voice;
    // A tool that merely uses another is no agent.
    if ((agent === undefined && span.event.type === 'tool') || !acts(span)) return tool?.voice ?? this.main;
    const handoff = this.#latestHandoff();
    const call = handoff ?? tool?.call;
    (this.#voices ??= new Map<string, Voice>()).set(actor, (voice = new Voice(actor, call !== handoff)));
    this.#builder.linkAgent(actor, call, name ?? tool?.call?.name);
    return voice;
  }

  /** The call that hands over is among the last things before the next agent's first. */
  #latestHandoff(): ToolCallEvent | undefined {
    const call = this.#builder.run.events.slice(-8).findLast((event) => event.kind === 'tool_call');
    if (call === undefined || !HANDOFF.test(call.name) || this.#builder.run.agents.at(-1)?.call === call.key)
      return undefined;
    return call;
  }
}
