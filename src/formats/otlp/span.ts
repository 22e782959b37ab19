import { asId, asObject, asString, type JsonObject } from '../../json/values.ts';
import { errorOfStatus, logsIn } from '../platforms/fields.ts';
import { instantOf } from '../spans/instant.ts';
import type { Instant, LogInput, SpanFields } from '../spans/span-input.ts';
import { attributesOf } from './values.ts';

const BASE64_ID = /^(?:[\w+/-]{11}=|[\w+/-]{22}==)$/;
const UPPER_CASE_HEX = /^[\dA-F]{16,32}$/;
const UNUSUAL = /[A-F=]/;
const HEX_DIGITS = '0123456789abcdef';

/** Lower-case hex, as other tools show an id, whether it came as hex or as the base64 of a generic protobuf encoder. */
export function idOf(value: unknown): string | undefined {
  const id = asId(value);
  if (id === undefined || !UNUSUAL.test(id)) return id;
  if (!id.endsWith('=')) return UPPER_CASE_HEX.test(id) ? id.toLowerCase() : id;
  if (!BASE64_ID.test(id)) return id;
  const bytes = atob(id.replaceAll('-', '+').replaceAll('_', '/'));
  const digits: number[] = [];
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes.charCodeAt(index);
    digits.push(HEX_DIGITS.charCodeAt(byte >> 4), HEX_DIGITS.charCodeAt(byte & 15));
  }
  return String.fromCharCode(...digits);
}

/** Zero is protobuf's way of leaving a time out. */
export function timeOf(value: unknown): Instant | undefined {
  return value === 0 || value === '0' ? undefined : instantOf(value, 'ns');
}

function logOf(event: JsonObject): LogInput {
  return {
    name: asString(event.name) ?? '',
    time: timeOf(event.timeUnixNano ?? event.time_unix_nano),
    attributes: attributesOf(event.attributes),
  };
}

export function writtenIdOf(span: JsonObject): unknown {
  return span.spanId ?? span.span_id;
}

export function spanOf(span: JsonObject, service: string | undefined): SpanFields {
  const parentId = idOf(span.parentSpanId ?? span.parent_span_id);
  const status = asObject(span.status);
  return {
    id: idOf(writtenIdOf(span)) ?? '',
    name: asString(span.name) ?? '',
    parentId: parentId === '0000000000000000' ? undefined : parentId,
    service,
    start: timeOf(span.startTimeUnixNano ?? span.start_time_unix_nano),
    end: timeOf(span.endTimeUnixNano ?? span.end_time_unix_nano),
    error: errorOfStatus(status?.code, status?.message),
    attributes: attributesOf(span.attributes),
    logs: logsIn(span.events, logOf),
  };
}
