// OpenAI Responses, and the item lists of the Agents SDK: https://platform.openai.com/docs/api-reference/responses
import { asList } from '../../json/values.ts';
import type { Format } from '../../read/format.ts';
import { conversationFormat } from '../conversation/format.ts';
import { AgentRunReader } from './agent-run.ts';
import { openAiResponsesDetector } from './detect.ts';
import { ItemStream, stopReasonOf } from './stream.ts';

export const openAiResponses: Format = conversationFormat(openAiResponsesDetector, {
  choicesOf: (response) => [{ messages: asList(response.output), stopReason: stopReasonOf(response) }],
  openStream: (run) => new ItemStream(run),
  createOwnReader: (chats, builder) => new AgentRunReader(chats, builder),
});
