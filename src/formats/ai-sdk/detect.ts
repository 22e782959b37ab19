import { asList, asObject, isList, isObject, type JsonObject } from '../../json/values.ts';
import { shortRequest } from '../conversation/containers.ts';
import { conversationDetector } from '../conversation/score.ts';

const OWN_CHUNK =
  /^(?:(?:text|reasoning)-(?:start|delta|end)|tool-(?:input|output|call|approval)-[a-z-]+|(?:start|finish)-step|step-finish)$/;
/** Other logs, or the parts of a message, have these types too. */
const COMMON_CHUNK =
  /^(?:start|finish|abort|error|raw|file|step-start|message-metadata|tool-(?:call|result|error)|(?:reasoning|source)(?:-[a-z]+)?|data-.*)$/;

function isChunk({ type }: JsonObject, detected: boolean): boolean {
  if (type === 'text-delta' || type === 'reasoning-delta') return true;
  return typeof type === 'string' && (OWN_CHUNK.test(type) || (detected && COMMON_CHUNK.test(type)));
}

function isOwnModelPart(part: unknown): boolean {
  if (!isObject(part)) return false;
  const { type, toolCallId, text, image, mediaType, providerOptions } = part;
  return (
    (toolCallId ?? providerOptions ?? mediaType ?? image) !== undefined || (type === 'reasoning' && text !== undefined)
  );
}

function marksMessage({ role, parts, content, toolInvocations, experimental_attachments: files }: JsonObject): boolean {
  if (role === undefined) return false;
  if (isList(parts)) return asObject(parts[0])?.type !== undefined;
  return isList(toolInvocations ?? files) || asList(content).some(isOwnModelPart);
}

/** The result of one model call, as in `steps` and `onStepFinish`. */
export function isStep({ finishReason, usage, content, text, role, type }: JsonObject): boolean {
  return (
    (role ?? type) === undefined &&
    finishReason !== undefined &&
    isObject(usage) &&
    (isList(content) || typeof text === 'string')
  );
}

/** A whole result repeats its last step and its messages beside `steps`. */
export function stepsOf(record: unknown): unknown[] | undefined {
  const steps = asObject(record)?.steps;
  return isList(steps) && isObject(steps[0]) && isStep(steps[0]) ? steps : undefined;
}

export const aiSdkDetector = conversationDetector('ai-sdk', {
  provider: 'ai-sdk',
  plainScore: 0.1,
  marksMessage,
  marksEnvelope: ({ trigger }) => trigger === 'submit-message' || trigger === 'regenerate-message',
  isResponse: isStep,
  isStreamEvent: isChunk,
  shortRequestOf: (record) => (record.model === undefined ? undefined : shortRequest(record, 'prompt')),
  isOwnContainer: (record) => stepsOf(record) !== undefined,
});
