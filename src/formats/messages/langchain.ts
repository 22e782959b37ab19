import { asList, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';

const CALL_BLOCKS: readonly unknown[] = ['tool_use', 'tool_call', 'function_call', 'tool_call_chunk'];

/** One call may be in `tool_calls`, in `additional_kwargs` and among the content blocks. The first of these wins. */
export function fromLangChain(fields: JsonObject, role: unknown): JsonObject {
  const extra = asObject(fields.additional_kwargs);
  const metadata = asObject(fields.response_metadata);
  const invalid = asList(fields.invalid_tool_calls);
  let calls = invalid.length > 0 ? [...asList(fields.tool_calls), ...invalid] : asList(fields.tool_calls);
  if (calls.length === 0) calls = asList(extra?.tool_calls);
  let { content } = fields;
  if (isList(content) && calls.length > 0) {
    const ids = new Set(calls.map((call) => asObject(call)?.id));
    content = content.filter(
      (block) => !(isObject(block) && CALL_BLOCKS.includes(block.type) && ids.has(block.call_id ?? block.id)),
    );
  }
  return {
    role,
    content,
    name: fields.name,
    status: fields.status,
    tool_call_id: fields.tool_call_id,
    tool_calls: calls,
    function_call: extra?.function_call,
    refusal: extra?.refusal,
    audio: extra?.audio,
    // A reasoning block repeats these.
    reasoning: asList(content).some((block) => asObject(block)?.reasoning)
      ? undefined
      : (extra?.reasoning_content ?? extra?.reasoning),
    model: asString(metadata?.model_name ?? metadata?.model),
    stop_reason: metadata?.finish_reason ?? metadata?.stop_reason,
    usage: fields.usage_metadata ?? metadata?.token_usage ?? metadata?.tokenUsage ?? metadata?.usage,
  };
}
