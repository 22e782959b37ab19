import type { SpanLog, ToolCallEvent, ToolResultEvent, TraceEvent } from '../../model/events.ts';
import { HOLDS, SpanNode } from '../../model/span-node.ts';
import { toNanosecond } from '../../model/time.ts';
import { meaningOf } from './conventions/index.ts';
import { offsetOf } from './instant.ts';
import type { Voice } from './lifting/story.ts';
import type { SpanFields } from './span-input.ts';
import { SpanUpdates } from './span-updates.ts';

/** A span with what its records have said so far. */
export class RecordedSpan extends SpanNode {
  isChanged = true;
  hasEnded = false;
  /** The tool's or the agent's. */
  ownName: string | undefined = undefined;
  callId: string | undefined = undefined;
  system: unknown = undefined;
  #updates: SpanUpdates | undefined;

  /** The nearest tool span above it, and the nearest agent span inside that, which may be this one. */
  tool: RecordedSpan | undefined = undefined;
  agent: RecordedSpan | undefined = undefined;
  agentDepth = 0;
  isInputLifted = false;
  isOutputLifted = false;
  /** On a tool span: its call, and who made it. */
  call: ToolCallEvent | undefined = undefined;
  voice: Voice | undefined = undefined;
  /** Its output, where that had to be decoded before its end. */
  reply: TraceEvent[] | undefined = undefined;
  result: ToolResultEvent | undefined = undefined;

  /** Takes in what one record says. Whatever it leaves out stays as it was. */
  describe(fields: SpanFields, origin: number): void {
    const { event } = this;
    const { attributes, logs } = fields;
    const meaning = meaningOf(fields, event.type);
    const { type = event.type, model, usage, cost, error } = meaning;
    // A span keeps the first parent that it names.
    this.parentId ??= fields.parentId || undefined;
    this.ownName = (type === 'tool' ? meaning.toolName : meaning.agentName) ?? this.ownName;
    this.callId = meaning.toolCallId ?? this.callId;
    this.system = meaning.system ?? this.system;
    event.name = fields.name || event.name;
    event.type = type;
    event.service = fields.service ?? event.service;
    event.model = model ?? event.model;
    event.input = meaning.input ?? event.input;
    event.output = meaning.output ?? event.output;
    if (event.attributes === undefined) event.attributes = attributes;
    else if (attributes !== undefined) (this.#updates ??= new SpanUpdates()).attributes.push(attributes);
    this.#place(fields, origin);
    if (error !== undefined) {
      event.isError = true;
      event.error = error || (event.error ?? '');
    }
    if (logs !== undefined && logs.length > 0)
      this.#addLogs(
        logs.map(({ name, time, attributes }) => ({ name, time: time && offsetOf(time, origin), attributes })),
      );
    if (type === 'model' && !meaning.isEmbedding && !event.model?.includes('embed')) {
      if (event.input !== undefined) this.holds |= HOLDS.prompt;
      if (event.output !== undefined) this.holds |= HOLDS.reply;
    }
    // Some platforms write zeros on every span.
    if (usage !== undefined && usage.total > 0) this.usage = usage;
    if (cost !== undefined && cost > 0) this.cost = cost;
  }

  /** Its event gets the attributes and logs of its later records only now. */
  mergeUpdates(): void {
    this.#updates?.mergeInto(this.event);
    this.#updates = undefined;
  }

  /** The origin has moved by so many milliseconds. */
  shift(by: number): void {
    const { event } = this;
    if (event.time !== undefined) event.time = toNanosecond(event.time - by);
    if (event.logs !== undefined)
      for (const log of event.logs) if (log.time !== undefined) log.time = toNanosecond(log.time - by);
  }

  #place({ start, end, order, unfinished }: SpanFields, origin: number): void {
    const { event } = this;
    const { time, duration } = event;
    // Until its start is known, a span stands at its end.
    const hasStart = duration !== undefined || event.unfinished;
    const from = start ? offsetOf(start, origin) : hasStart ? time : undefined;
    const to = end
      ? offsetOf(end, origin)
      : time === undefined || event.unfinished
        ? undefined
        : time + (duration ?? 0);
    event.time = from ?? to;
    if (from !== undefined && to !== undefined) event.duration = toNanosecond(to - from);
    if (order !== undefined) event.order = order;
    if (to === undefined && (unfinished ?? (from !== undefined || event.unfinished))) event.unfinished = true;
    else if (event.unfinished) event.unfinished = undefined;
  }

  #addLogs(logs: SpanLog[]): void {
    if (this.event.logs === undefined) this.event.logs = logs;
    else (this.#updates ??= new SpanUpdates()).logs.push(logs);
  }
}
