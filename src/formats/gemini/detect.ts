import { asList, asObject, asString, isList, isObject, type JsonObject } from '../../json/values.ts';
import { shortRequest } from '../conversation/containers.ts';
import { conversationDetector } from '../conversation/score.ts';

export function finishReasonOf(candidate: JsonObject): string | undefined {
  return asString(candidate.finishReason ?? candidate.finish_reason);
}

export function blockReasonOf(response: JsonObject): string | undefined {
  const feedback = asObject(response.promptFeedback ?? response.prompt_feedback);
  return asString(feedback?.blockReason ?? feedback?.block_reason);
}

export function isAdkEvent(record: JsonObject): boolean {
  if (typeof record.author !== 'string') return false;
  return (record.invocationId ?? record.invocation_id) !== undefined || isList(asObject(record.content)?.parts);
}

export function isAdkSession({ events, appName, app_name: name }: JsonObject): boolean {
  return isList(events) && (isObject(events[0]) ? isAdkEvent(events[0]) : (appName ?? name) !== undefined);
}

function isHeader({ sessionId, projectHash }: JsonObject): boolean {
  return typeof sessionId === 'string' && typeof projectHash === 'string';
}

export const opensCliStream = (record: JsonObject): boolean => record.type === 'init' && 'session_id' in record;

export function isCliRecord(record: JsonObject): boolean {
  if (isHeader(record) || (record.type === 'gemini' && record.content !== undefined)) return true;
  return asList(record.messages).some((message) => asObject(message)?.type === 'gemini');
}

function marksMessage(message: JsonObject): boolean {
  const { parts } = message;
  return (isList(parts) && isObject(parts[0]) && parts[0].type === undefined) || opensCliStream(message);
}

function marksEnvelope({ contents, error, model, generationConfig, config }: JsonObject): boolean {
  if (contents !== undefined) return (model ?? generationConfig ?? config) !== undefined || isObject(contents);
  return isObject(error) && typeof error.status === 'string' && typeof error.code === 'number';
}

/** A chunk of a stream is a small response, so a whole response is read as a stream of one chunk. */
function isChunk(record: JsonObject): boolean {
  const first = asObject(asList(record.candidates)[0]);
  if (first !== undefined) return isObject(first.content) || finishReasonOf(first) !== undefined;
  const usage = asObject(record.usageMetadata ?? record.usage_metadata);
  return (
    blockReasonOf(record) !== undefined ||
    (usage !== undefined && !record.content && record.type === undefined && record.author === undefined)
  );
}

export const geminiDetector = conversationDetector('gemini', {
  provider: 'google',
  plainScore: 0.1,
  marksMessage,
  marksEnvelope,
  isResponse: (record) =>
    (finishReasonOf(asObject(asList(record.candidates)[0]) ?? {}) ?? blockReasonOf(record)) !== undefined,
  isStreamEvent: isChunk,
  shortRequestOf: (record) => (marksEnvelope(record) ? shortRequest(record, 'contents') : undefined),
  isOwnContainer: (record) =>
    isAdkSession(record) || isAdkEvent(record) || isCliRecord(record) || opensCliStream(record),
});
