import { asList, asNumber, asString, isObject, type JsonObject } from '../../json/values.ts';
import type { Part, ToolCallEvent, TraceEvent } from '../../model/events.ts';
import { entryOf } from '../../model/maps.ts';
import type { ModelCall, RunBuilder } from '../../model/run-builder.ts';
import { usageOf, type Usage } from '../../model/usage.ts';

const MEDIA = ['image', 'audio', 'file'] as const;
const LEVELS = ['info', 'warn', 'error'] as const;

function usageIn(value: unknown): Usage | undefined {
  if (!isObject(value)) return undefined;
  return usageOf({
    input: asNumber(value.input),
    cachedInput: asNumber(value.cachedInput),
    cacheWrite: asNumber(value.cacheWrite),
    output: asNumber(value.output),
    reasoning: asNumber(value.reasoning),
  });
}

function partOf(part: JsonObject): Part {
  const type = MEDIA.find((each) => each === part.type);
  if (type === undefined) return { type: 'unknown', label: asString(part.label) ?? 'part', value: part.value };
  const [mediaType, data, url, name] = [part.mediaType, part.data, part.url, part.name].map(asString);
  return { type, mediaType, data, url, name };
}

/** The events that the recorder has copied from an agent's own log. They refer to each other by their lines' ids. */
export class AgentEvents {
  readonly #run: RunBuilder;
  readonly #byId = new Map<unknown, TraceEvent>();
  readonly #replies = new Map<TraceEvent, ModelCall>();
  /** By the id of the first of the calls that were issued together. */
  readonly #batches = new Map<unknown, ModelCall>();

  constructor(run: RunBuilder) {
    this.#run = run;
  }

  get(id: unknown): TraceEvent | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  read(id: unknown, text: string, fields: JsonObject): void {
    const event = this.#add(id, text, fields);
    this.#byId.set(id, event);
    if (typeof fields.note === 'string') event.note = fields.note;
    if (fields.parts !== undefined) event.parts = asList(fields.parts).filter(isObject).map(partOf);
    this.#describe(event, fields);
  }

  amend({ usage, agents }: JsonObject): void {
    this.#run.merge();
    for (const each of asList(usage).filter(isObject)) {
      const event = this.get(each.id);
      if (event !== undefined) this.#describe(event, each);
    }
    for (const { actor, name, callId } of asList(agents).filter(isObject))
      if (typeof actor === 'string') this.#run.linkAgent(actor, this.#call(callId), asString(name));
  }

  #call(id: unknown): ToolCallEvent | undefined {
    const event = this.get(id);
    return event?.kind === 'tool_call' ? event : undefined;
  }

  #describe(event: TraceEvent, { model, usage }: JsonObject): void {
    if (model === undefined && usage === undefined) return;
    const reply = entryOf(this.#replies, event, () => this.#run.modelCall());
    this.#run.describe(reply, event, asString(model), usageIn(usage));
  }

  #add(lineId: unknown, text: string, fields: JsonObject): TraceEvent {
    const run = this.#run;
    const [id = '', name = ''] = [asString(fields.id), asString(fields.name)];
    const isError = fields.isError === true;
    switch (fields.kind) {
      case 'message':
        return run.message(fields.role === 'user' || fields.role === 'assistant' ? fields.role : 'system', text);
      case 'reasoning':
        return run.reasoning(text);
      case 'tool_call':
        run.within(entryOf(this.#batches, fields.batchId ?? lineId, () => ({})));
        return run.toolCall(id, name, fields.args);
      case 'tool_result': {
        const call = this.#call(fields.callId);
        const result = run.toolResult(id, name, text, isError, call?.result === undefined ? call : undefined);
        // The agent's own clock is finer than the pace at which its log was copied.
        if (call !== undefined) call.duration = asNumber(fields.duration) ?? call.duration;
        return result;
      }
      case 'step': {
        const level = LEVELS.find((each) => each === fields.level);
        const step = { text, level, data: fields.data, category: asString(fields.category) };
        const type = asString(fields.type) ?? 'step';
        return type === 'model.error' ? run.modelError(step) : run.step({ ...step, type }, isError);
      }
      default:
        return run.unknown(asString(fields.label ?? fields.kind) ?? 'event', fields.value ?? fields);
    }
  }
}
