import { asString, isObject, without, type JsonObject } from '../../json/values.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { FormatReader } from '../../read/format.ts';
import { isMessage } from '../messages/message.ts';
import { readRequestError } from '../messages/reply.ts';
import { noteCost, readUsage } from '../messages/usage.ts';
import { Chats, type Chat } from './chat.ts';
import { documentOf, endsWithReply, exchangeOf, type Exchange } from './containers.ts';
import type { Dialect } from './dialect.ts';
import { Replies } from './replies.ts';
import { RequestLog } from './request-log.ts';
import { appendMessage } from './transcript.ts';

/** Usage beside the messages counts unless they state their own. */
function readUsageBeside(chat: Chat, envelope: JsonObject): void {
  const counts = envelope.usage ?? envelope.token_usage ?? envelope.usage_metadata ?? envelope.usageMetadata;
  const usage = readUsage(counts);
  const { run } = chat;
  const last = run.run.events.at(-1);
  if (usage === undefined || last?.usage !== undefined || !(chat.hasUsageBeside ||= run.run.usage === undefined))
    return;
  run.describe(run.modelCall(), last, asString(envelope.model), usage);
  noteCost(run, last, counts);
}

/** Tells which container a record is: a message, a list or request body, an HTTP exchange, or a reply. */
export class ConversationReader implements FormatReader {
  readonly #builder: TraceBuilder;
  readonly #chats: Chats;
  readonly #requests: RequestLog;
  readonly #replies: Replies;
  readonly #dialect: Dialect;
  #own: FormatReader | undefined;

  constructor(builder: TraceBuilder, dialect: Dialect) {
    this.#builder = builder;
    this.#chats = new Chats(builder, dialect.provider);
    this.#requests = new RequestLog(this.#chats);
    this.#replies = new Replies(dialect, this.#chats, this.#requests);
    this.#dialect = dialect;
    this.#own = this.#createOwnReader();
  }

  /** A file goes on with an earlier one's conversation only by resending its history or naming its response. */
  nextFile(): void {
    this.end();
    this.#chats.current = undefined;
    this.#own = this.#createOwnReader();
  }

  pauseFile(): () => void {
    const [own, chat, resumeStream] = [this.#own, this.#chats.current, this.#replies.pauseStream()];
    this.#own = undefined;
    return () => {
      this.#own = own;
      this.#chats.current = chat?.run.isDropped ? undefined : chat;
      resumeStream();
    };
  }

  prune(): void {
    // Whatever the current conversation sends next starts a new run.
    if (this.#chats.current?.run.isDropped) {
      this.#replies.pauseStream();
      this.#chats.current = undefined;
      this.#own = this.#createOwnReader();
    }
    this.#own?.prune?.();
    this.#requests.prune();
  }

  read(record: unknown): boolean {
    if (this.#own?.read(record)) return true;
    if (isObject(record) && this.#replies.read(record)) return true;
    return this.#readMessage(record) || this.#readExchange(record) || this.#readDocument(record);
  }

  end(): void {
    this.#own?.end?.();
    this.#replies.closeStream();
  }

  #createOwnReader(): FormatReader | undefined {
    return this.#dialect.createOwnReader?.(this.#chats, this.#builder, (record) => this.read(record));
  }

  #readMessage(record: unknown): boolean {
    if (!isMessage(record)) return false;
    this.#replies.closeStream();
    const chat = this.#chats.current ?? this.#chats.start();
    appendMessage(chat.run, record);
    chat.awaitsReply = record.role !== 'assistant' && record.role !== 'model';
    return true;
  }

  #readDocument(record: unknown): boolean {
    const document = documentOf(record, this.#dialect);
    if (document === undefined) return false;
    this.#replies.closeStream();
    // Documents other than request bodies are independent, even where one repeats another.
    const { envelope, key } = document;
    const isRequest =
      key === 'contents' || (envelope.model ?? envelope.trigger ?? envelope.previous_response_id) !== undefined;
    readUsageBeside(isRequest ? this.#requests.read(document) : this.#chats.startFrom(document), envelope);
    return true;
  }

  #readExchange(record: unknown): boolean {
    const exchange = exchangeOf(record, this.#dialect);
    if (exchange === undefined || !isObject(record)) return false;
    const { request, replies, time, key } = exchange;
    const isFlat = request?.envelope === record;
    const readable = replies.some((reply) => isMessage(reply) || (isObject(reply) && this.#replies.accepts(reply)));
    if (!readable && request === undefined) return false;
    if (!readable && isFlat) {
      const content = record[key];
      if (typeof content !== 'string' || endsWithReply(request)) return false;
      Object.assign(exchange, { replies: [{ role: 'assistant', content }], cutOff: false });
    }
    this.#replies.closeStream();
    const chat =
      request === undefined ? this.#chats.start({ id: record.custom_id }) : this.#requests.read(request, time);
    const { run } = chat.run;
    const rest = without(record, ['request', 'request_body', key, isFlat ? request.key : '']);
    run.meta = request === undefined ? rest : rest === undefined ? run.meta : { ...rest, ...run.meta };
    const counted = run.usage?.total;
    this.#readAnswer(chat, exchange);
    if (run.usage?.total === counted) readUsageBeside(chat, record);
    return true;
  }

  #readAnswer(chat: Chat, { replies, status, time, cutOff }: Exchange): void {
    if (cutOff) this.#builder.diagnose({ message: `Part of a response in ${chat.run.run.id} is cut off or damaged.` });
    if (status !== undefined && status >= 400) {
      for (const body of replies.length === 0 ? [`HTTP ${status}`] : replies) {
        chat.run.begin(body, time);
        readRequestError(chat.run, body, `HTTP ${status}`);
      }
      return;
    }
    for (const reply of replies) this.#readBody(chat, reply, time);
    this.#replies.closeStream();
  }

  #readBody(chat: Chat, body: unknown, time: number | undefined): void {
    if (isObject(body) && this.#replies.read(body, time)) return;
    if (isMessage(body)) {
      appendMessage(chat.run, body, time);
      return this.#requests.replied(chat, { messages: [body] });
    }
    chat.run.begin(body, time);
    chat.run.unknown('response', body);
  }
}
