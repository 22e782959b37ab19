import { attributesOf, errorOf, parentOf } from '../../formats/jaeger/span-fields.ts';
import { amountOf, asId, asList, asNumber, isObject, type JsonObject } from '../../json/values.ts';
import type { RunSummary } from './store.ts';

/** A double cannot hold epoch nanoseconds, so the last three digits go while they are text. */
function microsecondsOf(nanoseconds: unknown): number | undefined {
  return amountOf(asId(nanoseconds)?.slice(0, -3));
}

function timesOf(start: number | undefined, end: number | undefined): Pick<RunSummary, 'start' | 'duration'> {
  return start === undefined ? {} : { start: start / 1000, duration: end === undefined ? end : (end - start) / 1000 };
}

/** From `api/v3/trace-summaries`, which leaves out whatever is zero. */
export function fromSummary(summary: JsonObject): RunSummary {
  const id = asId(summary.traceId) ?? '';
  return {
    id,
    name: asId(summary.rootOperationName) ?? id,
    ...timesOf(microsecondsOf(summary.minStartTimeUnixNano), microsecondsOf(summary.maxEndTimeUnixNano)),
    hasError: amountOf(summary.errorSpanCount) !== undefined,
    spans: amountOf(summary.spanCount),
  };
}

/** From `api/traces`, which sends every span. */
export function fromTrace(trace: JsonObject): RunSummary {
  const id = asId(trace.traceID) ?? '';
  const startOf = (span: JsonObject): number => asNumber(span.startTime) ?? 0;
  const spans = asList(trace.spans)
    .filter(isObject)
    .sort((left, right) => startOf(left) - startOf(right));
  const [first] = spans;
  const root = spans.find((span) => parentOf(span) === undefined) ?? first;
  const end = spans.reduce((latest, span) => Math.max(latest, startOf(span) + (asNumber(span.duration) ?? 0)), 0);
  return {
    id,
    name: asId(root?.operationName) ?? id,
    ...timesOf(first && startOf(first), end),
    hasError: spans.some((span) => errorOf(attributesOf(span.tags)) !== undefined),
    spans: spans.length,
  };
}
