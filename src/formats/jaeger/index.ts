// Traces from Jaeger's query API and its "Download JSON": https://www.jaegertracing.io/docs/latest/architecture/apis/
import { asId, asList, asObject, asString, without, type JsonObject } from '../../json/values.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { copyFields, endOf, logsIn } from '../platforms/fields.ts';
import { spanFormat } from '../platforms/span-format.ts';
import { instantOf } from '../spans/instant.ts';
import { keepUnread } from '../spans/keep-unread.ts';
import type { SpanPeek } from '../spans/span-peek.ts';
import type { LogInput, SpanFields } from '../spans/span-input.ts';
import type { TraceCollector } from '../spans/trace-collector.ts';
import { isSpan, isTrace, jaegerDetector } from './detect.ts';
import { attributesOf, errorOf, parentOf } from './span-fields.ts';

type Processes = JsonObject | undefined;

function logOf(log: JsonObject): LogInput {
  const attributes = attributesOf(log.fields);
  const name = asString(attributes.event ?? attributes.message) ?? 'log';
  return { name, time: instantOf(log.timestamp, 'us'), attributes };
}

function spanOf(span: JsonObject, processes: Processes): SpanFields {
  const attributes = attributesOf(span.tags);
  const start = instantOf(span.startTime, 'us');
  return {
    id: span.spanID as string,
    name: asId(span.operationName) ?? 'unnamed',
    parentId: parentOf(span),
    service: asString(asObject(span.process ?? processes?.[asId(span.processID) ?? ''])?.serviceName),
    start,
    end: endOf(start, span.duration),
    error: errorOf(attributes),
    attributes,
    logs: logsIn(span.logs, logOf),
  };
}

function* readTrace(spans: TraceCollector<Processes>, builder: TraceBuilder, trace: JsonObject): Steps {
  const list = asList(trace.spans);
  const traceId = asId(trace.traceID ?? list.find(isSpan)?.traceID) ?? 'trace';
  const rest = without(trace, ['spans']);
  if (rest !== undefined) spans.describeTrace(traceId, rest, { meta: copyFields(rest, ['processes', 'warnings']) });
  for (const span of list) {
    if (isSpan(span)) spans.collect(traceId, span, asObject(trace.processes));
    else keepUnread(builder, span, 'a span');
    if (isDue()) yield;
  }
}

const peek: SpanPeek = {
  traceOf: (record) => (record.spanID === undefined ? undefined : record.traceID),
  idOf: (span) => span.spanID,
  parentOf,
  startOf: (span) => span.startTime,
};

export const jaeger = spanFormat<Processes>(jaegerDetector, {
  peek,
  createDecoder: () => ({ decode: spanOf }),
  createMapper: (spans, builder) => ({
    read(record): boolean {
      if (isTrace(record)) builder.perform(readTrace(spans, builder, record));
      else if (isSpan(record)) spans.collect(asId(record.traceID) ?? 'trace', record, undefined);
      else return false;
      return true;
    },
  }),
});
