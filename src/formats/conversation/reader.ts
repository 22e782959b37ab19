import { asString, isObject, without, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { finish, type Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { Run } from '../../model/trace.ts';
import type { FormatReader } from '../../read/format.ts';
import { isMessage } from '../messages/message.ts';
import { readRequestError } from '../messages/reply.ts';
import { noteCost, readUsage } from '../messages/usage.ts';
import { Chats, type Chat } from './chat.ts';
import { documentOf, endsWithReply, exchangeOf, type ConversationDocument, type Exchange } from './containers.ts';
import type { Dialect } from './dialect.ts';
import { Replies } from './replies.ts';
import { RequestLog } from './request-log.ts';
import { timeOfExchange } from './times.ts';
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
  readonly #perform = (steps: Steps): void => this.#builder.perform(steps);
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
    return this.#own?.read(record) === true || this.#readShared(record, this.#perform);
  }

  end(): void {
    this.#own?.end?.();
    this.#replies.closeStream();
  }

  #createOwnReader(): FormatReader | undefined {
    return this.#dialect.createOwnReader?.(this.#chats, this.#builder, (record) => this.#readShared(record, finish));
  }

  #readShared(record: unknown, perform: (steps: Steps) => void): boolean {
    if ((isObject(record) && this.#replies.read(record)) || this.#readMessage(record)) return true;
    const exchange = this.#readableExchange(record);
    const document = exchange === undefined ? documentOf(record, this.#dialect) : undefined;
    if (exchange !== undefined) perform(this.#readExchange(record as JsonObject, exchange));
    else if (document !== undefined) perform(this.#readDocument(document));
    else return false;
    return true;
  }

  #readMessage(record: unknown): boolean {
    if (!isMessage(record)) return false;
    this.#replies.closeStream();
    const chat = this.#chats.current ?? this.#chats.start();
    appendMessage(chat.run, record);
    chat.awaitsReply = record.role !== 'assistant' && record.role !== 'model';
    return true;
  }

  *#readDocument(document: ConversationDocument): Steps {
    this.#replies.closeStream();
    // Documents other than request bodies are independent, even where one repeats another.
    const { envelope, key } = document;
    const isRequest =
      key === 'contents' || (envelope.model ?? envelope.trigger ?? envelope.previous_response_id) !== undefined;
    readUsageBeside(yield* isRequest ? this.#requests.read(document) : this.#chats.startFrom(document), envelope);
  }

  #readableExchange(record: unknown): Exchange | undefined {
    const exchange = exchangeOf(record, this.#dialect);
    if (exchange === undefined || !isObject(record)) return undefined;
    const { request, replies, key } = exchange;
    if (replies.some((reply) => isMessage(reply) || (isObject(reply) && this.#replies.accepts(reply)))) return exchange;
    if (request?.envelope !== record) return request && exchange;
    const content = record[key];
    if (typeof content !== 'string' || endsWithReply(request)) return undefined;
    return { ...exchange, replies: [{ role: 'assistant', content }], cutOff: false };
  }

  *#readExchange(record: JsonObject, exchange: Exchange): Steps {
    const { request } = exchange;
    const time = timeOfExchange(record);
    this.#replies.closeStream();
    const chat =
      request === undefined ? this.#chats.start({ id: record.custom_id }) : yield* this.#requests.read(request, time);
    const { run } = chat.run;
    this.#keepSurroundings(run, record, exchange);
    const counted = run.usage?.total;
    yield* this.#readAnswer(chat, exchange, time);
    if (run.usage?.total === counted) readUsageBeside(chat, record);
  }

  /** What an exchange says besides its messages describes its run. What has no place there is kept as a wrapper. */
  #keepSurroundings(run: Run, record: JsonObject, { request, key, surroundings, isRequestDamaged }: Exchange): void {
    const isFlat = request?.envelope === record;
    const rest = without(record, ['request', 'request_body', key, isFlat ? request.key : '']);
    const meta = (run.meta = request === undefined ? rest : rest === undefined ? run.meta : { ...rest, ...run.meta });
    // The fields beside a flat record's messages are kept with its request.
    const isInMeta = isFlat || Object.keys(rest ?? {}).every((name) => meta?.[name] === rest?.[name]);
    if (surroundings !== undefined || !isInMeta)
      this.#builder.trace.wrappers.push({ ...(isInMeta ? undefined : rest), ...surroundings });
    if (isRequestDamaged)
      this.#builder.diagnose({ message: `A request in ${run.id} is cut off or is not valid JSON.` });
  }

  *#readAnswer(chat: Chat, { replies, status, cutOff }: Exchange, time: number | undefined): Steps {
    if (cutOff) this.#builder.diagnose({ message: `Part of a response in ${chat.run.run.id} is cut off or damaged.` });
    if (status !== undefined && status >= 400) {
      for (const body of replies.length === 0 ? [`HTTP ${status}`] : replies) {
        chat.run.begin(body, time);
        readRequestError(chat.run, body, `HTTP ${status}`);
      }
      return;
    }
    yield* eachInSteps(replies, (reply) => this.#readBody(chat, reply, time));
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
