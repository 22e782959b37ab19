import { asId, asString, without, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { systemPromptOf } from '../messages/content.ts';
import type { ConversationDocument } from './containers.ts';
import { appendMessage } from './transcript.ts';

const PROMPT_KEYS = ['system', 'instructions', 'systemInstruction', 'system_instruction'];

/** One conversation of a log. */
export interface Chat {
  run: RunBuilder;
  /** A response that comes next belongs to it. */
  awaitsReply: boolean;
  /** Its usage is stored beside its messages, rather than in them. */
  hasUsageBeside?: boolean;
}

/** Starts the conversations of a log, and knows which one a record that names none belongs to. */
export class Chats {
  current: Chat | undefined;
  readonly #builder: TraceBuilder;
  readonly #provider: string;

  constructor(builder: TraceBuilder, provider: string) {
    this.#builder = builder;
    this.#provider = provider;
  }

  start(envelope: JsonObject = {}, messagesKey = ''): Chat {
    const id = asId(envelope.conversation_id ?? envelope.custom_id ?? envelope.id ?? envelope.task_id);
    const run = this.#builder.startRun(this.#provider, id);
    run.title(asString(envelope.title) ?? '');
    run.run.model = asString(envelope.model);
    // A prompt in blocks says more than its text, so it stays among the settings too.
    run.run.meta = without(envelope, [
      messagesKey,
      ...PROMPT_KEYS.filter((key) => typeof envelope[key] !== 'object' || envelope[key] === null),
    ]);
    return (this.current = { run, awaitsReply: true });
  }

  *startFrom({ messages, envelope, key }: ConversationDocument, time?: number): Steps<Chat> {
    const chat = this.start(envelope, key);
    chat.run.system(systemPromptOf(envelope));
    // Only the last message of a request is known to have been sent at the request's time.
    const last = messages.length - 1;
    yield* eachInSteps(messages, (message, index) =>
      appendMessage(chat.run, message, index === last ? time : undefined),
    );
    return chat;
  }
}
