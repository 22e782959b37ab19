// The attribute names of:
// OpenTelemetry GenAI  https://opentelemetry.io/docs/specs/semconv/gen-ai/
// OpenInference        https://github.com/Arize-ai/openinference/blob/main/spec/semantic_conventions.md
// OpenLLMetry          https://github.com/traceloop/openllmetry
// Vercel AI SDK        https://ai-sdk.dev/docs/ai-sdk-core/telemetry
// and a few of Google ADK, Pydantic AI, Langfuse, Monocle and Claude Code.
import type { SpanType } from '../../../model/events.ts';

/** For each thing that a span can state, the keys that state it, best first. */
const KEYS = {
  kind: 'openinference.span.kind gen_ai.operation.name ai.operationId llm.request.type traceloop.span.kind langfuse.observation.type span.type',
  model:
    'gen_ai.response.model ai.response.model llm.model_name gen_ai.request.model ai.model.id embedding.model_name langfuse.observation.model.name',
  inputTokens:
    'gen_ai.usage.input_tokens gen_ai.usage.prompt_tokens llm.token_count.prompt ai.usage.inputTokens ai.usage.promptTokens ai.usage.tokens input_tokens',
  outputTokens:
    'gen_ai.usage.output_tokens gen_ai.usage.completion_tokens llm.token_count.completion ai.usage.outputTokens ai.usage.completionTokens output_tokens',
  totalTokens: 'gen_ai.usage.total_tokens llm.usage.total_tokens llm.token_count.total ai.usage.totalTokens',
  cachedTokens:
    'gen_ai.usage.cache_read.input_tokens gen_ai.usage.cache_read_input_tokens gen_ai.usage.input_tokens.cached gen_ai.usage.details.cache_read_tokens llm.token_count.prompt_details.cache_read ai.usage.cachedInputTokens cache_read_tokens',
  cacheWriteTokens:
    'gen_ai.usage.cache_creation.input_tokens gen_ai.usage.cache_creation_input_tokens gen_ai.usage.cache_write.input_tokens gen_ai.usage.cache_write_input_tokens llm.token_count.prompt_details.cache_write cache_creation_tokens',
  reasoningTokens:
    'gen_ai.usage.reasoning.output_tokens gen_ai.usage.reasoning_tokens llm.usage.reasoning_tokens llm.token_count.completion_details.reasoning ai.usage.reasoningTokens',
  cost: 'llm.cost.total gen_ai.usage.cost operation.cost cost_usd',
  inputCost: 'llm.cost.prompt',
  outputCost: 'llm.cost.completion',
  usageDetails: 'langfuse.observation.usage_details',
  costDetails: 'langfuse.observation.cost_details',
  system: 'gen_ai.system_instructions langfuse.observation.metadata.instructions',
  prompt: 'gen_ai.input.messages ai.prompt.messages gen_ai.prompt',
  reply: 'gen_ai.output.messages gen_ai.completion',
  replyText: 'ai.response.text ai.response.object ai.result.text',
  replyReasoning: 'ai.response.reasoning',
  replyCalls: 'ai.response.toolCalls ai.result.toolCalls',
  input:
    'input.value traceloop.entity.input langfuse.observation.input ai.prompt gcp.vertex.agent.llm_request user_prompt',
  output: 'output.value traceloop.entity.output langfuse.observation.output gcp.vertex.agent.llm_response final_result',
  toolName: 'gen_ai.tool.name ai.toolCall.name tool.name tool_name',
  toolCallId: 'gen_ai.tool.call.id ai.toolCall.id tool_call.id tool.id',
  toolInput:
    'gen_ai.tool.call.arguments ai.toolCall.args ai.toolCall.input gcp.vertex.agent.tool_call_args tool_arguments',
  toolOutput:
    'gen_ai.tool.call.result ai.toolCall.result ai.toolCall.output gcp.vertex.agent.tool_response tool_response',
  agentName: 'gen_ai.agent.name agent.name agent_name',
  entityName: 'traceloop.entity.name entity.1.name',
  finishReason: 'gen_ai.response.finish_reasons ai.response.finishReason',
  level: 'langfuse.observation.level',
  levelMessage: 'langfuse.observation.status_message',
  errorType: 'exception.type error.type',
  errorMessage: 'exception.message',
  errorStack: 'exception.stacktrace',
};

export type Fact = keyof typeof KEYS;

export const FACT_NAMES = Object.keys(KEYS) as Fact[];

export interface FactKey {
  fact: Fact;
  /** The fact's place in a set of facts. Past 32 facts some share one, which only costs time. */
  bit: number;
  /** The keys that win over this one. */
  better: string[];
}

export const FACTS: ReadonlyMap<string, FactKey> = new Map(
  FACT_NAMES.flatMap((fact, index) =>
    KEYS[fact]
      .split(' ')
      .map((key, rank, keys) => [key, { fact, bit: 1 << index, better: keys.slice(0, rank) }] as const),
  ),
);

const KINDS: readonly (readonly [RegExp, SpanType])[] = [
  [
    /^(?:chat|llm(?:_request)?|generat(?:ion|e_content)|(?:text_)?completion|responses?|embeddings?|inference.*)$|^ai\..*\.do/i,
    'model',
  ],
  [/^(?:(?:execute_)?tool|ai\.toolCall|agentic\.tool\.invocation)$/i, 'tool'],
  [/^(?:(?:invoke_)?agent|agentic\.invocation)$/i, 'agent'],
  [/^(?:retriev(?:al|er)|rerank(?:er)?)$/i, 'retrieval'],
];

/** Every convention has its own words for the kinds of span, and none contradicts another. */
export function typeOfKind(kind: string): SpanType {
  return KINDS.find(([pattern]) => pattern.test(kind))?.[1] ?? 'other';
}
