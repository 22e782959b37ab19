import { asId, asList, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import type { TraceEvent } from '../../model/events.ts';
import type { ModelCall, RunBuilder } from '../../model/run-builder.ts';
import { addUsage, type Usage } from '../../model/usage.ts';
import { GrowingReply } from '../conversation/growing-reply.ts';
import { plainMessage, readMessage } from '../messages/message.ts';
import { reasoningOf, thoughtOf } from '../messages/reasoning.ts';
import { noteStopReason } from '../messages/reply.ts';
import { fieldsOf } from '../messages/shapes.ts';
import { StreamedCall } from '../messages/streamed-call.ts';
import { parseArguments } from '../messages/tools.ts';
import { readUsage } from '../messages/usage.ts';

/** One AI message that comes in chunks, or again and again as it grows. */
export class ChunkedMessage {
  model: string | undefined;
  readonly #reply: GrowingReply;
  readonly #callsById = new Map<string, StreamedCall>();
  #usage: Usage | undefined;

  /** `events` are those of an earlier statement of the message. */
  constructor(run: RunBuilder, events: TraceEvent[] = [], modelCall?: ModelCall) {
    this.#reply = new GrowingReply(run, modelCall);
    for (const event of events) {
      if (event.kind === 'message' || event.kind === 'reasoning') this.#reply.texts.set(event.kind, event);
      if (event.kind === 'tool_call') this.#callsById.set(event.id, new StreamedCall(run, event));
      this.#reply.last = event;
    }
  }

  add(chunk: JsonObject): void {
    const message = plainMessage(chunk);
    const fragments = asList(fieldsOf(chunk).tool_call_chunks).filter(isObject);
    this.#reply.begin(chunk);
    this.#readWords(message, false);
    // A chunk's own `tool_calls` are a guess at the fragments.
    if (fragments.length === 0) this.#restateCalls(message);
    for (const { index, id, name, args } of fragments) {
      const { calls } = this.#reply;
      const callId = asId(id) ?? '';
      if (callId !== '' && calls.get(index)?.event.id !== callId) calls.delete(index);
      const call = this.#reply.call(index, callId, asString(name) ?? '');
      this.#callsById.set(call.event.id, call);
      call.append(asString(args));
    }
    // Unlike any provider's, the counts of LangChain's chunks add up.
    const usage = readUsage(fieldsOf(chunk).usage_metadata);
    if (usage !== undefined && this.#usage !== undefined) addUsage(usage, this.#usage);
    this.#end(message, usage);
  }

  restate(whole: JsonObject): void {
    const message = plainMessage(whole);
    this.#reply.begin(whole);
    this.#readWords(message, true);
    this.#restateCalls(message);
    this.#end(message, readUsage(message.usage));
  }

  finishCalls(): void {
    for (const call of this.#callsById.values()) call.finish();
  }

  #end(message: JsonObject, usage: Usage | undefined): void {
    this.#usage = usage ?? this.#usage;
    this.model = asString(message.model) ?? this.model;
    this.#reply.end(this.model, usage);
    noteStopReason(this.#reply.last, message.stop_reason);
  }

  #readWords(message: JsonObject, isWhole: boolean): void {
    const words = { reasoning: reasoningOf(message), message: '' };
    for (const block of [message.content ?? []].flat()) {
      const fields = asObject(block) ?? { type: 'text', text: block };
      const type = asString(fields.type) ?? '';
      if (type === 'thinking' || type === 'reasoning') words.reasoning += thoughtOf(fields);
      else if (type === 'text' || type === 'text_delta') words.message += asString(fields.text) ?? '';
      else if (!isWhole && !/^(?:tool_use|tool_call|function_call)|_delta$/.test(type))
        readMessage(this.#reply.run, { role: 'assistant', content: [block] });
    }
    for (const kind of ['reasoning', 'message'] as const) {
      if (words[kind] === '') continue;
      const event = this.#reply.text(kind, kind);
      event.text = isWhole ? words[kind] : event.text + words[kind];
    }
  }

  #restateCalls(message: JsonObject): void {
    for (const { id, name, args } of asList(message.tool_calls).filter(isObject)) {
      if (!name) continue;
      const callId = asId(id) ?? '';
      const call = this.#callsById.get(callId) ?? this.#reply.call(callId, callId, asString(name) ?? '');
      this.#callsById.set(callId, call);
      call.restate(parseArguments(args));
    }
  }
}
