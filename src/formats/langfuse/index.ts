// Langfuse's trace downloads, API answers, table exports and ingestion batches: https://api.reference.langfuse.com
import { asId, asList, asObject, isObject, without, type JsonObject } from '../../json/values.ts';
import { deleteWhere } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { copyFields, objectIn } from '../platforms/fields.ts';
import { spanFormat, type SpanMapper } from '../platforms/span-format.ts';
import { keepUnread } from '../spans/keep-unread.ts';
import type { SpanPeek } from '../spans/span-peek.ts';
import type { TraceCollector } from '../spans/trace-collector.ts';
import { holdsObservations, ingestedType, isObservation, isTrace, langfuseDetector } from './detect.ts';
import { payloadOf, spanOf } from './observation.ts';

const TRACE_DETAILS = ['userId', 'sessionId', 'tags', 'release', 'version', 'environment', 'scores'];

/** Of an ingestion event: its body, with what earlier events said of the same observation. */
type IngestedFields = JsonObject | undefined;

/** Exports to storage and the Python SDK's objects name the same fields in snake case. */
function isInSnakeCase(record: JsonObject): boolean {
  return 'parent_observation_id' in record || 'html_path' in record || 'project_id' in record;
}

function inCamelCase(record: JsonObject): JsonObject {
  if (!isInSnakeCase(record)) return record;
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [
      key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
      value,
    ]),
  );
}

class LangfuseMapper implements SpanMapper {
  readonly #spans: TraceCollector<IngestedFields>;
  readonly #builder: TraceBuilder;
  /** An update need not repeat the name or the trace of what it updates. */
  readonly #ingested = new Map<string, JsonObject>();

  constructor(spans: TraceCollector<IngestedFields>, builder: TraceBuilder) {
    this.#spans = spans;
    this.#builder = builder;
  }

  read(record: JsonObject): boolean {
    if (isObservation(record)) this.#add(record, 'trace');
    else if (isTrace(record) || isTrace(record.trace) || holdsObservations(record))
      this.#builder.perform(this.#readTrace(record));
    else return this.#readIngested(record);
    return true;
  }

  prune(): void {
    deleteWhere(this.#ingested, ({ traceId }) => !this.#spans.has(asId(traceId) ?? 'trace'));
  }

  *#readTrace(record: JsonObject): Steps {
    const trace = asObject(record.trace) ?? record;
    const listed = trace === record ? [] : asList(record.observations);
    // A list of traces names their observations by id only.
    const inner = holdsObservations(trace) ? asList(trace.observations) : [];
    const observations = [...inner, ...listed];
    const traceId = asId(trace.id ?? asObject(observations[0])?.traceId) ?? 'trace';
    const own = inner.length > 0 ? without(trace, ['observations']) : trace;
    const rest = trace === record ? undefined : without(record, ['trace', 'observations']);
    if (rest !== undefined) this.#builder.trace.wrappers.push(rest);
    if (own !== undefined) this.#describe(own, inCamelCase(own), traceId);
    for (const observation of observations) {
      if (isObject(observation) && asId(observation.id)) this.#add(observation, traceId);
      else keepUnread(this.#builder, observation, 'an observation');
      if (isDue()) yield;
    }
  }

  #readIngested(record: JsonObject): boolean {
    const type = ingestedType(record);
    const body = record.body as JsonObject;
    const id = type && asId(body.id);
    if (type === undefined || id === undefined) return false;
    if (type === 'trace') this.#describe(record, body, id);
    else {
      const earlier = this.#ingested.get(id);
      const fields = {
        ...body,
        type: earlier?.type ?? body.type ?? type.toUpperCase(),
        name: body.name ?? earlier?.name,
        traceId: earlier?.traceId ?? body.traceId,
      };
      this.#ingested.set(id, fields);
      this.#spans.collect(asId(fields.traceId) ?? 'trace', record, fields);
    }
    return true;
  }

  #describe(record: JsonObject, trace: JsonObject, traceId: string): void {
    const meta = copyFields(trace, TRACE_DETAILS);
    this.#spans.describeTrace(traceId, record, {
      name: asId(trace.name),
      meta: copyFields({ metadata: objectIn(trace.metadata) ?? trace.metadata }, ['metadata'], meta),
      input: payloadOf(trace.input),
      output: payloadOf(trace.output),
    });
  }

  #add(record: JsonObject, enclosingTrace: string): void {
    const named = record.traceId ?? (isInSnakeCase(record) ? record.trace_id : undefined);
    this.#spans.collect(asId(named) ?? enclosingTrace, record, undefined);
  }
}

const peek: SpanPeek = {
  traceOf(record) {
    if (isObservation(record)) return record.traceId ?? record.trace_id;
    return isTrace(record) && !holdsObservations(record) ? record.id : undefined;
  },
  idOf: (record) => ((record.traceId ?? record.trace_id) === undefined ? undefined : record.id),
  parentOf: (span) => span.parentObservationId ?? span.parent_observation_id,
  startOf: (span) => span.startTime ?? span.start_time,
};

export const langfuse = spanFormat<IngestedFields>(langfuseDetector, {
  peek,
  createDecoder: () => ({ decode: (record, fields) => spanOf(fields ?? inCamelCase(record)) }),
  createMapper: (spans, builder) => new LangfuseMapper(spans, builder),
});
