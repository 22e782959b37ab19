// The wrappers that LangGraph's stream modes and LangChain's event stream put around messages.
import { asId, asList, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { isMessageList } from '../conversation/containers.ts';
import { messagesIn } from '../messages/find.ts';
import { isMessage, plainMessage, roleOf } from '../messages/message.ts';
import { classOf, fieldsOf } from '../messages/shapes.ts';

const STREAM_MODE = /^(?:values|updates|messages|metadata|custom|debug|tasks|checkpoints|events|end)(?:[/|]|$)/;

export function roleIn(message: unknown): string | undefined {
  return isObject(message) ? roleOf(plainMessage(message).role) : undefined;
}

export function isChunk(message: unknown): message is JsonObject {
  return isObject(message) && classOf(message) === 'AIMessageChunk';
}

/** What a stream says of a message that it carries. */
export interface Delivery {
  isFragment: boolean;
  inHistory?: boolean;
  /** The model call's id. It holds for all the chunks of a reply, while their own ids may differ. */
  callId?: unknown;
  /** The model that was asked for. */
  model?: string | undefined;
}

export function requestedModel(metadata: unknown): string | undefined {
  return asString(asObject(metadata)?.ls_model_name);
}

/** The message of a `[message, metadata]` pair, and whether it is a fragment. JavaScript's servers do not say so. */
export function pairOf(record: unknown): (Delivery & { message: JsonObject }) | undefined {
  if (!isList(record) || record.length !== 2) return undefined;
  const [message, metadata] = record;
  if (!isMessage(message) || !isObject(metadata) || isMessage(metadata)) return undefined;
  const isFragment = isChunk(message) || isList(fieldsOf(message).tool_call_chunks);
  return { message, isFragment, model: requestedModel(metadata) };
}

/** An event of the stream's version 3. The graph's states say its messages, but not why the graph failed. */
function protocolPayloadOf({ method, params }: JsonObject): { payload: unknown } | undefined {
  const data = asObject(params)?.data;
  if (method === 'lifecycle' && asObject(data)?.error !== undefined) return undefined;
  return { payload: method === 'values' ? data : undefined };
}

/** What `[mode, payload]`, `[namespace, mode, payload]` or a server's `{ event, data }` holds. */
export function payloadOf(record: unknown): { payload: unknown } | undefined {
  if (isObject(record) && record.type === 'event' && isList(asObject(record.params)?.namespace))
    return protocolPayloadOf(record);
  const [mode, payload] = isList(record) ? record.slice(-2) : [asObject(record)?.event, asObject(record)?.data];
  const isNamespace =
    isList(record) && record.length === 2 && isList(mode) && mode.every((name) => typeof name === 'string');
  return isNamespace || (typeof mode === 'string' && STREAM_MODE.test(mode)) ? { payload } : undefined;
}

/** The messages that nodes return: `{ node: { messages } }`. */
export function updatesOf(record: unknown): unknown[] | undefined {
  const updates = isObject(record) ? Object.values(record) : [];
  if (updates.length === 0 || !updates.every((update) => typeof update === 'object')) return undefined;
  const messages = updates.flat().flatMap((update) => asObject(update)?.messages ?? []);
  return isMessageList(messages) ? messages : undefined;
}

export function changesMoreThanMessages(updates: unknown): boolean {
  return Object.values(asObject(updates) ?? {}).some((update) => Object.keys(update ?? {}).join() !== 'messages');
}

/** A call that the graph refuses, as of a tool that it lacks, is answered without any event of a tool. */
function answersOpenCall(message: unknown, run: RunBuilder): boolean {
  const id = isObject(message) ? asId(fieldsOf(message).tool_call_id) : undefined;
  return id !== undefined && run.awaitsResult(id);
}

function newsIn(prompt: unknown[], run: RunBuilder): unknown[] {
  const sinceReply = prompt.slice(prompt.findLastIndex((message) => roleIn(message) === 'assistant') + 1);
  const lastKnown = sinceReply.findLastIndex((message) => roleIn(message) !== 'user');
  return sinceReply.filter((message, index) => index > lastKnown || answersOpenCall(message, run));
}

/** Chains repeat what their models and tools report, so only those are read. */
export function callbackMessages({ event, data, name, metadata }: JsonObject, run: RunBuilder): unknown[] {
  const { input, chunk, output, error, tool_call_id: callId } = asObject(data) ?? {};
  switch (event) {
    case 'on_chat_model_start': {
      const prompt = asList(messagesIn(input));
      return run.lastOnThread === undefined ? prompt : newsIn(prompt, run);
    }
    case 'on_chat_model_stream':
      return asList(messagesIn(chunk));
    case 'on_chat_model_end':
      return asList(messagesIn(output));
    case 'on_tool_end':
      return isMessage(output)
        ? [output]
        : (messagesIn(asObject(output)?.update) ?? [{ role: 'tool', name, content: output }]);
    case 'on_tool_error': {
      const id = callId ?? asObject(metadata)?.lc_tool_call_id;
      return [{ role: 'tool', name, tool_call_id: id, content: error ?? '', status: 'error' }];
    }
    default:
      return [];
  }
}
