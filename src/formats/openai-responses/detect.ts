import { asObject, asString, isList, type JsonObject } from '../../json/values.ts';
import { shortRequest } from '../conversation/containers.ts';
import { conversationDetector } from '../conversation/score.ts';
import { isItem } from '../messages/shapes.ts';

const OWN_PARTS: readonly unknown[] = ['input_text', 'output_text', 'input_image', 'input_file'];
const OWN_SETTINGS = ['instructions', 'previous_response_id', 'max_output_tokens'];

function marksMessage(message: JsonObject): boolean {
  if (message.role === undefined) return isItem(message);
  return isList(message.content) && message.content.some((part) => OWN_PARTS.includes(asObject(part)?.type));
}

function marksEnvelope(envelope: JsonObject): boolean {
  // A span has a model and an input too, but also an id.
  if (envelope.input === undefined || envelope.id !== undefined) return false;
  return typeof envelope.model === 'string' || OWN_SETTINGS.some((key) => envelope[key] !== undefined);
}

/** An item, a stream event or the saved state of a run of the Agents SDK for JavaScript. */
export function isAgentRecord({ rawItem, generatedItems, type }: JsonObject): boolean {
  return (rawItem ?? generatedItems) !== undefined || asString(type)?.endsWith('_stream_event') === true;
}

export const openAiResponsesDetector = conversationDetector('openai-responses', {
  provider: 'openai',
  plainScore: 0.1,
  marksMessage,
  marksEnvelope,
  isResponse: ({ object, id, output }) =>
    isList(output) && (object === 'response' || /^resp_/.test(asString(id) ?? '')),
  isStreamEvent: ({ type }, detected) =>
    typeof type === 'string' &&
    (type.startsWith('response.') || (detected && (type === 'keepalive' || type === 'error'))),
  isOwnContainer: isAgentRecord,
  shortRequestOf: (record) => (marksEnvelope(record) ? shortRequest(record, 'input') : undefined),
});
