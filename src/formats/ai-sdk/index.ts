// The Vercel AI SDK's UI messages, model messages, results and streams: https://ai-sdk.dev/docs
import { asList, asObject, asString, isList, isObject, without, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import type { Format } from '../../read/format.ts';
import type { Choice } from '../conversation/dialect.ts';
import { conversationFormat } from '../conversation/format.ts';
import { aiSdkDetector, isStep, stepsOf } from './detect.ts';
import { PartStream } from './stream.ts';

/** An `Error` is `{}` in JSON. What it said is in the result that the step sent back to the model. */
function withErrorText(part: unknown, response: unknown): unknown {
  if (!isObject(part) || part.type !== 'tool-error') return part;
  const sent = asList(asObject(response)?.messages).flatMap((message) => asList(asObject(message)?.content));
  const result = sent
    .filter(isObject)
    .findLast(({ type, toolCallId }) => type === 'tool-result' && toolCallId === part.toolCallId);
  return { ...part, error: asObject(result?.output)?.value ?? part.error };
}

function choicesOf({ content, reasoning, text, toolCalls, toolResults, finishReason, response }: JsonObject): Choice[] {
  const typed = (list: unknown, type: string): unknown[] => asList(list).map((part) => ({ ...asObject(part), type }));
  const message = isList(content)
    ? { role: 'assistant', content: content.map((part) => withErrorText(part, response)) }
    : {
        role: 'assistant',
        reasoning,
        content: [asString(text) ?? '', ...typed(toolCalls, 'tool-call'), ...typed(toolResults, 'tool-result')],
      };
  return [{ messages: [message], stopReason: finishReason }];
}

export const aiSdk: Format = conversationFormat(aiSdkDetector, {
  choicesOf,
  openStream: (run) => new PartStream(run),
  createOwnReader: (chats, builder, readInner) => ({
    read(record) {
      const steps = stepsOf(record);
      if (steps === undefined) return false;
      const rest = without(record as JsonObject, ['steps']);
      if (rest !== undefined) builder.trace.wrappers.push(rest);
      const chat = chats.current?.awaitsReply ? chats.current : chats.start();
      builder.perform(
        eachInSteps(steps, (step, index) => {
          chat.awaitsReply = true;
          if (!(isObject(step) && isStep(step) && readInner(without(step, ['steps'])))) builder.unknown(step);
          if (index === steps.length - 1) chat.awaitsReply = false;
        }),
      );
      return true;
    },
  }),
});
