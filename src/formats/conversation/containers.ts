import { textOf } from '../../json/stringify.ts';
import { asNumber, asObject, asString, isList, isObject, without, type JsonObject } from '../../json/values.ts';
import { recordsIn, type Body } from '../../read/framer.ts';
import { isMessage, langChainTypeOf } from '../messages/shapes.ts';
import type { DialectMarks } from './dialect.ts';

/** A list of messages and the object around it: a request body, a fine-tuning line, a harness's record. */
export interface ConversationDocument {
  messages: unknown[];
  envelope: JsonObject;
  /** The envelope's key for the messages. */
  key: string;
}

/** One logged HTTP request with its response. */
export interface Exchange {
  request: ConversationDocument | undefined;
  /** The response body, or the events of a streamed one. */
  replies: unknown[];
  /** Some of the response's text could not be read. */
  cutOff: boolean;
  status: number | undefined;
  /** The record's key for the response. */
  key: string;
  /** The text of the request is not one whole JSON value. */
  isRequestDamaged: boolean;
  /** What the two sides hold besides the bodies that were read, such as methods and headers. */
  surroundings: JsonObject | undefined;
}

const BODY_KEYS = ['body', 'json', 'parsed_body'];
/** Where a record that holds a request's messages keeps the reply, if not under `response`. */
const REPLY_KEYS = ['completion', 'output', 'reply', 'answer'];

/** A list may start with a stray item or two. */
export function isMessageList(value: unknown): value is unknown[] {
  return isList(value) && (isMessage(value[0]) || isMessage(value[1]) || isMessage(value[2]));
}

/** A request that has one message, or its bare text, under `key`. */
export function shortRequest(envelope: JsonObject, key: string): ConversationDocument | undefined {
  const prompt = envelope[key];
  if (isMessage(prompt)) return { messages: [prompt], envelope, key };
  if (typeof prompt !== 'string' && !(isList(prompt) && prompt.length > 0)) return undefined;
  return { messages: [{ role: 'user', content: prompt }], envelope, key };
}

export function documentOf(value: unknown, dialect?: DialectMarks): ConversationDocument | undefined {
  if (isMessageList(value)) return { messages: value, envelope: {}, key: '' };
  if (!isObject(value)) return undefined;
  const { messages } = value;
  if (isMessageList(messages) || (isList(messages) && messages.length === 0))
    return { messages, envelope: value, key: 'messages' };
  const [key, ...others] = Object.keys(value).filter((name) => isMessageList(value[name]));
  // Several lists, such as a chosen and a rejected answer, are opened one by one.
  if (key === undefined) return dialect?.shortRequestOf?.(value);
  return others.length > 0 ? undefined : { messages: value[key] as unknown[], envelope: value, key };
}

/** The body of a failed request. A message, a conversation or an exchange may have an `error` too. */
export function isRequestError(record: JsonObject): boolean {
  if (!isObject(record.error) || typeof record.error.message !== 'string' || isMessage(record)) return false;
  return record.response !== null && documentOf(record) === undefined && exchangeOf(record)?.request === undefined;
}

/** The body of one side of a HAR entry. */
function archivedTextOf(archived: unknown): string | undefined {
  const { text, encoding } = asObject(archived) ?? {};
  if (typeof text !== 'string' || encoding !== 'base64') return asString(text);
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));
  } catch {
    return text;
  }
}

/** A request or a response: its body, and the other fields of an object that only holds that. */
function sideOf(side: unknown): Body & { rest: JsonObject | undefined } {
  let body = side;
  let rest: JsonObject | undefined;
  if (isObject(side)) {
    const ownKey = BODY_KEYS.find((name) => side[name] !== undefined && side[name] !== null);
    const key =
      ownKey ?? ((side.postData ?? undefined) === undefined && side.status !== undefined ? 'content' : 'postData');
    body = (ownKey === undefined ? archivedTextOf(side[key]) : side[key]) ?? side;
    if (body !== side) rest = without(side, [key]);
  }
  const parsed = typeof body === 'string' ? recordsIn(body) : undefined;
  const records = parsed?.records ?? (body === undefined || body === null ? [] : [body]);
  return { records, cutOff: parsed?.cutOff === true, rest };
}

/** What is stored beside such a list restates its last message, or is no reply at all. */
export function endsWithReply({ messages }: ConversationDocument): boolean {
  const last = asObject(messages.at(-1)) ?? {};
  const role = last.role ?? langChainTypeOf(last);
  return role === 'assistant' || role === 'model' || role === 'ai';
}

export function exchangeOf(value: unknown, dialect?: DialectMarks): Exchange | undefined {
  if (!isObject(value)) return undefined;
  const request = value.request ?? value.request_body;
  let key: string | undefined = value.response_body === undefined ? 'response' : 'response_body';
  if (request === undefined && value[key] === undefined) {
    key = REPLY_KEYS.find((name) => value[name]);
    const document = key && documentOf(value);
    if (!key || !document || document.key === key || endsWithReply(document)) return undefined;
  }
  const response = value[key];
  const status = asObject(response)?.status_code ?? asObject(response)?.status;
  const { records, cutOff, rest } = sideOf(response);
  const replies = records.some(isList) ? records.flat() : records;
  if (replies.length === 0 && value.error)
    replies.push({ error: asObject(value.error) ?? { message: textOf(value.error) } });
  const sent = sideOf(request);
  const document = documentOf(request === undefined ? value : sent.records[0], dialect);
  const isRequestDamaged =
    sent.cutOff || sent.records.length > 1 || (typeof sent.records[0] === 'string' && sent.records[0] !== '');
  const unread = isRequestDamaged || document === undefined ? (request ?? undefined) : sent.rest;
  return {
    request: document,
    replies,
    cutOff,
    status: asNumber(asObject(status)?.code ?? status),
    key,
    isRequestDamaged,
    surroundings: (unread ?? rest) === undefined ? undefined : { request: unread, response: rest },
  };
}
