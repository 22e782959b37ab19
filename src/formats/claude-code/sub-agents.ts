import { asObject, asString, type JsonObject } from '../../json/values.ts';
import { callsById, type EventIndex } from '../../model/event-index.ts';
import type { ToolCallEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { WaitingLines } from './waiting-lines.ts';

export function startsAgent(call: ToolCallEvent): boolean {
  return call.name === 'Task' || call.name === 'Agent';
}

function agentName(call: ToolCallEvent): string | undefined {
  const args = asObject(call.args);
  return asString(args?.description) ?? asString(args?.subagent_type);
}

/**
 * Ties each sub-agent to the call that started it. Depending on the version, the log gives the call's id with every
 * record, or the agent's id with the call's result, or nothing but the same prompt on both sides.
 */
export class SubAgents {
  readonly #run: RunBuilder;
  /** Skills and other tools start agents too. */
  readonly #calls: EventIndex<ToolCallEvent>;
  /** A call that was refused before it ran has its error already. */
  readonly #unclaimedByPrompt = new WaitingLines<ToolCallEvent>(
    (call) => !this.#actorOfCall.has(call) && !this.#run.run.events[call.result ?? -1]?.isError,
  );
  readonly #actorOfCall = new Map<ToolCallEvent, string>();
  readonly #callOfActor = new Map<string, ToolCallEvent | undefined>();
  readonly #named = new Set<string>();
  /** Agents that a result has named, but whose records have not come. */
  readonly #announced = new Map<string, ToolCallEvent>();
  /** Agents whose records came before any call with their prompt. */
  readonly #orphansByPrompt = new WaitingLines<string>(
    (actor) => !this.#named.has(actor) && this.#callOfActor.get(actor) === undefined,
  );

  constructor(run: RunBuilder) {
    this.#run = run;
    this.#calls = callsById(run.run);
  }

  called(call: ToolCallEvent): void {
    const prompt = asString(asObject(call.args)?.prompt);
    if (prompt === undefined) return;
    const orphan = this.#orphansByPrompt.first(prompt);
    if (orphan === undefined) this.#unclaimedByPrompt.add(prompt, call);
    else this.#link(orphan, call);
  }

  /** A record of `actor` has come, with the id of its call or with its opening prompt. */
  seen(actor: string, callId: string | undefined, prompt: () => string): void {
    if (this.#callOfActor.has(actor)) return;
    if (callId !== undefined) return this.#link(actor, this.#calls.get(callId));
    const text = prompt();
    this.#link(actor, this.#unclaimedByPrompt.first(text));
    this.#orphansByPrompt.add(text, actor);
  }

  /** A side file names the agent and, in newer versions, its call, which is returned. */
  described(actor: string | undefined, { toolUseId, description, agentType }: JsonObject): ToolCallEvent | undefined {
    const stated = typeof toolUseId === 'string' ? this.#calls.get(toolUseId) : undefined;
    if (actor === undefined) return stated;
    if (stated !== undefined) this.answered(stated, actor);
    if (!this.#callOfActor.has(actor)) return stated;
    const call = this.#callOfActor.get(actor);
    this.#run.linkAgent(actor, call, asString(description) ?? (call && agentName(call)) ?? asString(agentType));
    return call;
  }

  /** The result of a call names its agent. That overrules a match by prompt, and may come before the agent's file. */
  answered(call: ToolCallEvent, actor: string): void {
    // A later call that resumes the agent names it too.
    if (this.#named.has(actor)) return;
    this.#named.add(actor);
    const guessed = this.#actorOfCall.get(call);
    if (guessed === actor || guessed === call.id) return;
    const vacated = this.#callOfActor.get(actor);
    if (vacated !== undefined) this.#actorOfCall.delete(vacated);
    // Two agents with one prompt were matched the wrong way round.
    if (guessed !== undefined && this.#callOfActor.has(guessed)) this.#link(guessed, vacated);
    if (this.#callOfActor.has(actor)) this.#link(actor, call);
    else {
      this.#announced.set(actor, call);
      this.#actorOfCall.set(call, actor);
    }
  }

  #link(actor: string, found: ToolCallEvent | undefined): void {
    const call = this.#announced.get(actor) ?? found;
    this.#callOfActor.set(actor, call);
    if (call !== undefined) this.#actorOfCall.set(call, actor);
    this.#run.linkAgent(actor, call, call && agentName(call));
  }
}
