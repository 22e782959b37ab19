import { parseEmbeddedJson } from '../../../json/parse.ts';
import { amountOf, asId, asObject, asString, isList, type JsonObject } from '../../../json/values.ts';
import type { SpanType } from '../../../model/events.ts';
import { usageOf, type Usage } from '../../../model/usage.ts';
import { readUsage } from '../../messages/usage.ts';
import { objectIn } from '../../platforms/fields.ts';
import type { LogInput, SpanFields } from '../span-input.ts';
import { addClaudeCodeTool } from './claude-code-tool.ts';
import { factsIn, noFacts, type Facts } from './facts.ts';
import { typeOfKind, type Fact } from './keys.ts';
import { detailedCost, detailedUsage } from './langfuse-details.ts';
import { loggedChoice, loggedPrompt, monocleMessages } from './logged-messages.ts';

/** What a span means: what its format states, and where that is silent, what its attributes and events do. */
export interface SpanMeaning extends Pick<
  SpanFields,
  'type' | 'model' | 'usage' | 'cost' | 'input' | 'output' | 'error' | 'toolName' | 'toolCallId'
> {
  system?: unknown;
  agentName?: string;
  /** Its input is text, but no one's words. */
  isEmbedding?: boolean;
}

const typesByKind = new Map<string, SpanType>();
const MAX_REMEMBERED_KINDS = 100;
const EMBEDDING = /embed/i;

function typeOf({ kind, toolName, model, prompt, agentName }: Facts): SpanType {
  if (typeof kind !== 'string') {
    if (toolName !== undefined) return 'tool';
    if (agentName !== undefined && model === undefined) return 'agent';
    return (model ?? prompt) === undefined ? 'other' : 'model';
  }
  let type = typesByKind.get(kind);
  if (type !== undefined) return type;
  type = typeOfKind(kind);
  if (typesByKind.size < MAX_REMEMBERED_KINDS) typesByKind.set(kind, type);
  return type;
}

function usageIn(facts: Facts): Usage | undefined {
  if ((facts.inputTokens ?? facts.outputTokens ?? facts.totalTokens) === undefined)
    return detailedUsage(objectIn(facts.usageDetails));
  const cachedInput = amountOf(facts.cachedTokens) ?? 0;
  const cacheWrite = amountOf(facts.cacheWriteTokens) ?? 0;
  const reasoning = amountOf(facts.reasoningTokens) ?? 0;
  const total = amountOf(facts.totalTokens) ?? 0;
  let input = amountOf(facts.inputTokens) ?? 0;
  let output = amountOf(facts.outputTokens) ?? 0;
  // Instrumentations pass each provider's habit on, which shows only in how the numbers add up.
  const cache = cachedInput + cacheWrite;
  // Claude Code, whose kind this is, always leaves the cache out.
  if (facts.kind === 'llm_request' || cache > input || total === input + cache + output) input += cache;
  if (reasoning > output || total === input + output + reasoning) output += reasoning;
  const usage = usageOf({ input, cachedInput, cacheWrite, output, reasoning });
  usage.total ||= total;
  return usage;
}

/** Google ADK's attributes leave out the cached and thinking tokens that its copy of the response has. */
function adkUsage(attributes: JsonObject | undefined): Usage | undefined {
  const response = objectIn(attributes?.['gcp.vertex.agent.llm_response']);
  return readUsage(response?.usageMetadata ?? response?.usage_metadata);
}

/** The AI SDK records the pieces of a reply apart. */
function replyIn({ replyText: content, replyReasoning: reasoning, replyCalls: calls }: Facts): unknown {
  if ((calls ?? reasoning) === undefined) return content;
  const list = typeof calls === 'string' ? parseEmbeddedJson(calls) : calls;
  return [{ role: 'assistant', reasoning, content: content ?? '', tool_calls: list }];
}

function errorIn(stated: string, { errorType, errorMessage, errorStack }: Facts): string {
  const message = asString(errorMessage) ?? '';
  const type = asString(errorType) ?? '';
  const stack = asString(errorStack) ?? '';
  const summary = stated.includes(message) ? stated || type : [stated || type, message].filter(Boolean).join(': ');
  // A JavaScript stack opens with the message.
  if (stack.split('\n', 1)[0]?.includes(summary)) return stack;
  return summary.includes(stack) ? summary : `${summary}\n${stack}`.trim();
}

