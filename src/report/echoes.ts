// A raw record or a span's payload often holds more than its own event: a request resends the whole conversation.
import { textOf } from '../json/stringify.ts';
import type { JsonObject } from '../json/values.ts';
import type { SpanEvent, TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';

/** Text is cut wherever JSON would escape it, so its phrases are the same inside any number of layers of JSON. */
const BETWEEN_PHRASES = /\\+[nrt]?|["\n\r\t]/;
const ESCAPED_CHARACTER = /\\+u([\da-f]{4})/gi;
/** Shorter phrases turn up in records by chance. What a tool says has more of them, such as paths. */
const SHORTEST = { spoken: 4, other: 24 };

function phrasesIn(value: unknown): string[] {
  return textOf(value)
    .replace(ESCAPED_CHARACTER, (_escape, code: string) => String.fromCharCode(parseInt(code, 16)))
    .split(BETWEEN_PHRASES)
    .map((phrase) => phrase.trim());
}

function contentOf(event: TraceEvent): unknown[] {
  const media = event.parts?.map((part) => (part.type === 'unknown' ? part.value : (part.data ?? part.url))) ?? [];
  if (event.kind === 'file_change') return [event.diff, event.content];
  return [event.kind === 'tool_call' ? event.args : 'text' in event ? event.text : '', ...media];
}

type EchoTest = (value: unknown) => boolean;

/** Tests whether a value repeats something that the whole run says and its part does not. */
function echoTest(whole: Run, part: Run): EchoTest {
  const hidden = new Set<string>();
  const hide = (value: unknown, shortest: number): void => {
    for (const phrase of phrasesIn(value)) if (phrase.length >= shortest) hidden.add(phrase);
  };
  hide(whole.system ?? '', SHORTEST.spoken);
  for (const event of whole.events)
    for (const value of contentOf(event)) hide(value, event.kind === 'message' ? SHORTEST.spoken : SHORTEST.other);
  for (const value of [part.system ?? '', ...part.events.flatMap(contentOf)])
    for (const phrase of phrasesIn(value)) hidden.delete(phrase);
  return (value) => hidden.size > 0 && phrasesIn(value).some((phrase) => hidden.has(phrase));
}

function ownFields(fields: JsonObject | undefined, echoes: EchoTest): JsonObject | undefined {
  return fields && Object.fromEntries(Object.entries(fields).filter(([, value]) => !echoes(value)));
}

function ownPayload({ input, output, attributes, logs }: SpanEvent, echoes: EchoTest): Partial<SpanEvent> {
  return {
    input: echoes(input) ? undefined : input,
    output: echoes(output) ? undefined : output,
    attributes: ownFields(attributes, echoes),
    logs: logs?.filter((log) => !echoes(log.attributes)),
  };
}

/** A part of a run, less the raw records, span payloads and settings that repeat the rest of it. */
export function withoutEchoes(part: Run, whole: Run): Run {
  const echoes = echoTest(whole, part);
  const records: unknown[] = [];
  const places = part.records.map((record) => (echoes(record) ? undefined : records.push(record) - 1));
  const events = part.events.map((event) => ({
    ...event,
    ...(event.kind === 'span' && ownPayload(event, echoes)),
    record: places[event.record] ?? -1,
    merged: event.merged?.flatMap((index) => places[index] ?? []),
  }));
  return { ...part, meta: ownFields(part.meta, echoes), events: events as TraceEvent[], records };
}
