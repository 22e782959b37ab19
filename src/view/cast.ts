import type { EventKey, MessageEvent, SpanEvent, StepEvent, TraceEvent } from '../model/events.ts';
import { finish } from '../model/steps.ts';
import type { Conversation, SubAgent } from '../model/trace.ts';
import { Census } from './census.ts';
import { isReturn } from './dialogue.ts';
import { SpanOwners } from './span-owners.ts';

export type PartyKind = 'user' | 'assistant' | 'agent' | 'tool' | 'runtime' | 'service';

/** Someone who speaks or is called in a sequence diagram. */
export interface Party {
  kind: PartyKind;
  name: string;
  /** Its position in `Cast.parties`. */
  index: number;
}

/** An arrow or, where both ends are the same party, a note. */
export interface Route {
  from: Party;
  to: Party;
}

/** Says who each event of a run goes from and to. Parties join as events first name them. */
export class Cast {
  readonly parties: Party[] = [];
  readonly #run: Conversation;
  readonly #agents = new Map<string, SubAgent>();
  readonly #agentByCall = new Map<EventKey, SubAgent>();
  readonly #fixed = new Map<string, Party>();
  readonly #tools = new Map<string, Party>();
  readonly #agentParties = new Map<string, Party>();
  readonly #services = new Map<string, Party>();
  /** Nearly every event names one of these two, so they are kept at hand. */
  #user: Party | undefined;
  #assistant: Party | undefined;
  #census: Census | undefined;
  #spanOwners: SpanOwners | undefined;

  constructor(run: Conversation & { agents?: SubAgent[] }, census?: Census) {
    this.#run = run;
    this.#census = census;
    for (const agent of run.agents ?? []) {
      this.#agents.set(agent.id, agent);
      if (agent.call !== undefined) this.#agentByCall.set(agent.call, agent);
    }
  }

  route(event: TraceEvent): Route {
    const { actor } = event;
    switch (event.kind) {
      case 'message':
        return this.#routeMessage(event);
      case 'tool_call':
        return { from: this.#speaker(actor), to: this.#callee(event.key, event.name) };
      case 'tool_result': {
        const to = this.#speaker(actor);
        return { from: this.#callee(event.call, event.name), to };
      }
      case 'span':
        return this.#routeSpan(event);
      case 'output':
        return { from: this.#speaker(actor), to: this.#join(this.#fixed, 'terminal', 'tool', 'Terminal') };
      case 'file_change':
        return { from: this.#speaker(actor), to: this.#join(this.#fixed, 'files', 'tool', 'Files') };
      default: {
        if (event.kind === 'step' && event.phase !== undefined) return this.#routeStep(event);
        const self = event.kind !== 'reasoning' && this.#fixed.has('runtime') ? this.#runtime() : this.#speaker(actor);
        return { from: self, to: self };
      }
    }
  }

  #routeMessage({ role, actor, parent }: MessageEvent): Route {
    const self = this.#speaker(actor);
    // The call and its result are a sub-agent's arrows; its own words stay on its lane.
    if (role === 'system' || (actor !== undefined && parent !== undefined)) return { from: self, to: self };
    const other =
      actor === undefined
        ? (this.#user ??= this.#join(this.#fixed, 'user', 'user', 'User'))
        : this.#join(this.#fixed, 'parent', 'user', 'Parent agent');
    return role === 'user' ? { from: other, to: self } : { from: self, to: other };
  }

  #routeSpan(span: SpanEvent): Route {
    // Beside a conversation, a span is only ever a failure that the conversation does not tell of.
    const census = (this.#census ??= finish(new Census(this.#run.events).catchUp()));
    if (census.speaks) return { from: this.#speaker(undefined), to: this.#speaker(undefined) };
    const owners = (this.#spanOwners ??= new SpanOwners(this.#run.events, census));
    const party = (name: string | undefined): Party =>
      name === undefined
        ? this.#join(this.#fixed, 'caller', 'user', 'Caller')
        : this.#join(this.#services, name, 'service', name);
    const caller = party(owners.callerOf(span));
    const owner = party(owners.ownerOf(span));
    return isReturn(span) ? { from: owner, to: caller } : { from: caller, to: owner };
  }

  #routeStep({ phase }: StepEvent): Route {
    const runtime = this.#runtime();
    if (phase === 'repair' || phase === 'wait') return { from: runtime, to: runtime };
    const other =
      phase === 'start' || phase === 'end'
        ? this.#join(this.#fixed, 'caller', 'user', 'Caller')
        : phase === 'request' || phase === 'response'
          ? this.#join(this.#fixed, 'model', 'assistant', 'Model')
          : this.#join(this.#fixed, 'verifier', 'tool', 'Verifier');
    return phase === 'end' || phase === 'request' || phase === 'check'
      ? { from: runtime, to: other }
      : { from: other, to: runtime };
  }

  #runtime(): Party {
    return this.#join(this.#fixed, 'runtime', 'runtime', this.#run.provider);
  }

  #speaker(actor: string | undefined): Party {
    if (actor === undefined)
      return (this.#assistant ??= this.#join(this.#fixed, 'assistant', 'assistant', 'Assistant'));
    return this.#join(this.#agentParties, actor, 'agent', this.#agents.get(actor)?.name ?? 'Sub-agent');
  }

  #callee(call: EventKey | undefined, name: string): Party {
    const agent = call === undefined || this.#agentByCall.size === 0 ? undefined : this.#agentByCall.get(call);
    return agent === undefined
      ? this.#join(this.#tools, name, 'tool', name || 'Unnamed tool')
      : this.#speaker(agent.id);
  }

  #join(known: Map<string, Party>, id: string, kind: PartyKind, name: string): Party {
    let party = known.get(id);
    if (party === undefined) {
      party = { kind, name, index: this.parties.length };
      this.parties.push(party);
      known.set(id, party);
    }
    return party;
  }
}
