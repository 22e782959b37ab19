import { asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import type { Role } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { invocationIn, readCallPart, readInvocationResult } from './ai-sdk.ts';
import { readerFor } from './blocks.ts';
import { ContentBuffer, type Content } from './content.ts';
import { plainMessage } from './plain.ts';
import { reasoningOf } from './reasoning.ts';
import { roleOf } from './roles.ts';
import { isPlain } from './shapes.ts';
import { readFunctionCall, readToolMessage } from './tools.ts';

export { plainMessage } from './plain.ts';
export { roleOf } from './roles.ts';
export { isMessage } from './shapes.ts';

/** Adds the words of a message. A format whose user records are not all the user's passes its own. */
export type Speak = (run: RunBuilder, role: Role, content: Content) => void;

export const speak: Speak = (run, role, { text, parts }) => {
  if (parts === undefined && isBlank(text)) return;
  const event = run.message(role, text);
  if (parts !== undefined) event.parts = parts;
};

function isBlank(text: string): boolean {
  return !(text.charCodeAt(0) > 0x20) && text.trim() === '';
}

/** Adds the events of one message or item. Real logs mix the dialects, which never contradict each other. */
export function readMessage(run: RunBuilder, source: JsonObject, say: Speak = speak): void {
  const message = isPlain(source) ? source : plainMessage(source);
  const role = roleOf(message.role);
  const { content } = message;
  if (role === undefined) {
    run.unknown(`${asString(message.role) ?? 'untyped'} message`, source);
    return;
  }
  if (role === 'tool') {
    if (isList(content) && content.some(isAnswer)) readBlocks(run, 'user', content, say);
    else readToolMessage(run, message);
    return;
  }
  if (role === 'assistant') {
    const reasoning = reasoningOf(message);
    if (reasoning !== '') run.reasoning(reasoning);
  }
  if (typeof content === 'string') say(run, role, { text: content });
  else if (content !== undefined && content !== null) readBlocks(run, role, isList(content) ? content : [content], say);
  if (role === 'assistant') readAssistantFields(run, message);
}

function readAssistantFields(run: RunBuilder, message: JsonObject): void {
  const { refusal, audio, tool_calls: calls, function_call: legacyCall } = message;
  if (typeof refusal === 'string' && refusal !== '') run.message('assistant', refusal).note = 'refusal';
  if (isObject(audio)) {
    run.message('assistant', asString(audio.transcript) ?? '').parts = [{ type: 'audio', data: asString(audio.data) }];
  }
  if (isList(calls)) for (const call of calls) readFunctionCall(run, call);
  else if (isObject(calls)) readFunctionCall(run, calls);
  if (isObject(legacyCall) && !(isList(calls) && calls.length > 0)) readFunctionCall(run, legacyCall);
}

/** A tool message either is one result, or holds blocks that each are one. */
function isAnswer(block: unknown): boolean {
  return isObject(block) && readerFor(block) !== undefined;
}

function readBlocks(run: RunBuilder, role: Role, blocks: unknown[], say: Speak): void {
  let words: ContentBuffer | undefined;
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index];
    const read = isObject(block) ? readerFor(block) : undefined;
    if (read === undefined && !(isObject(block) && invocationIn(block))) {
      (words ??= new ContentBuffer()).add(block);
      continue;
    }
    if (words !== undefined) say(run, role, words);
    words = undefined;
    if (read === undefined) index += readInvocations(run, blocks, index) - 1;
    else read(run, block as JsonObject);
  }
  if (words !== undefined) say(run, role, words);
}

/** Neighbouring calls of one step were made together, so their results follow them all. Returns how many it read. */
function readInvocations(run: RunBuilder, parts: unknown[], start: number): number {
  const batch: JsonObject[] = [];
  for (let part = parts[start]; isObject(part); part = parts[start + batch.length]) {
    const invocation = invocationIn(part);
    if (invocation === undefined || (batch.length > 0 && invocation.step !== batch[0]?.step)) break;
    batch.push(invocation);
    readCallPart(run, invocation);
    if (invocation.providerExecuted === true) break;
  }
  for (const invocation of batch) readInvocationResult(run, invocation);
  return batch.length;
}
