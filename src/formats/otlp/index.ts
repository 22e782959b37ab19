// OTLP/JSON, as collectors, SDKs and Grafana Tempo write it: https://opentelemetry.io/docs/specs/otlp/#json-protobuf-encoding
import { asId, asList, asObject, asString, isList, isObject, without, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { spanFormat, type SpanMapper } from '../platforms/span-format.ts';
import { keepUnread } from '../spans/keep-unread.ts';
import type { SpanPeek } from '../spans/span-peek.ts';
import type { TraceCollector } from '../spans/trace-collector.ts';
import { isExport, isResource, isSpan, listKey, otlpDetector, RESOURCE_LISTS, SCOPE_LISTS } from './detect.ts';
import { idOf, spanOf, timeOf, writtenIdOf } from './span.ts';
import { attributesOf } from './values.ts';

type Service = string | undefined;

function isOtherSignal({ resourceLogs, resourceMetrics }: JsonObject): boolean {
  return isList(resourceLogs ?? resourceMetrics);
}

class OtlpMapper implements SpanMapper {
  readonly #builder: TraceBuilder;
  readonly #spans: TraceCollector<Service>;
  #latestTrace = { written: undefined as unknown, id: '' };

  constructor(spans: TraceCollector<Service>, builder: TraceBuilder) {
    this.#builder = builder;
    this.#spans = spans;
  }

  read(record: JsonObject): boolean {
    if (isExport(record)) this.#builder.perform(this.#readResources(this.#open(record, RESOURCE_LISTS)));
    else if (isResource(record)) this.#builder.perform(this.#readResources([record]));
    else if (isSpan(record)) this.#readSpan(record, undefined);
    else if (isOtherSignal(record)) this.#builder.perform(this.#readOtherSignal(record));
    else return false;
    return true;
  }

  /** The list in a container, whose other fields are kept. */
  #open(container: JsonObject, keys: readonly string[]): unknown[] {
    const key = listKey(container, keys);
    const rest = without(container, key === undefined ? [] : [key]);
    if (rest !== undefined) this.#builder.trace.wrappers.push(rest);
    return key === undefined ? [] : asList(container[key]);
  }

  *#readResources(resources: unknown[]): Steps {
    for (const resource of resources) {
      if (isDue()) yield;
      if (!isObject(resource)) {
        keepUnread(this.#builder, resource, 'a resource');
        continue;
      }
      const service = asString(attributesOf(asObject(resource.resource)?.attributes)?.['service.name']);
      for (const scope of this.#open(resource, SCOPE_LISTS)) {
        if (!isObject(scope)) keepUnread(this.#builder, scope, 'a scope');
        else yield* eachInSteps(this.#open(scope, ['spans']), (span) => this.#readSpan(span, service));
      }
    }
  }

  #readSpan(record: unknown, service: Service): void {
    if (!isObject(record) || asId(writtenIdOf(record)) === undefined) keepUnread(this.#builder, record, 'a span');
    else this.#spans.collect(this.#traceIdOf(record), record, service);
  }

  #traceIdOf(record: JsonObject): string {
    const written = record.traceId ?? record.trace_id;
    if (written !== this.#latestTrace.written) this.#latestTrace = { written, id: idOf(written) ?? '' };
    return this.#latestTrace.id;
  }

  /** A collector writes logs and metrics to the same file. A log of a span becomes an event of that span. */
  *#readOtherSignal(record: JsonObject): Steps {
    this.#builder.trace.wrappers.push(record);
    const inside = (holder: unknown, key: string): unknown[] => asList(asObject(holder)?.[key]);
    const scopes = inside(record, 'resourceLogs').flatMap((resource) => inside(resource, 'scopeLogs'));
    for (const log of scopes.flatMap((scope) => inside(scope, 'logRecords')).filter(isObject)) {
      if (isDue()) yield;
      const id = idOf(log.spanId);
      if (id === undefined) continue;
      const attributes = attributesOf([...asList(log.attributes), { key: 'body', value: log.body }]);
      const name = asString(log.eventName ?? attributes?.['event.name']) ?? 'log';
      const time = timeOf(log.timeUnixNano) ?? timeOf(log.observedTimeUnixNano);
      this.#spans.addLog(this.#traceIdOf(log), id, { name, time, attributes });
    }
  }
}

const peek: SpanPeek = {
  traceOf: (record) => (isSpan(record) ? (record.traceId ?? record.trace_id) : undefined),
  idOf: writtenIdOf,
  parentOf: (span) => span.parentSpanId ?? span.parent_span_id,
  startOf: (span) => span.startTimeUnixNano ?? span.start_time_unix_nano,
};

export const otlp = spanFormat<Service>(otlpDetector, {
  peek,
  createDecoder: () => ({ decode: spanOf }),
  createMapper: (spans, builder) => new OtlpMapper(spans, builder),
});
