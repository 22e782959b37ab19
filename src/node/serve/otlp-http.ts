// https://opentelemetry.io/docs/specs/otlp/#otlphttp
import { isUtf8 } from 'node:buffer';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { listKey, RESOURCE_LISTS } from '../../formats/otlp/detect.ts';
import { tryParseJson } from '../../json/parse.ts';
import { asList, isList, isObject, type JsonObject } from '../../json/values.ts';
import { messageOf } from '../../model/error.ts';
import type { Bodies } from './body.ts';
import { decodeTraces } from './otlp-protobuf.ts';
import { Refusal } from './refusal.ts';

const JSON_TYPE = 'application/json';
const PROTOBUF_TYPE = 'application/x-protobuf';

/** The `google.rpc.Code` for an HTTP status. */
const INVALID_ARGUMENT = 3;
const CODES: Record<number, number | undefined> = { 405: 12, 413: 8, 503: 14 };

function parse(body: Buffer, isProtobuf: boolean): JsonObject {
  try {
    if (isProtobuf) return decodeTraces(body);
  } catch (error) {
    throw new Refusal(400, messageOf(error));
  }
  const request = isUtf8(body) ? tryParseJson(body.toString()) : undefined;
  if (!isObject(request)) throw new Refusal(400, 'The body is not a JSON object.');
  const resources = request.resourceSpans ?? [];
  if (!isList(resources) || !resources.every(isObject))
    throw new Refusal(400, 'resourceSpans is not a list of objects.');
  return request;
}

/** A `google.rpc.Status`. */
function statusOf({ status, message }: Refusal, isProtobuf: boolean): string | Uint8Array {
  const code = CODES[status] ?? INVALID_ARGUMENT;
  if (!isProtobuf) return JSON.stringify({ code, message });
  return new BinaryWriter()
    .tag(1, WireType.Varint)
    .int32(code)
    .tag(2, WireType.LengthDelimited)
    .string(message)
    .finish();
}

/** Answers an export of traces in the encoding that it came in. `accept` may refuse it too. */
export async function receiveOtlp(
  request: IncomingMessage,
  response: ServerResponse,
  bodies: Bodies,
  accept: (traces: JsonObject) => void,
): Promise<void> {
  const type = request.headers['content-type']?.split(';')[0]?.trim().toLowerCase();
  const isProtobuf = type === PROTOBUF_TYPE;
  const headers = { 'content-type': isProtobuf ? PROTOBUF_TYPE : JSON_TYPE };
  try {
    if (request.method !== 'POST') throw new Refusal(405, 'This path takes only POST.', { allow: 'POST' });
    if (!isProtobuf && type !== JSON_TYPE) throw new Refusal(415, `Send ${JSON_TYPE} or ${PROTOBUF_TYPE}.`);
    const traces = parse(await bodies.read(request), isProtobuf);
    if (asList(traces[listKey(traces, RESOURCE_LISTS) ?? '']).length > 0) accept(traces);
    response.writeHead(200, headers).end(isProtobuf ? '' : '{}');
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    response.writeHead(error.status, { ...headers, ...error.headers }).end(statusOf(error, isProtobuf));
  }
}
