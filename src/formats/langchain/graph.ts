import { asId, asList, asObject, isList, isObject, without, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { deleteWhere } from '../../model/maps.ts';
import type { ModelCall } from '../../model/run-builder.ts';
import { finish, type Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { FormatReader } from '../../read/format.ts';
import type { Chat, Chats } from '../conversation/chat.ts';
import { isMessageList } from '../conversation/containers.ts';
import { fingerprintOf } from '../conversation/history.ts';
import { appendMessage } from '../conversation/transcript.ts';
import { isMessage } from '../messages/message.ts';
import { fieldsOf, langChainTypeOf } from '../messages/shapes.ts';
import { ChunkedMessage } from './chunks.ts';
import { isCallbackEvent } from './detect.ts';
import {
  callbackMessages,
  changesMoreThanMessages,
  isChunk,
  pairOf,
  payloadOf,
  requestedModel,
  roleIn,
  updatesOf,
  type Delivery,
} from './records.ts';

/** Shorter ids, such as "1", are written by hand and recur in other conversations. */
const UNIQUE_ID_LENGTH = 16;

function idOf(message: unknown): string | undefined {
  return isObject(message) ? asId(fieldsOf(message).id) : undefined;
}

function keyOf(message: unknown): string | undefined {
  const id = idOf(message);
  if (id === undefined || langChainTypeOf(message as JsonObject) === 'remove') return undefined;
  return id.length < UNIQUE_ID_LENGTH ? `${id} ${fingerprintOf(message)}` : id;
}

/** A graph reports one message as chunks, as a node's update and in every later state. Its id tells them for one. */
export class GraphReader implements FormatReader {
  readonly #chats: Chats;
  readonly #builder: TraceBuilder;
  readonly #readInner: (record: unknown) => boolean;
  readonly #seen = new Map<string, Chat>();
  readonly #growing = new Map<unknown, ChunkedMessage>();
  /** The latest state. Its ids are indexed only when another record follows. */
  #state: { chat: Chat; messages: unknown[]; indexed: boolean } | undefined;
  #latest: { id: unknown; firstKey: number; modelCall: ModelCall | undefined } | undefined;

  constructor(chats: Chats, builder: TraceBuilder, readInner: (record: unknown) => boolean) {
    this.#chats = chats;
    this.#builder = builder;
    this.#readInner = readInner;
  }

  read(record: unknown): boolean {
    const wrapped = payloadOf(record);
    if (this.#readPayload(wrapped === undefined ? record : wrapped.payload)) return true;
    const { run_id: runId, attempt, generations } = asObject(record) ?? {};
    if (wrapped !== undefined || (runId !== undefined && attempt !== undefined)) this.#fold(record);
    else if (asList(generations).length > 1 && asList(generations).every(isList)) this.#readBatch(record as JsonObject);
    else return false;
    return true;
  }

  end(): void {
    for (const message of this.#growing.values()) message.finishCalls();
    this.#growing.clear();
  }

  prune(): void {
    deleteWhere(this.#seen, ({ run }) => run.isDropped);
    if (this.#state?.chat.run.isDropped) this.#state = undefined;
  }

  get #chat(): Chat {
    return this.#chats.current ?? this.#chats.start();
  }

  #readPayload(record: unknown): boolean {
    const pair = pairOf(record);
    if (pair !== undefined) this.#add(pair.message, pair);
    else if (isMessage(record)) this.#add(record, { isFragment: isChunk(record) });
    else if (isCallbackEvent(record)) this.#readCallback(record);
    else if (isMessageList(record)) this.#builder.perform(this.#readList(record, {}, record.some(isChunk)));
    else if (isObject(record) && isMessageList(record.messages)) {
      // Requests, and results that hold their request, are read as in any dialect.
      if ((record.model ?? record.response ?? record.generations) !== undefined) return false;
      this.#builder.perform(this.#readList(record.messages, record));
    } else {
      const messages = updatesOf(record);
      if (messages === undefined) return false;
      this.#builder.perform(this.#readUpdates(record, messages));
    }
    return true;
  }

  *#readUpdates(updates: unknown, messages: unknown[]): Steps {
    yield* this.#readList(messages, {});
    if (changesMoreThanMessages(updates)) this.#fold(updates);
  }

  #readCallback(event: JsonObject): void {
    const { run } = this.#chat;
    const count = run.run.records.length;
    const messages = callbackMessages(event, run);
    const isFragment = event.event === 'on_chat_model_stream';
    const isReply = isFragment || (event.event === 'on_chat_model_end' && messages.length === 1);
    const delivery = { isFragment, callId: isReply ? event.run_id : undefined, model: requestedModel(event.metadata) };
    for (const message of messages) this.#add(message, delivery);
    if (run.run.records.length === count) this.#fold(event);
  }

  /** Each list of generations answers another prompt. */
  #readBatch(result: JsonObject): void {
    this.#builder.trace.wrappers.push(without(result, ['generations']) ?? {});
    this.#builder.perform(
      eachInSteps(asList(result.generations), (generations) => {
        if (!this.#readInner({ generations: asList(generations).flat().filter(isObject) }))
          this.#builder.unknown(generations);
      }),
    );
  }

  /** In a state or an update, a message of the chunk class is the sum of its chunks. */
  *#readList(messages: unknown[], envelope: JsonObject, hasFragments = false): Steps {
    yield* this.#indexState();
    const resent = this.#resentCount(messages);
    const known = resent > 0 ? this.#state?.chat : this.#chatHolding(messages);
    const opens = roleIn(messages[0]) === 'user' || roleIn(messages[0]) === 'system';
    const earlier = known ?? (opens ? undefined : this.#chats.current);
    if (earlier === undefined) this.end();
    if (earlier === undefined && !hasFragments) {
      this.#latest = undefined;
      const chat = yield* this.#chats.startFrom({ messages, envelope, key: 'messages' });
      // A list of one reply may be the first of several snapshots.
      if (messages.length === 1 && chat.run.run.modelCalls === 0)
        this.#latest = { id: idOf(messages[0]), firstKey: 0, modelCall: undefined };
      this.#state = { chat, messages, indexed: false };
      return;
    }
    const chat = (this.#chats.current = earlier ?? this.#chats.start());
    if (resent > 0) chat.run.repeated(resent);
    const rest = without(envelope, ['messages']);
    if (rest !== undefined) this.#fold(rest);
    yield* eachInSteps(
      messages,
      (message) => this.#add(message, { isFragment: hasFragments && isChunk(message), inHistory: messages.length > 1 }),
      resent,
    );
    if (opens) this.#state = { chat, messages, indexed: true };
  }

  /** Without ids, a state goes on from the one before if it begins with all of that one's messages. */
  #resentCount(messages: unknown[]): number {
    const before = this.#state?.messages ?? [];
    if (before.length >= messages.length || before.every((message) => idOf(message) !== undefined)) return 0;
    return before.every((message, index) => fingerprintOf(message) === fingerprintOf(messages[index]))
      ? before.length
      : 0;
  }

  #chatHolding(messages: unknown[]): Chat | undefined {
    if (this.#seen.size === 0) return undefined;
    // A system prompt, id and all, may open many conversations.
    for (const message of messages) {
      const chat = this.#seen.get(keyOf(message) ?? '');
      if (chat !== undefined && roleIn(message) !== 'system') return chat;
    }
    return undefined;
  }

  *#indexState(): Steps {
    const state = this.#state;
    if (state?.indexed !== false) return;
    state.indexed = true;
    yield* eachInSteps(state.messages, (message) => {
      const key = keyOf(message);
      if (key !== undefined) this.#seen.set(key, state.chat);
    });
  }

  #add(message: unknown, { isFragment, inHistory, callId, model }: Delivery): void {
    if (this.#state?.indexed === false) finish(this.#indexState());
    const chat = this.#chat;
    const { run } = chat;
    const id = idOf(message);
    const key = keyOf(message);
    const latest = this.#latest;
    const slot = callId ?? id;
    let growing = isFragment || slot !== undefined ? this.#growing.get(slot) : undefined;
    if (growing === undefined && !inHistory && id !== undefined && id === latest?.id && roleIn(message) === 'assistant')
      growing = new ChunkedMessage(run, run.run.events.slice(latest.firstKey), latest.modelCall);
    if (isObject(message) && (isFragment || growing !== undefined)) {
      this.#growing.set(slot, (growing ??= new ChunkedMessage(run)));
      growing.model ??= model;
      this.#latest = undefined;
      if (isFragment) growing.add(message);
      else growing.restate(message);
    } else if (key !== undefined && this.#seen.get(key) === chat) return run.repeated(1);
    else {
      if (this.#growing.size > 0) this.end();
      const firstKey = run.run.events.length;
      this.#latest = { id, firstKey, modelCall: appendMessage(run, message) };
    }
    if (key !== undefined) this.#seen.set(key, chat);
  }

  /** A record that holds no message of its own. */
  #fold(record: unknown): void {
    if (this.#chats.current === undefined && !isCallbackEvent(record)) {
      this.#builder.trace.wrappers.push(asObject(record) ?? { record });
      return;
    }
    this.#chat.run.begin(record);
    this.#chat.run.merge();
  }
}
