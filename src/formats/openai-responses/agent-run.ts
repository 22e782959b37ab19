// A run of the Agents SDK for JavaScript: its items, its stream events and its saved state.
import { amountOf, asList, asObject, asString, isList, isObject, without, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import type { ModelCall, RunBuilder } from '../../model/run-builder.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { usageOf, type Usage } from '../../model/usage.ts';
import type { FormatReader } from '../../read/format.ts';
import type { Chats } from '../conversation/chat.ts';
import { appendMessage } from '../conversation/transcript.ts';
import { readMessage } from '../messages/message.ts';
import { noteStopReason } from '../messages/reply.ts';
import { callIdOf } from '../messages/responses.ts';
import { isAgentRecord } from './detect.ts';

/** Totals keep the details of each request in a list. */
function sumOf(details: unknown, key: string): number {
  return [details].flat().reduce((sum: number, each) => sum + (amountOf(asObject(each)?.[key]) ?? 0), 0);
}

function usageIn(response: unknown): Usage | undefined {
  const counts = asObject(asObject(response)?.usage);
  return (
    counts &&
    usageOf({
      input: amountOf(counts.inputTokens),
      cachedInput: sumOf(counts.inputTokensDetails, 'cached_tokens'),
      output: amountOf(counts.outputTokens),
      reasoning: sumOf(counts.outputTokensDetails, 'reasoning_tokens'),
    })
  );
}

/** A stream tells each reply three times: in the provider's events, in its own, and as items. Only items are shown. */
export class AgentRunReader implements FormatReader {
  readonly #chats: Chats;
  readonly #builder: TraceBuilder;
  #model: string | undefined;
  /** The model call that has ended, until its first item comes. */
  #ended: { call: ModelCall; usage: Usage | undefined } | undefined;
  /** The words of a reply that has not become an item yet. */
  #words = '';
  #firstAgent: string | undefined;

  constructor(chats: Chats, builder: TraceBuilder) {
    this.#chats = chats;
    this.#builder = builder;
  }

  read(record: unknown): boolean {
    if (!isObject(record) || !isAgentRecord(record)) return false;
    // The Python SDK's events have the same types, but other items.
    if (isObject(record.item) && record.item.rawItem === undefined) return false;
    if (isList(record.generatedItems)) this.#builder.perform(this.#readState(record));
    else this.#readRecord(record);
    return true;
  }

  end(): void {
    if (this.#words === '') return;
    noteStopReason(this.#run.message('assistant', this.#words), 'length');
    this.#words = '';
  }

  get #run(): RunBuilder {
    return (this.#chats.current ?? this.#chats.start()).run;
  }

  *#readState(state: JsonObject): Steps {
    const { originalInput: input, generatedItems, modelResponses } = state;
    this.end();
    this.#firstAgent = undefined;
    const { run } = this.#chats.start(without(state, ['originalInput', 'generatedItems']));
    yield* eachInSteps(isList(input) ? input : [{ role: 'user', content: input }], (item) => appendMessage(run, item));
    yield* eachInSteps(asList(generatedItems), (item) =>
      isObject(item) && isObject(item.rawItem) ? this.#readRecord(item) : appendMessage(run, item),
    );
    for (const response of asList(modelResponses))
      run.describe(run.modelCall(), undefined, undefined, usageIn(response));
  }

  #readRecord(record: JsonObject): void {
    const run = this.#run;
    const item = asObject(record.item) ?? record;
    run.begin(record);
    if (isObject(item.rawItem)) return this.#readItem(run, item, item.rawItem);
    run.mergeIntoNext();
    const { type, delta, event, response } = asObject(record.data) ?? {};
    this.#model = asString((asObject(asObject(event)?.response) ?? asObject(event))?.model) ?? this.#model;
    if (type === 'output_text_delta') this.#words += asString(delta) ?? '';
    if (type !== 'response_done') return;
    this.#ended = { call: run.modelCall(), usage: usageIn(response) };
    run.describe(this.#ended.call, undefined, this.#model, this.#ended.usage);
  }

  #readItem(run: RunBuilder, { type, agent }: JsonObject, raw: JsonObject): void {
    const { events } = run.run;
    const firstKey = events.length;
    // A request for approval repeats its call.
    const asked =
      type === 'tool_approval_item'
        ? events.findLast((event) => event.kind === 'tool_call' && event.id === callIdOf(raw))
        : undefined;
    if (asked === undefined) readMessage(run, raw);
    else if (asked.kind === 'tool_call' && asked.result === undefined) asked.note = 'awaiting approval';
    if (events.length === firstKey) return run.merge(asked);
    if (type === 'message_output_item') this.#words = '';
    if (this.#ended !== undefined) run.describe(this.#ended.call, events[firstKey], this.#model, this.#ended.usage);
    this.#ended = undefined;
    const name = asString(asObject(agent)?.name);
    // Agents take turns in one conversation, so those after the first are named, not nested.
    if (name !== (this.#firstAgent ??= name)) for (const added of events.slice(firstKey)) added.note ??= name;
  }
}
