// Sessions and event streams of the Agent Development Kit: https://google.github.io/adk-docs/events/
import { asList, asObject, asString, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { parseTime } from '../../model/time.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { Chats } from '../conversation/chat.ts';
import { GrowingReply } from '../conversation/growing-reply.ts';
import { readMessage } from '../messages/message.ts';
import { noteStopReason } from '../messages/reply.ts';
import { readUsage } from '../messages/usage.ts';
import { finishReasonOf, isAdkEvent, isAdkSession } from './detect.ts';

export class AdkReader {
  readonly #chats: Chats;
  readonly #builder: TraceBuilder;
  /** The text of partial events, by author. The next whole event of that author repeats it. */
  readonly #partial = new Map<unknown, GrowingReply>();
  #rootAgent: unknown;

  constructor(chats: Chats, builder: TraceBuilder) {
    this.#builder = builder;
    this.#chats = chats;
  }

  read(record: JsonObject): boolean {
    if (isAdkEvent(record)) this.#readEvent(record);
    else if (isAdkSession(record)) {
      this.end();
      this.#rootAgent = undefined;
      this.#chats.start(record, 'events');
      this.#builder.perform(
        eachInSteps(asList(record.events), (event) => this.#readEvent(asObject(event) ?? { value: event })),
      );
    } else return false;
    return true;
  }

  end(): void {
    for (const reply of this.#partial.values()) noteStopReason(reply.last, 'length');
    this.#partial.clear();
  }

  #readEvent(event: JsonObject): void {
    const { run } = this.#chats.current ?? this.#chats.start();
    const { events } = run.run;
    const firstKey = events.length;
    const { author, partial } = event;
    const content = asObject(event.content);
    const time = parseTime(event.timestamp);
    const model = asString(event.modelVersion ?? event.model_version);
    const usage = readUsage(event.usageMetadata ?? event.usage_metadata);
    let reply = this.#partial.get(author);
    if (partial === true && reply === undefined) this.#partial.set(author, (reply = new GrowingReply(run)));
    if (reply === undefined) {
      run.begin(event, time);
      if (content !== undefined)
        readMessage(run, content.role ? content : { ...content, role: author === 'user' ? author : 'model' });
      this.#readOutcome(event, firstKey);
      if (usage !== undefined) run.describe(run.modelCall(), events[firstKey], model, usage);
    } else {
      reply.begin(event, time);
      readStreamedParts(reply, asList(content?.parts), partial === true);
      if (partial !== true) this.#partial.delete(author);
      reply.end(model, usage);
      if (partial !== true) this.#readOutcome(event, -1);
    }
    if (author === 'user' || author === (this.#rootAgent ??= author)) return;
    // Agents take turns in one conversation, so those after the first are named, not nested.
    for (const added of events.slice(firstKey)) added.note ??= asString(author);
  }

  #readOutcome(event: JsonObject, firstKey: number): void {
    const { run } = this.#chats.current ?? this.#chats.start();
    const category = asString(event.errorCode ?? event.error_code);
    const text = asString(event.errorMessage ?? event.error_message);
    if ((category ?? text) !== undefined) run.modelError({ data: event, text, category });
    else if (run.run.events.length === firstKey) run.step({ type: 'agent.actions', data: event.actions ?? event });
    else noteStopReason(run.run.events.at(-1), finishReasonOf(event));
  }
}

function readStreamedParts(reply: GrowingReply, parts: unknown[], isPartial: boolean): void {
  const restated = new Set<string>();
  for (const part of parts) {
    const { text, thought } = asObject(part) ?? {};
    const kind = thought === true ? 'reasoning' : 'message';
    if (typeof text !== 'string') {
      if (!isPartial) readMessage(reply.run, { role: 'assistant', content: [part] });
    } else if (text !== '') {
      const event = reply.text(kind, kind);
      event.text = isPartial || restated.has(kind) ? event.text + text : text;
      restated.add(kind);
    }
  }
}
