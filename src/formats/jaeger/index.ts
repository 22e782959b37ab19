// Traces from Jaeger's query API and its "Download JSON": https://www.jaegertracing.io/docs/latest/architecture/apis/
import { asId, asList, asObject, asString, isObject, without, type JsonObject } from '../../json/values.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { copyFields, endOf } from '../platforms/fields.ts';
import { spanFormat } from '../platforms/span-format.ts';
import type { SpanCollector } from '../spans/collector.ts';
import { instantOf } from '../spans/instant.ts';
import { keepUnread } from '../spans/keep-unread.ts';
import type { SpanPeek } from '../spans/opening.ts';
import { isSpan, isTrace, jaegerDetector } from './detect.ts';
import { attributesOf, errorOf, parentOf } from './span-fields.ts';

function addSpan(spans: SpanCollector, span: unknown, traceId: string, processes?: JsonObject): boolean {
  if (!isSpan(span)) return false;
  const attributes = attributesOf(span.tags);
  const start = instantOf(span.startTime, 'us');
  spans.add(span, {
    traceId,
    id: span.spanID,
    name: asId(span.operationName) ?? 'unnamed',
    parentId: parentOf(span),
    service: asString(asObject(span.process ?? processes?.[asId(span.processID) ?? ''])?.serviceName),
    start,
    end: endOf(start, span.duration),
    error: errorOf(attributes),
    attributes,
    logs: asList(span.logs)
      .filter(isObject)
      .map((log) => {
        const fields = attributesOf(log.fields);
        const name = asString(fields.event ?? fields.message) ?? 'log';
        return { name, time: instantOf(log.timestamp, 'us'), attributes: fields };
      }),
  });
  return true;
}

function* readTrace(spans: SpanCollector, builder: TraceBuilder, trace: JsonObject): Steps {
  const list = asList(trace.spans);
  const traceId = asId(trace.traceID ?? list.find(isSpan)?.traceID) ?? 'trace';
  const rest = without(trace, ['spans']);
  if (rest !== undefined) spans.describeTrace(traceId, rest, { meta: copyFields(rest, ['processes', 'warnings']) });
  for (const span of list) {
    if (!addSpan(spans, span, traceId, asObject(trace.processes))) keepUnread(builder, span, 'a span');
    if (isDue()) yield;
  }
}

const peek: SpanPeek = {
  traceOf: (record) => (record.spanID === undefined ? undefined : record.traceID),
  idOf: (span) => span.spanID,
  parentOf,
  startOf: (span) => span.startTime,
};

export const jaeger = spanFormat(jaegerDetector, peek, (spans, builder) => ({
  read(record): boolean {
    if (!isTrace(record)) return addSpan(spans, record, asId(record.traceID) ?? 'trace');
    builder.perform(readTrace(spans, builder, record));
    return true;
  },
}));
