// Traces of the OpenAI Agents SDKs: https://openai.github.io/openai-agents-python/tracing/
import { textOf } from '../../json/stringify.ts';
import { amountOf, asId, asList, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import type { SpanType } from '../../model/events.ts';
import { usageOf, type Usage } from '../../model/usage.ts';
import { readUsage } from '../messages/usage.ts';
import { copyFields, isBlank, unlessZero } from '../platforms/fields.ts';
import { spanFormat } from '../platforms/span-format.ts';
import { instantOf } from '../spans/instant.ts';
import type { SpanPeek } from '../spans/span-peek.ts';
import type { SpanFields } from '../spans/span-input.ts';
import { isSpan, isTrace, openAiAgentsDetector } from './detect.ts';

const TYPES = new Map<unknown, SpanType>([
  ['agent', 'agent'],
  ['function', 'tool'],
  ['generation', 'model'],
  ['response', 'model'],
]);
const SHOWN_ELSEWHERE = new Set(['name', 'input', 'output', 'model', 'usage']);

function nameOf(data: JsonObject): string {
  const type = asString(data.type) ?? 'span';
  if (type === 'handoff') return `handoff to ${asString(data.to_agent) ?? 'an agent'}`;
  const subject = asString(data.model ?? data.server);
  return asId(data.name) ?? (subject === undefined ? type : `${type} ${subject}`);
}

/** The SDKs' own counts name cached tokens in two ways, and always include them in the input. */
function sdkUsage(value: unknown): Usage | undefined {
  if (!isObject(value) || value.input_tokens === undefined) return readUsage(value);
  const details = asObject(value.details) ?? value;
  return usageOf({
    input: amountOf(value.input_tokens),
    cachedInput: amountOf(value.cached_input_tokens ?? asObject(details.input_tokens_details)?.cached_tokens),
    cacheWrite: amountOf(value.cache_write_input_tokens),
    output: amountOf(value.output_tokens),
    reasoning: amountOf(asObject(details.output_tokens_details)?.reasoning_tokens),
  });
}

function errorOf(error: unknown): string | undefined {
  if (!isObject(error)) return error ? textOf(error) : undefined;
  const detail = asObject(error.data)?.error ?? (isBlank(error.data) ? undefined : error.data);
  return [textOf(error.message), textOf(detail)].filter(Boolean).join(': ');
}

function spanOf(record: JsonObject): SpanFields {
  const data = asObject(record.span_data) ?? {};
  const type = TYPES.get(data.type) ?? 'other';
  // The JavaScript SDK records whole completions, and only they have the usage.
  const completion = type === 'model' ? asObject(asList(data.output)[0]) : undefined;
  const attributes: JsonObject = {};
  for (const key in data) if (!SHOWN_ELSEWHERE.has(key) && !isBlank(data[key])) attributes[key] = data[key];
  return {
    id: textOf(record.id),
    name: nameOf(data),
    parentId: asId(record.parent_id),
    type,
    start: instantOf(record.started_at),
    end: instantOf(record.ended_at),
    error: errorOf(record.error),
    input: data.input ?? undefined,
    output: data.output ?? undefined,
    attributes,
    model: asString(completion?.model ?? data.model),
    usage: unlessZero(sdkUsage(data.usage ?? completion?.usage ?? asObject(data.data)?.usage)),
    toolName: type === 'tool' ? asString(data.name) : undefined,
  };
}

const peek: SpanPeek = {
  traceOf: (record) => (isSpan(record) ? record.trace_id : isTrace(record) ? record.id : undefined),
  idOf: (record) => (isSpan(record) ? record.id : undefined),
  parentOf: (span) => span.parent_id,
  startOf: (span) => span.started_at,
};

export const openAiAgents = spanFormat(openAiAgentsDetector, {
  peek,
  createDecoder: () => ({ decode: spanOf }),
  createMapper: (spans) => ({
    read(record): boolean {
      if (isSpan(record)) spans.collect(asId(record.trace_id) ?? 'trace', record, undefined);
      else if (!isTrace(record)) return false;
      else
        spans.describeTrace(textOf(record.id), record, {
          name: asId(record.workflow_name),
          meta: copyFields(record, ['group_id', 'metadata']),
        });
      return true;
    },
  }),
});
