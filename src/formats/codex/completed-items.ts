import { textOf } from '../../json/stringify.ts';
import { asId, asList, asObject, asString, type JsonObject } from '../../json/values.ts';
import { callsById, type EventIndex } from '../../model/event-index.ts';
import type { ToolCallEvent, TraceEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { addOutcome, callOf } from './tool-items.ts';

/** Items that other records repeat under another id, or none. */
const ECHOED = /message|reasoning|web_search|plan|compaction|image_generation|hook_prompt|sub_agent|^$/;

function wordsOf(pieces: unknown): string {
  return asList(pieces)
    .map((piece) => textOf(asObject(piece)?.text ?? piece))
    .join('\n');
}

/** A rollout's `item_completed` events. Most repeat a response item, but what a script ran is recorded only here. */
export class CompletedItems {
  /** The rollout has response items, so it has all its messages as such. */
  #hasResponses = false;
  readonly #run: RunBuilder;
  readonly #calls: EventIndex<ToolCallEvent>;
  #said: TraceEvent | undefined;

  constructor(run: RunBuilder) {
    this.#run = run;
    this.#calls = callsById(run.run);
  }

  /** Returns the event, if the item is a model's words. */
  read(item: JsonObject): TraceEvent | undefined {
    const run = this.#run;
    const type = (asString(item.type) ?? '').replace(/\B[A-Z]/g, '_$&').toLowerCase();
    if ((this.#hasResponses && ECHOED.test(type)) || this.#calls.get(item.id)) return void run.merge();
    if (type === 'user_message') return void (this.#said = run.message('user', wordsOf(item.content)));
    if (type === 'agent_message') return (this.#said = run.message('assistant', wordsOf(item.content)));
    if (type === 'reasoning') return run.reasoning(wordsOf(item.summary_text));
    const typed = { ...item, type };
    const call = callOf(typed);
    if (call === undefined) return void run.unknown(asString(item.type) ?? 'item', item);
    // It was not issued together with the call of the script that ran it.
    run.within({});
    return void addOutcome(run, run.toolCall(asId(item.id) ?? '', ...call), typed);
  }

  /** Notes a response item. Returns the message that it repeats, if it is the first and came after its event. */
  twinOf({ role, content }: JsonObject): TraceEvent | undefined {
    const said = this.#said;
    this.#hasResponses = true;
    if (said?.kind !== 'message' || said.role !== role || said.text !== wordsOf(content)) return undefined;
    this.#said = undefined;
    return said;
  }
}
