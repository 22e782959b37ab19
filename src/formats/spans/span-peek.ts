import type { JsonObject } from '../../json/values.ts';

/** What places a span, as it is written. These are called for every span of a log, so they decode nothing. */
export interface SpanPeek {
  /** For a span, or a record that describes a trace. Undefined for anything else, such as what holds spans. */
  traceOf(record: JsonObject): unknown;
  /** Undefined for a record that describes a trace. */
  idOf(record: JsonObject): unknown;
  /** Falsy for a root. */
  parentOf(span: JsonObject): unknown;
  /** Anything that `<` puts in order. */
  startOf(span: JsonObject): unknown;
}
