import { asId, asObject, isObject, without, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { deleteWhere } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import { finish, type Steps } from '../../model/steps.ts';
import { systemPromptOf, systemTextOf } from '../messages/content.ts';
import { plainMessage } from '../messages/message.ts';
import type { Chat, Chats } from './chat.ts';
import type { ConversationDocument } from './containers.ts';
import type { Reply } from './dialect.ts';
import { fingerprintsOf, HistoryNode } from './history.ts';
import { Overlaps, type History } from './overlap.ts';
import { canGrow, readGainedResults } from './resumed.ts';
import { appendMessage, isSystemMessage } from './transcript.ts';

/** A conversation as the API has seen it. */
interface Sent extends History {
  chat: Chat;
  system: string;
  /** The caller's own id for the conversation, where it logs one. */
  label: string | undefined;
  /** Where its history ends, once that is indexed. */
  node?: HistoryNode<Sent>;
  /** The reply will be added to the request's last message. */
  grows?: boolean;
  /** Its messages are those of a user interface, in which all the steps of a reply are one. */
  hasParts?: boolean;
}

interface Continuation {
  owner: Sent;
  firstNew: number;
}

function openingOf({ messages, envelope }: ConversationDocument): { start: number; system: string } {
  let start = 0;
  while (isSystemMessage(messages[start])) start++;
  const prompts = [
    systemPromptOf(envelope),
    ...messages.slice(0, start).map((message) => plainMessage(asObject(message) ?? {}).content),
  ];
  return { start, system: prompts.map(systemTextOf).filter(Boolean).join('\n\n') };
}

/** The id of a conversation that the server keeps. */
function storedIdOf({ conversation }: JsonObject): string | undefined {
  return asId(asObject(conversation)?.id ?? conversation);
}

/** A stateless API is sent the whole history each time, so a request adds only what is new to its conversation. */
export class RequestLog {
  readonly #chats: Chats;
  readonly #root = new HistoryNode<Sent>();
  readonly #overlaps = new Overlaps<Sent>();
  /** Conversations that the server keeps, by their own id and by those of their responses. */
  readonly #stored = new Map<unknown, Sent>();
  /** The items of replies, to which a later request may refer by id. */
  readonly #items = new Map<unknown, { item: unknown; sent: Sent }>();
  #latest: Sent | undefined;
  /** The first request's history, until a second request shows that histories need to be indexed at all. */
  #unindexed: unknown[] | undefined;

  constructor(chats: Chats) {
    this.#chats = chats;
  }

  *read(request: ConversationDocument, time?: number): Steps<Chat> {
    const { envelope } = request;
    const { start, system } = openingOf(request);
    const stored = yield* this.#storedFor(envelope);
    if (stored !== undefined) yield* this.#continue(stored, request, start, system, time);
    const latest = (this.#latest = stored ?? (yield* this.#readHistory(request, start, system, time)));
    latest.system = system;
    latest.grows = canGrow(request.messages.at(-1));
    latest.hasParts = asObject(request.messages.at(-1))?.parts !== undefined;
    if (storedIdOf(envelope) !== undefined) this.#stored.set(storedIdOf(envelope), latest);
    latest.chat.awaitsReply = true;
    return (this.#chats.current = latest.chat);
  }

  /** The conversation that a response goes on with, in a log without requests. */
  resume(response: JsonObject): Chat | undefined {
    const chat = finish(this.#storedFor(response))?.chat;
    return chat && (this.#chats.current = chat);
  }

  /** The next request of this conversation will resend the reply, or refer to it. */
  replied(chat: Chat, reply: Reply): void {
    chat.awaitsReply = false;
    const sent = this.#latest?.chat === chat ? this.#latest : undefined;
    const messages = (sent?.hasParts ? undefined : reply.steps) ?? reply.messages;
    if (reply.id !== undefined)
      this.#stored.set(
        reply.id,
        sent ?? { chat, system: chat.run.run.system ?? '', label: undefined, fingerprints: [] },
      );
    if (sent === undefined || sent.grows) return;
    for (const item of messages)
      if (isObject(item) && item.status !== undefined) this.#items.set(item.id, { item, sent });
    if (this.#unindexed !== undefined) for (const message of messages) this.#unindexed.push(message);
    else if (sent.node?.owners.at(-1) === sent) finish(this.#extend(sent, messages));
  }

  /** Forgets the conversations that a live trace has dropped. */
  prune(): void {
    const isDropped = ({ chat }: Sent): boolean => chat.run.isDropped;
    for (const sent of this.#root.prune(isDropped)) this.#overlaps.remove(sent);
    deleteWhere(this.#stored, isDropped);
    deleteWhere(this.#items, ({ sent }) => isDropped(sent));
    if (this.#latest === undefined || !isDropped(this.#latest)) return;
    this.#latest = undefined;
    this.#unindexed = undefined;
  }

  *#storedFor(body: JsonObject): Steps<Sent | undefined> {
    const sent = this.#stored.get(body.previous_response_id ?? storedIdOf(body));
    if (sent !== undefined && sent !== this.#latest) yield* this.#indexFirst();
    return sent;
  }

  *#indexFirst(): Steps {
    if (this.#unindexed !== undefined && this.#latest !== undefined) yield* this.#extend(this.#latest, this.#unindexed);
    this.#unindexed = undefined;
  }

  *#readHistory(request: ConversationDocument, start: number, system: string, time: number | undefined): Steps<Sent> {
    const { messages, envelope } = request;
    const label = asId(envelope.conversation_id ?? envelope.task_id);
    if (this.#latest === undefined && this.#root.isEmpty) {
      this.#unindexed = messages.slice(start);
      return { chat: yield* this.#chats.startFrom(request, time), system, label, fingerprints: [] };
    }
    yield* this.#indexFirst();

    const fingerprints = yield* fingerprintsOf(messages.map((item) => this.#referredTo(item) ?? item));
    let node = this.#root;
    let continuation: Continuation | undefined;
    for (let index = start; index < messages.length; index++) {
      if (isDue()) yield;
      const fingerprint = fingerprints[index];
      if (fingerprint === undefined) continue;
      node = node.child(fingerprint);
      const owner = node.owners.at(-1);
      if (owner === undefined || owner.label !== label) continue;
      // The same opening under another system prompt, with no reply between, is another conversation.
      if (index === start && owner.system !== system) continue;
      // A request that adds nothing is a retry after a failure, and otherwise another sample.
      if (index < messages.length - 1 || owner.chat.run.run.events.at(-1)?.kind === 'step' || canGrow(messages[index]))
        continuation = { owner, firstNew: index + 1 };
    }
    continuation ??= this.#overlaps.find(fingerprints, start);
    const chat =
      continuation !== undefined && continuation.owner.label === label
        ? yield* this.#takeOver(continuation, request, system, time)
        : yield* this.#chats.startFrom(request, time);
    const sent: Sent = { chat, system, label, node, fingerprints: [] };
    node.owners.push(sent);
    this.#overlaps.extend(sent, fingerprints.slice(start));
    return sent;
  }

  *#takeOver(
    { owner, firstNew }: Continuation,
    request: ConversationDocument,
    system: string,
    time?: number,
  ): Steps<Chat> {
    owner.node?.owners.splice(owner.node.owners.lastIndexOf(owner), 1);
    this.#overlaps.remove(owner);
    owner.chat.run.repeated(firstNew);
    yield* this.#continue(owner, request, firstNew, system, time);
    return owner.chat;
  }

  #referredTo(item: unknown): unknown {
    return isObject(item) && item.type === 'item_reference' ? this.#items.get(item.id)?.item : undefined;
  }

  *#continue(earlier: Sent, request: ConversationDocument, firstNew: number, system: string, time?: number): Steps {
    const { run } = earlier.chat;
    const { messages, envelope, key } = request;
    // The settings, which may have changed, stay in the raw view.
    run.begin(without(envelope, [key]) ?? {});
    run.mergeIntoNext();
    readGainedResults(run, messages[firstNew - 1]);
    if (system !== earlier.system && system !== '') appendMessage(run, { role: 'system', content: system }, time);
    yield* eachInSteps(messages, (message) => appendMessage(run, message, time), firstNew);
  }

  /** Only the latest conversation is extended, and it is always the last owner of its node. */
  *#extend(sent: Sent, messages: unknown[]): Steps {
    sent.node?.owners.pop();
    let node = sent.node ?? this.#root;
    const fingerprints = yield* fingerprintsOf(messages);
    this.#overlaps.extend(sent, fingerprints);
    yield* eachInSteps(fingerprints, (fingerprint) => {
      if (fingerprint !== undefined) node = node.child(fingerprint);
    });
    node.owners.push(sent);
    sent.node = node;
  }
}