function addMonocleFacts(facts: Facts, name: string, attributes: JsonObject): void {
  const type = typeOf(facts);
  const speaks = type === 'model' || type === 'agent';
  if (name === 'metadata') {
    facts.inputTokens ??= attributes.prompt_tokens;
    facts.outputTokens ??= attributes.completion_tokens;
    return;
  }
  const isInput = name === 'data.input';
  const payload = isInput ? attributes.input : (attributes.response ?? attributes.output);
  if (payload === undefined) return;
  facts[isInput ? 'input' : 'output'] ??= speaks ? monocleMessages(payload, isInput ? 'user' : 'assistant') : payload;
}

function addLoggedFacts(facts: Facts, logs: LogInput[]): void {
  const prompt: JsonObject[] = [];
  const reply: JsonObject[] = [];
  for (const { name, attributes } of logs) {
    if (attributes === undefined) continue;
    const message = loggedPrompt(name, attributes);
    if (message !== undefined) prompt.push(message);
    else if (name === 'gen_ai.choice') reply.push(loggedChoice(attributes));
    else if (name === 'data.input' || name === 'data.output' || name === 'metadata')
      addMonocleFacts(facts, name, attributes);
    else {
      // The last exception is the one that ended the span.
      for (const [fact, value] of Object.entries(factsIn(attributes) ?? {}) as [Fact, unknown][])
        facts[fact] = name === 'exception' ? (value ?? facts[fact]) : (facts[fact] ?? value);
    }
  }
  if (prompt.length > 0) facts.prompt ??= prompt;
  if (reply.length > 0) facts.reply ??= reply;
}

/** Some producers record a tool's arguments and result as messages. */
function soleContent(messages: unknown): unknown {
  return (isList(messages) && messages.length === 1 ? asObject(messages[0])?.content : undefined) ?? messages;
}

/** An AI SDK loop that ended on tool calls returned no answer. What it lists as output restates its steps. */
function stoppedMidway(type: SpanType, { finishReason }: Facts): boolean {
  return type !== 'model' && (isList(finishReason) ? finishReason[0] : finishReason) === 'tool-calls';
}

/** `known` is the type that earlier records gave the span. */
export function meaningOf(span: SpanFields, known: SpanType): SpanMeaning {
  let facts = factsIn(span.attributes);
  if (span.logs !== undefined && span.logs.length > 0) addLoggedFacts((facts ??= noFacts()), span.logs);
  if (facts === undefined) return span;
  const type = span.type ?? (known === 'other' ? typeOf(facts) : known);
  const isTool = type === 'tool';
  if (isTool && span.attributes?.['span.type'] === 'tool') addClaudeCodeTool(facts, span.attributes, span.logs);
  const isMonocleModel = type === 'model' && facts.kind === span.attributes?.['span.type'];
  // Langfuse's SDKs leave the span's own status unset.
  const error = span.error ?? (facts.level === 'ERROR' ? (asString(facts.levelMessage) ?? '') : undefined);
  return {
    type,
    model: span.model ?? asId(facts.model ?? (isMonocleModel ? span.attributes?.['entity.2.name'] : undefined)),
    usage: span.usage ?? adkUsage(span.attributes) ?? usageIn(facts),
    cost:
      span.cost ??
      amountOf(facts.cost) ??
      detailedCost(objectIn(facts.costDetails)) ??
      (amountOf(facts.inputCost) ?? 0) + (amountOf(facts.outputCost) ?? 0),
    input:
      span.input ??
      (isTool ? (facts.toolInput ?? facts.input ?? soleContent(facts.prompt)) : (facts.prompt ?? facts.input)),
    output:
      span.output ??
      (isTool
        ? (facts.toolOutput ?? facts.output ?? soleContent(facts.reply))
        : stoppedMidway(type, facts)
          ? undefined
          : (facts.reply ?? replyIn(facts) ?? facts.output)),
    error: error === undefined ? undefined : errorIn(error, facts),
    toolName: span.toolName ?? asId(facts.toolName ?? facts.entityName),
    toolCallId: span.toolCallId ?? asId(facts.toolCallId),
    system: facts.system,
    agentName: asId(facts.agentName ?? facts.entityName),
    isEmbedding: type === 'model' && EMBEDDING.test(asString(facts.kind) ?? ''),
  };
}
