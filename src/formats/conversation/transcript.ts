import { asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { labelOf } from '../../model/records.ts';
import type { ModelCall, RunBuilder } from '../../model/run-builder.ts';
import { parseTime } from '../../model/time.ts';
import { contentOf, systemTextOf, wordsOf } from '../messages/content.ts';
import { plainMessage, readMessage, roleOf } from '../messages/message.ts';
import { noteStopReason, readRequestError } from '../messages/reply.ts';
import { noteCost, readUsage } from '../messages/usage.ts';
import { timeOf } from './times.ts';
import type { Choice } from './dialect.ts';

export function isSystemMessage(message: unknown): message is JsonObject {
  return isObject(message) && roleOf(plainMessage(message).role) === 'system';
}

/** Reads a message of a list. A message that holds nothing is still a turn. Returns its model call, if it has usage. */
export function appendMessage(run: RunBuilder, source: unknown, time?: number): ModelCall | undefined {
  const { events } = run.run;
  const firstKey = events.length;
  if (!isObject(source)) {
    run.begin(source, time);
    run.unknown('message', source);
    return undefined;
  }
  run.begin(source, timeOf(source) ?? (isObject(source.metadata) ? timeOf(source.metadata) : undefined) ?? time);
  const message = plainMessage(source);
  if (run.lastOnThread === undefined && roleOf(message.role) === 'system') {
    const { text, parts } = isList(message.content) ? wordsOf(message.content) : contentOf(message.content);
    if (parts === undefined) {
      run.system(text);
      // Only the prompt's text is kept with the run, so a record that says more goes with the first event.
      if (text !== source.content) run.mergeIntoNext();
      return undefined;
    }
  }
  readTurn(run, message, source);
  // A response that was saved into the history keeps its stop reason and usage.
  if (message.stop_reason !== undefined) noteStopReason(events.at(-1), message.stop_reason);
  const usage = message.usage === undefined ? undefined : readUsage(message.usage);
  if (usage === undefined) return undefined;
  const call = run.modelCall();
  run.describe(call, events[firstKey], asString(message.model), usage);
  noteCost(run, events[firstKey], message.usage);
  return call;
}

/** A response may echo the system prompt, which is news only where the log lacks the request. */
export function readEchoedPrompt(run: RunBuilder, { instructions }: JsonObject): void {
  if (instructions && run.run.system === null) run.system(systemTextOf(instructions));
}

export function appendResponse(run: RunBuilder, response: JsonObject, choices: Choice[], time?: number): void {
  const { events } = run.run;
  const firstKey = events.length;
  const details = asObject(response.response);
  run.begin(response, time ?? parseTime(response.created ?? response.created_at ?? details?.timestamp));
  readEchoedPrompt(run, response);
  let first: JsonObject | undefined;
  for (const [index, { messages, stopReason }] of choices.entries()) {
    const choiceKey = events.length;
    // The calls of one alternative were not made together with those of another.
    run.within({});
    for (const source of messages) {
      const message = isObject(source) ? plainMessage(source) : {};
      first ??= message;
      readTurn(run, message, source);
    }
    if (events.length === choiceKey && !isObject(response.error)) run.message('assistant', '');
    noteStopReason(events[Math.max(choiceKey, events.length - 1)], stopReason);
    if (index > 0) for (const event of events.slice(choiceKey)) event.note = `alternative ${index + 1}`;
  }
  if (isObject(response.error)) readRequestError(run, response);
  if (events.length === firstKey) run.message('assistant', '');
  const totals = asObject(response.llm_output ?? response.llmOutput);
  const usage = readUsage(response.usage ?? first?.usage ?? totals?.token_usage ?? totals?.tokenUsage);
  run.describe(
    run.modelCall(),
    events[firstKey],
    asString(response.model) ?? asString(first?.model ?? details?.modelId),
    usage,
  );
  noteCost(run, events[firstKey], response.usage);
}

function readTurn(run: RunBuilder, message: JsonObject, source: unknown): void {
  const count = run.run.events.length;
  const role = roleOf(message.role);
  if (role === undefined) {
    run.unknown(asString(message.role) === undefined ? labelOf(source) : `${asString(message.role)} message`, source);
    return;
  }
  readMessage(run, message);
  if (run.run.events.length === count && role !== 'tool') run.message(role, asString(message.content) ?? '');
}
