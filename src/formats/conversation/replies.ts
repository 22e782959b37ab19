import type { JsonObject } from '../../json/values.ts';
import { finish } from '../../model/steps.ts';
import { readRequestError } from '../messages/reply.ts';
import type { Chat, Chats } from './chat.ts';
import { documentOf, isRequestError } from './containers.ts';
import type { Dialect, ReplyStream } from './dialect.ts';
import { asResentMessage } from './history.ts';
import type { RequestLog } from './request-log.ts';
import { appendResponse } from './transcript.ts';

interface OpenStream {
  reply: ReplyStream;
  chat: Chat;
  firstKey: number;
}

/** Reads what an API sends back: a response, the events of a streamed one, or an error. */
export class Replies {
  readonly #dialect: Dialect;
  readonly #chats: Chats;
  readonly #requests: RequestLog;
  #stream: OpenStream | undefined;

  constructor(dialect: Dialect, chats: Chats, requests: RequestLog) {
    this.#dialect = dialect;
    this.#chats = chats;
    this.#requests = requests;
  }

  accepts(record: JsonObject): boolean {
    return this.#dialect.isStreamEvent(record, true) || this.#dialect.isResponse(record) || isRequestError(record);
  }

  /** False for a record that is no reply. */
  read(record: JsonObject, time?: number): boolean {
    if (this.#dialect.isStreamEvent(record, true)) this.#readStreamEvent(record, time);
    else if (this.#dialect.isResponse(record)) this.#readResponse(record, time);
    else if (isRequestError(record)) this.#readError(record, time);
    else return false;
    return true;
  }

  closeStream(): void {
    const stream = this.#dropStream();
    if (stream === undefined) return;
    const events = stream.chat.run.run.events.slice(stream.firstKey);
    // A stream that failed, or held only pings, is not resent.
    if (events.length > 0 && events.at(-1)?.isError !== true)
      this.#requests.replied(stream.chat, stream.reply.resent?.(events) ?? { messages: [asResentMessage(events)] });
  }

  /** Sets the open stream aside, until the function that it returns is called. */
  pauseStream(): () => void {
    const stream = this.#stream;
    this.#stream = undefined;
    return () => void (this.#stream = stream?.chat.run.isDropped ? undefined : stream);
  }

  #dropStream(): OpenStream | undefined {
    const stream = this.#stream;
    this.#stream = undefined;
    stream?.reply.close();
    return stream;
  }

  #readStreamEvent(event: JsonObject, time: number | undefined): void {
    if (this.#stream?.reply.continuesWith(event) === false) this.closeStream();
    if (this.#stream === undefined) {
      this.#readHistoryIn(event);
      // Streams captured one after another are the turns of one loop. A stream of one whole response is not.
      const chat = this.#dialect.isResponse(event)
        ? this.#chatAwaiting(event)
        : (this.#chats.current ?? this.#chats.start());
      chat.awaitsReply = true;
      const reply = this.#dialect.openStream?.(chat.run);
      this.#stream = reply && { reply, chat, firstKey: chat.run.run.events.length };
    }
    this.#stream?.reply.read(event, time);
  }

  #readHistoryIn(response: JsonObject): void {
    const messages = this.#dialect.historyIn?.(response) ?? [];
    // A prompt alone only echoes the request.
    if (messages.length < (this.#chats.current?.awaitsReply ? 2 : 1)) return;
    const system = this.#chats.current?.awaitsReply ? this.#chats.current.run.run.system : undefined;
    finish(this.#requests.read({ messages, envelope: system ? { system } : {}, key: '' }));
  }

  #readResponse(response: JsonObject, time: number | undefined): void {
    this.closeStream();
    // Some loggers save the request's messages in the response.
    const request = response.messages === undefined ? undefined : documentOf(response);
    const chat = request === undefined ? this.#chatAwaiting(response) : finish(this.#requests.read(request, time));
    const choices = this.#dialect.choicesOf?.(response) ?? [];
    appendResponse(chat.run, response, choices, time);
    this.#requests.replied(chat, { messages: choices[0]?.messages ?? [], id: response.id });
    // A reply that holds the results of its own calls is a step of a loop.
    chat.awaitsReply = chat.run.lastOnThread?.kind === 'tool_result';
  }

  #readError(body: JsonObject, time: number | undefined): void {
    this.#dropStream();
    const { run } = this.#chatAwaiting(body);
    run.begin(body, time);
    readRequestError(run, body);
  }

  #chatAwaiting(reply: JsonObject): Chat {
    if (this.#chats.current?.awaitsReply) return this.#chats.current;
    return this.#requests.resume(reply) ?? this.#chats.start(reply.id === undefined ? {} : { id: reply.id });
  }
}
