// Spans as the OpenTelemetry SDKs print them, and as Phoenix, any-agent and Strands save them:
// https://opentelemetry-python.readthedocs.io/en/latest/sdk/trace.export.html
import { asNumber, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { endOf, errorOfStatus, logsIn, objectIn } from '../platforms/fields.ts';
import { spanFormat } from '../platforms/span-format.ts';
import { after, instantOf } from '../spans/instant.ts';
import type { SpanPeek } from '../spans/span-peek.ts';
import type { Instant, LogInput, SpanFields } from '../spans/span-input.ts';
import { contextOf, hexId, otelConsoleDetector } from './detect.ts';

const COLUMN_PREFIX = 'attributes.';
const NO_PARENT = /^0*$/;
/** Lists that the conventions spell out by index. Their other lists are values. */
const INDEXED_LIST = /(?:_messages|\.tool_calls|\.contents|documents|\.tools|\.embeddings)$/;
const CONVENTION_ROOT = /^(?:llm|gen_ai|input|output|tool|retrieval|reranker|embedding|openinference|session)(?:\.|$)/;
/** Deeper than any convention's keys go. */
const MAX_KEY_LENGTH = 200;
const PAYLOAD = /\.(?:value|arguments|result|metadata|parameters|json_schema|invocation_parameters)$/;

/** The JavaScript SDK writes a time as seconds and nanoseconds. */
function timeOf(value: unknown): Instant | undefined {
  if (!isList(value)) return instantOf(value);
  const seconds = instantOf(value[0], 's');
  return seconds && after(seconds, (asNumber(value[1]) ?? 0) / 1e6);
}

/** Phoenix nests what the conventions write as dotted keys, and a dataframe has a column for each. */
function phoenixAttributes(record: JsonObject): JsonObject {
  const attributes: JsonObject = {};
  const entries = Object.entries(objectIn(record.attributes) ?? {});
  for (const key in record)
    if (key.startsWith(COLUMN_PREFIX)) entries.push([key.slice(COLUMN_PREFIX.length), record[key]]);
  for (const [key, value] of entries) {
    const opens = isList(value) ? INDEXED_LIST.test(key) : isObject(value) && !PAYLOAD.test(key);
    if (opens && key.length < MAX_KEY_LENGTH && CONVENTION_ROOT.test(key))
      for (const [inner, item] of Object.entries(value as object)) entries.push([`${key}.${inner}`, item]);
    else if (value !== null) attributes[key] = value;
  }
  if (typeof record.span_kind === 'string') attributes['openinference.span.kind'] ??= record.span_kind;
  return attributes;
}

function errorOf(record: JsonObject): string | undefined {
  const status = asObject(record.status);
  return errorOfStatus(
    status?.status_code ?? status?.code ?? record.status_code ?? record.status,
    status?.description ?? status?.message ?? record.status_message,
  );
}

function writtenParentOf(record: JsonObject): unknown {
  const parent = asObject(record.parent ?? record.parentSpanContext);
  return record.parent_id ?? record.parent_span_id ?? record.parentId ?? parent?.span_id ?? parent?.spanId;
}

function logOf(event: JsonObject): LogInput {
  return {
    name: asString(event.name ?? event.event_name) ?? '',
    time: timeOf(event.timestamp ?? event.time),
    attributes: asObject(event.attributes),
  };
}

function spanOf(record: JsonObject): SpanFields {
  const parentId = hexId(writtenParentOf(record), 16);
  const isPhoenix = 'span_kind' in record || 'context.span_id' in record;
  const resource = asObject(record.resource);
  const start = timeOf(record.start_time) ?? instantOf(record.timestamp, 'us');
  return {
    id: hexId(contextOf(record)?.span_id, 16) ?? '',
    name: record.name as string,
    parentId: NO_PARENT.test(parentId ?? '') ? undefined : parentId,
    service: asString((asObject(resource?.attributes) ?? resource)?.['service.name']),
    start,
    end: timeOf(record.end_time) ?? (record.start_time === undefined ? endOf(start, record.duration) : undefined),
    error: errorOf(record),
    attributes: isPhoenix ? phoenixAttributes(record) : objectIn(record.attributes),
    logs: logsIn(record.events ?? record.span_events, logOf),
  };
}

const peek: SpanPeek = {
  traceOf: (record) => contextOf(record)?.trace_id,
  idOf: (span) => contextOf(span)?.span_id,
  parentOf: writtenParentOf,
  startOf: ({ start_time: start, timestamp }) => (isList(start) ? timeOf(start)?.ms : (start ?? timestamp)),
};

export const otelConsole = spanFormat(otelConsoleDetector, {
  peek,
  createDecoder: () => ({ decode: spanOf }),
  createMapper: (spans) => ({
    read(record): boolean {
      const context = contextOf(record);
      const traceId = hexId(context?.trace_id, 32);
      if (traceId === undefined || hexId(context?.span_id, 16) === undefined) return false;
      spans.collect(traceId, record, undefined);
      return true;
    },
  }),
});
