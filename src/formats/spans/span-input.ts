import type { JsonObject } from '../../json/values.ts';
import type { SpanType } from '../../model/events.ts';
import type { Usage } from '../../model/usage.ts';

/** Epoch time in two parts, since epoch nanoseconds do not fit a double. */
export interface Instant {
  /** Whole epoch milliseconds. */
  ms: number;
  /** From 0 up to 1 millisecond more. */
  fraction: number;
}

export interface LogInput {
  name: string;
  time?: Instant;
  attributes?: JsonObject;
}

/** A span as a format understood it. Only `id` and `name` must be known. */
export interface SpanFields {
  id: string;
  name: string;
  parentId?: string;
  type?: SpanType;
  service?: string;
  start?: Instant;
  /** A span with a start and no end is unfinished. */
  end?: Instant;
  /** For a trace without times: its place among its siblings, and whether its end is missing. */
  order?: number;
  unfinished?: boolean;
  /** Present, even as an empty string, on a span that failed. */
  error?: string;
  /** As recorded: values, or JSON in a string. Messages in any dialect are found in them and lifted out. */
  input?: unknown;
  output?: unknown;
  /** Flat keys. The GenAI, OpenInference, OpenLLMetry and Vercel conventions fill in whatever is left out here. */
  attributes?: JsonObject;
  logs?: LogInput[];
  model?: string;
  /** What this span states, whether or not it restates the spans below it. */
  usage?: Usage;
  cost?: number;
  /** On a tool span. */
  toolName?: string;
  toolCallId?: string;
}

export interface SpanInput extends SpanFields {
  traceId: string;
}

/** Makes spans of one trace's records, in their order. */
export interface SpanDecoder<Context> {
  /** Is shown all the records that have come, before any of them is decoded. */
  survey?(record: JsonObject): void;
  /** Undefined for a record that adds nothing to the span before it. */
  decode(record: JsonObject, context: Context): SpanFields | undefined;
}
