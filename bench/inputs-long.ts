// Logs of any length as JSON Lines, made by repeating a seeded one under new ids and later times.
import { generate } from './generators.ts';

const BLOCK = 10_000;
const SPANS_PER_LINE = 512;
const ROOT = 'f'.repeat(16);

interface Span {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  startTimeUnixNano: string;
  endTimeUnixNano: string;
}

export interface Batch {
  resourceSpans: { scopeSpans: { spans: Span[] }[] }[];
}

function* chat(events: number): Generator<string> {
  const parsed = JSON.parse(generate('openai-chat', BLOCK)) as object[] | { messages: object[] };
  const messages = Array.isArray(parsed) ? parsed : parsed.messages;
  const text = messages.map((message) => `${JSON.stringify(message)}\n`).join('');
  for (let block = 0; block < events / BLOCK; block++) yield text.replaceAll('"call_', `"call_${block}_`);
}

/** As exporters write them, children come before their parents. One trace has its root at the very end. */
function* otlp(count: number, isOneTrace: boolean): Generator<string> {
  const { resourceSpans } = JSON.parse(generate('otlp', BLOCK)) as Batch;
  const spans = resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans));
  const lineOf = (batch: Span[]): string =>
    `${JSON.stringify({ resourceSpans: [{ ...resourceSpans[0], scopeSpans: [{ spans: batch }] }] })}\n`;
  const start = BigInt(spans[0]?.startTimeUnixNano ?? 0) - 10n ** 10n;
  const period = BigInt(spans.at(-1)?.endTimeUnixNano ?? 0) - start;
  const blocks = count / BLOCK;
  for (let block = 0; block < blocks; block++) {
    const renamed = (id: string): string => block.toString(16).padStart(3, '0') + id.slice(3);
    const later = (time: string): string => String(BigInt(time) + BigInt(block) * period);
    const copyOf = (span: Span): Span => ({
      ...span,
      traceId: isOneTrace ? ROOT + ROOT : renamed(span.traceId),
      spanId: renamed(span.spanId),
      parentSpanId: span.parentSpanId ? renamed(span.parentSpanId) : isOneTrace ? ROOT : undefined,
      startTimeUnixNano: later(span.startTimeUnixNano),
      endTimeUnixNano: later(span.endTimeUnixNano),
    });
    for (let from = 0; from < spans.length; from += SPANS_PER_LINE)
      yield lineOf(spans.slice(from, from + SPANS_PER_LINE).map(copyOf));
  }
  const times = {
    startTimeUnixNano: String(start),
    endTimeUnixNano: String(start + BigInt(Math.ceil(blocks)) * period),
  };
  if (isOneTrace) yield lineOf([{ traceId: ROOT + ROOT, spanId: ROOT, name: 'nightly batch', ...times }]);
}

/** Each gives the text in pieces, for a multiple of 10,000 events. */
export const longLogs = {
  'a chat': chat,
  'many traces': (count: number): Generator<string> => otlp(count, false),
  'one trace': (count: number): Generator<string> => otlp(count, true),
};

export type LongLog = keyof typeof longLogs;
