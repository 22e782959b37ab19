// What a span's input and output say, whichever way the producer wrapped it.
import { tryParseJson } from '../../../json/parse.ts';
import { textOf } from '../../../json/stringify.ts';
import { asObject, asString, isList, isObject } from '../../../json/values.ts';
import type { ToolResultEvent, TraceEvent } from '../../../model/events.ts';
import { messagesIn } from '../../messages/find.ts';
import { isToolDeclaration } from '../tool-declaration.ts';
import { parsed } from '../values.ts';
import { draftResult, draftsOf } from './drafts.ts';

const WORD_KEYS = [
  'input',
  'question',
  'query',
  'task',
  'output',
  'answer',
  'response',
  'result',
  'text',
  'completion',
];
const WRAPPED_RESULT = /^\{\s*"(?:_meta|content|lc|output|type)"/;

const STACK = /Traceback \(most recent call last\)|\n(?:[\w.]{1,80}: .{0,500}\n)? {2,8}at /;

/** Plain text, by itself or as the only thing in an object. */
function wordsIn(value: unknown): string | undefined {
  if (isList(value)) return value.length === 1 ? asString(value[0]) : undefined;
  if (!isObject(value)) return asString(value);
  const [key = '', other] = Object.keys(value);
  return other === undefined && WORD_KEYS.includes(key) ? asString(value[key]) : undefined;
}

function isCall(value: unknown): boolean {
  return isObject(value) && typeof value.toolName === 'string';
}

/** The messages in a payload. With `role`, plain text counts as a message too. */
export function draftsIn(payload: unknown, role?: 'user' | 'assistant'): TraceEvent[] {
  const value = parsed(payload);
  const messages = messagesIn(value);
  if (messages !== undefined)
    return draftsOf(messages.some(isToolDeclaration) ? messages.filter((item) => !isToolDeclaration(item)) : messages);
  const content = role && wordsIn(value);
  return content ? draftsOf([{ role, content }]) : [];
}

/** A prompt is mostly the JSON list before it with more at its end, and then only that needs parsing. */
export function draftsAfter(prompt: unknown, earlier: unknown): TraceEvent[] {
  if (typeof prompt !== 'string' || typeof earlier !== 'string' || !earlier.endsWith(']')) return [];
  const kept = earlier.length - 1;
  const continues = prompt[kept] === ',' && prompt.slice(0, kept) === earlier.slice(0, kept);
  return continues ? draftsIn(`[${prompt.slice(kept + 1)}`) : [];
}

/** Whatever a model returned is its reply, structured output included. */
export function replyDrafts(payload: unknown): TraceEvent[] {
  const value = parsed(payload);
  if (isList(value) && value.some(isCall)) return draftsOf([{ role: 'assistant', tool_calls: value }]);
  const reply = asObject(value);
  const calls = reply?.tool_calls ?? reply?.toolCalls;
  if (reply !== undefined && calls)
    return draftsOf([{ role: 'assistant', content: reply.text, ...reply, tool_calls: parsed(calls) }]);
  const messages = messagesIn(value);
  if (messages !== undefined) return draftsOf(messages);
  const content = wordsIn(value) ?? textOf(payload);
  return content === '[]' || content === '{}' ? [] : draftsOf([{ role: 'assistant', content }]);
}

/** Instructions are text, or a list of parts. */
export function systemDrafts(instructions: unknown): TraceEvent[] {
  const parts = parsed(instructions);
  return draftsOf([isList(parts) ? { role: 'system', parts } : { role: 'system', content: textOf(instructions) }]);
}

/** What a tool returned, without the JSON quoting, tool message or MCP result around it. */
function returnedDraft(output: unknown): ToolResultEvent {
  const isWrapped = typeof output === 'string' && (output.startsWith('"') || WRAPPED_RESULT.test(output));
  const value = isWrapped ? (tryParseJson(output) ?? output) : output;
  if (!isObject(value)) return draftResult(value, undefined);
  const result = draftsOf(messagesIn(value) ?? []).findLast((draft) => draft.kind === 'tool_result');
  if (result !== undefined) return result;
  if (isList(value.content)) return draftResult(value.content, value.isError === true || undefined);
  return draftResult(wordsIn(value) ?? (value.type === 'text' ? value : output), undefined);
}

/** A failed tool's result also says why it failed. The stack stays on the span. */
export function resultDraft(output: unknown, error: string | undefined): ToolResultEvent {
  const result = returnedDraft(output);
  if (error === undefined) return result;
  const reason = error.split(STACK, 1)[0]?.trim() ?? '';
  const text = result.text.includes(reason) ? result.text : `${result.text}\n${reason}`.trim();
  return { ...result, text, isError: true, note: undefined };
}
