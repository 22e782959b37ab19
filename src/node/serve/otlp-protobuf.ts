// The field numbers of opentelemetry/proto/trace/v1/trace.proto: https://github.com/open-telemetry/opentelemetry-proto
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';
import type { JsonObject } from '../../json/values.ts';
import { messageOf, TraceError } from '../../model/error.ts';

/** Two bytes can stand for a whole message, so the size of a body does not bound their number. */
const MAX_MESSAGES = 4_000_000;

const bufferOf = (reader: BinaryReader): Buffer => Buffer.from(reader.bytes());

/** How each is written, and how OTLP/JSON spells it. */
const SCALARS = {
  string: [WireType.LengthDelimited, (reader) => reader.string()],
  id: [WireType.LengthDelimited, (reader) => bufferOf(reader).toString('hex')],
  bytes: [WireType.LengthDelimited, (reader) => bufferOf(reader).toString('base64')],
  bool: [WireType.Varint, (reader) => reader.bool()],
  count: [WireType.Varint, (reader) => reader.uint32()],
  int: [WireType.Varint, (reader) => String(reader.int64())],
  flags: [WireType.Bit32, (reader) => reader.fixed32()],
  time: [WireType.Bit64, (reader) => String(reader.fixed64())],
  double: [WireType.Bit64, (reader) => doubleOf(reader.double())],
} satisfies Record<string, [WireType, (reader: BinaryReader) => unknown]>;

type Message =
  | 'Request'
  | 'ResourceSpans'
  | 'Resource'
  | 'ScopeSpans'
  | 'Scope'
  | 'Span'
  | 'Event'
  | 'Link'
  | 'Status'
  | 'KeyValue'
  | 'AnyValue'
  | 'Array'
  | 'KeyValues';
type Field = [name: string, type: keyof typeof SCALARS | Message, repeated?: true];

const ATTRIBUTES: Field = ['attributes', 'KeyValue', true];
const DROPPED: Field = ['droppedAttributesCount', 'count'];

const MESSAGES: Record<Message, Record<number, Field | undefined>> = {
  Request: { 1: ['resourceSpans', 'ResourceSpans', true] },
  ResourceSpans: { 1: ['resource', 'Resource'], 2: ['scopeSpans', 'ScopeSpans', true], 3: ['schemaUrl', 'string'] },
  Resource: { 1: ATTRIBUTES, 2: DROPPED },
  ScopeSpans: { 1: ['scope', 'Scope'], 2: ['spans', 'Span', true], 3: ['schemaUrl', 'string'] },
  Scope: { 1: ['name', 'string'], 2: ['version', 'string'], 3: ATTRIBUTES, 4: DROPPED },
  Span: {
    1: ['traceId', 'id'],
    2: ['spanId', 'id'],
    3: ['traceState', 'string'],
    4: ['parentSpanId', 'id'],
    5: ['name', 'string'],
    6: ['kind', 'count'],
    7: ['startTimeUnixNano', 'time'],
    8: ['endTimeUnixNano', 'time'],
    9: ATTRIBUTES,
    10: DROPPED,
    11: ['events', 'Event', true],
    12: ['droppedEventsCount', 'count'],
    13: ['links', 'Link', true],
    14: ['droppedLinksCount', 'count'],
    15: ['status', 'Status'],
    16: ['flags', 'flags'],
  },
  Event: { 1: ['timeUnixNano', 'time'], 2: ['name', 'string'], 3: ATTRIBUTES, 4: DROPPED },
  Link: {
    1: ['traceId', 'id'],
    2: ['spanId', 'id'],
    3: ['traceState', 'string'],
    4: ATTRIBUTES,
    5: DROPPED,
    6: ['flags', 'flags'],
  },
  Status: { 2: ['message', 'string'], 3: ['code', 'count'] },
  KeyValue: { 1: ['key', 'string'], 2: ['value', 'AnyValue'] },
  AnyValue: {
    1: ['stringValue', 'string'],
    2: ['boolValue', 'bool'],
    3: ['intValue', 'int'],
    4: ['doubleValue', 'double'],
    5: ['arrayValue', 'Array'],
    6: ['kvlistValue', 'KeyValues'],
    7: ['bytesValue', 'bytes'],
  },
  Array: { 1: ['values', 'AnyValue', true] },
  KeyValues: { 1: ['values', 'KeyValue', true] },
};

interface OpenMessage {
  type: Message;
  fields: JsonObject;
  end: number;
}

function doubleOf(value: number): number | string {
  return Number.isFinite(value) ? value : String(value);
}

function isScalar(type: string): type is keyof typeof SCALARS {
  return type in SCALARS;
}

/** Reads one field. For a message, it returns that message, with its own fields still to be read. */
function readField(reader: BinaryReader, { type: holder, fields }: OpenMessage): OpenMessage | undefined {
  const [number, wireType] = reader.tag();
  const field = MESSAGES[holder][number];
  if (field === undefined) return void reader.skip(wireType, number);
  const [name, type, repeated] = field;
  if (wireType !== (isScalar(type) ? SCALARS[type][0] : WireType.LengthDelimited))
    throw new Error(`${name} has the wrong type`);
  if (isScalar(type)) return void (fields[name] = SCALARS[type][1](reader));
  const inner = repeated ? {} : ((fields[name] ??= {}) as JsonObject);
  if (repeated) ((fields[name] ??= []) as JsonObject[]).push(inner);
  const length = reader.uint32();
  return { type, fields: inner, end: reader.pos + length };
}

/** An `ExportTraceServiceRequest`, as OTLP/JSON would give it. Unknown fields are skipped. */
export function decodeTraces(bytes: Uint8Array): JsonObject {
  const reader = new BinaryReader(bytes);
  const request: JsonObject = {};
  const open: OpenMessage[] = [{ type: 'Request', fields: request, end: bytes.length }];
  let messages = 0;
  try {
    for (let top = open.at(-1); top !== undefined; top = open.at(-1)) {
      const inner = reader.pos < top.end ? readField(reader, top) : void open.pop();
      if ((inner?.end ?? reader.pos) > top.end) throw new Error('a field runs past the end of its message');
      if (inner !== undefined && open.push(inner) && ++messages > MAX_MESSAGES)
        throw new Error(`it holds more than ${MAX_MESSAGES / 1e6} million messages`);
    }
  } catch (cause) {
    throw new TraceError(`This is not an OTLP trace export in protobuf: ${messageOf(cause)}.`, { cause });
  }
  return request;
}
