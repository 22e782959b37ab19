import type {
  FileChangeEvent,
  MessageEvent,
  OutputEvent,
  ReasoningEvent,
  Role,
  SpanEvent,
  StepEvent,
  ToolCallEvent,
  ToolResultEvent,
  TraceEvent,
} from './events.ts';
import { OpenCalls } from './open-calls.ts';
import { RunJournal } from './run-journal.ts';
import { nameFromPrompt } from './run-name.ts';
import { replaceUsage, type Usage } from './usage.ts';

export type StepFields = Pick<StepEvent, 'type' | 'data'> &
  Partial<Pick<StepEvent, 'level' | 'text' | 'phase' | 'category' | 'duration'>>;

export type FileChangeFields = Pick<FileChangeEvent, 'path' | 'change' | 'diff' | 'content'>;

/** Output goes on in a new event after so many characters, so that no view has to take in all of it at once. */
const MAX_OUTPUT = 1_000_000;
const LONGEST_KEY = 8192;

/** A private key that was split between two events would not be masked. */
function isFull({ text }: OutputEvent): boolean {
  return text.length > MAX_OUTPUT && !text.includes('PRIVATE KEY', text.length - LONGEST_KEY);
}

/** One reply of a model. A log may restate its usage many times; only the latest statement counts. */
export interface ModelCall {
  usage?: Usage;
  /** Its first event, which shows the usage. */
  event?: TraceEvent;
  /** Its latest call, with which the next was issued. */
  lastCall?: ToolCallEvent;
}

/** Builds one run. A reader calls `begin` with each source record, then adds what that record holds. */
export class RunBuilder extends RunJournal {
  readonly #onChange: (run: RunBuilder) => void;
  readonly #openCalls = new OpenCalls();
  #reply: ModelCall | undefined;
  #named = false;
  #outputEndsLine = false;

  constructor(id: string, provider: string, onChange: (run: RunBuilder) => void) {
    super(id, provider);
    this.#onChange = onChange;
    this.touch();
  }

  override resume(record: number, time?: number, actor?: string, source?: SpanEvent): void {
    super.resume(record, time, actor, source);
    this.#reply = undefined;
  }

  /** Counts records that only resend what the run already holds. */
  repeated(count: number): void {
    if (count > 0) this.run.repeated = (this.run.repeated ?? 0) + count;
  }

  /** The current record is a piece of this reply. Its calls go together, whatever the log puts between the pieces. */
  within(reply: ModelCall | undefined): void {
    this.#reply = reply;
  }

  /** Adds to the prompt that opens the conversation. */
  system(text: string): void {
    if (text !== '') this.run.system = this.run.system === null ? text : `${this.run.system}\n\n${text}`;
  }

  title(name: string): void {
    if (name === '') return;
    this.run.name = name;
    this.#named = true;
  }

  message(role: Role, text: string): MessageEvent {
    const event = this.add<MessageEvent>({
      kind: 'message',
      role,
      text,
      key: this.run.events.length,
      record: this.record,
      time: this.time,
      span: undefined,
    });
    if (role === 'system') return event;
    this.thread.last = event;
    if (role === 'assistant') this.thread.retries.said(event);
    else if (!this.#named && this.thread === this.threads.main) this.title(nameFromPrompt(text));
    // A sub-agent's task stands in until the main agent has been given one.
    else if (!this.#named && this.run.name === this.run.id && this.threads.main.last === undefined)
      this.run.name = nameFromPrompt(text) || this.run.id;
    return event;
  }

  reasoning(text: string): ReasoningEvent {
    const event = this.add<ReasoningEvent>({
      kind: 'reasoning',
      text,
      key: this.run.events.length,
      record: this.record,
      time: this.time,
      span: undefined,
    });
    this.thread.last = event;
    this.thread.retries.said(event);
    return event;
  }

  toolCall(id: string, name: string, args: unknown): ToolCallEvent {
    const call = this.startToolCall(id, name, args);
    this.thread.retries.called(call);
    return call;
  }

  /** A call whose arguments are still arriving. Whether it is a retry is decided by `finishToolCall`. */
  startToolCall(id: string, name: string, args: unknown): ToolCallEvent {
    const key = this.run.events.length;
    const call = this.add<ToolCallEvent>({
      kind: 'tool_call',
      id,
      name,
      args,
      key,
      record: this.record,
      result: undefined,
      time: this.time,
      span: undefined,
    });
    const thread = this.thread;
    const previous = this.#reply === undefined ? thread.last : this.#reply.lastCall;
    if (previous?.kind === 'tool_call') call.batch = previous.batch ??= previous.key;
    if (this.#reply !== undefined) this.#reply.lastCall = call;
    thread.last = call;
    this.#openCalls.add(call);
    this.run.toolCalls++;
    return call;
  }

  finishToolCall(call: ToolCallEvent): void {
    this.threads.of(call.actor).retries.called(call);
  }

  /** Whether a call with this id still waits for its result. */
  awaitsResult(id: string): boolean {
    return this.#openCalls.find(id, '')?.id === id;
  }

  /** `id` and `name` are empty where the log has none. */
  toolResult(
    id: string,
    name: string,
    text: string,
    isError: boolean,
    call = this.#openCalls.find(id, name),
  ): ToolResultEvent {
    const result = this.add<ToolResultEvent>({
      kind: 'tool_result',
      id,
      name: call?.name ?? name,
      text,
      isError,
      key: this.run.events.length,
      record: this.record,
      call: call?.key,
      time: this.time,
      span: undefined,
    });
    this.thread.last = result;
    // A tool that the provider runs is answered inside the reply, and the model sees that before it calls again.
    if (this.#reply !== undefined) this.#reply.lastCall = undefined;
    if (isError) this.run.errors.push(result.key);
    if (call === undefined) return result;
    call.result = result.key;
    if (call.time !== undefined && result.time !== undefined && result.time >= call.time)
      call.duration = result.time - call.time;
    this.threads.of(call.actor).retries.answered(call, result);
    return result;
  }

  step(fields: StepFields, isError = false): StepEvent {
    const { type, data, level = isError ? 'error' : 'info', text = '', phase } = fields;
    const key = this.run.events.length;
    const step = this.add<StepEvent>({
      kind: 'step',
      type,
      level,
      data,
      text,
      phase,
      key,
      record: this.record,
      time: this.time,
    });
    if (fields.category !== undefined) step.category = fields.category;
    if (fields.duration !== undefined) step.duration = fields.duration;
    if (isError) {
      step.isError = true;
      this.run.errors.push(key);
      this.thread.last = step;
    }
    return step;
  }

  /** A request to the model that failed. The model's next answer recovers it. */
  modelError(fields: Omit<StepFields, 'type'>): StepEvent {
    const step = this.step({ ...fields, type: 'model.error' }, true);
    this.thread.retries.modelFailed(step);
    return step;
  }

  /** A chunk of terminal output. It joins the latest event if that is output of the same stream. */
  output(stream: OutputEvent['stream'], text: string): OutputEvent {
    const last = this.run.events.at(-1);
    const startsLine = this.#outputEndsLine;
    this.#outputEndsLine = text.endsWith('\n');
    if (
      last?.kind !== 'output' ||
      last.stream !== stream ||
      last.actor !== this.thread.agent?.id ||
      (startsLine && isFull(last))
    )
      return this.add<OutputEvent>({
        kind: 'output',
        stream,
        text,
        key: this.run.events.length,
        record: this.record,
        time: this.time,
      });
    last.text += text;
    this.merge(last);
    if (this.time !== undefined && last.time !== undefined && this.time > last.time) {
      last.duration = this.time - last.time;
      this.noteTime();
    }
    return last;
  }

  fileChange({ path, change, diff, content }: FileChangeFields): FileChangeEvent {
    const key = this.run.events.length;
    const event: FileChangeEvent = { kind: 'file_change', path, change, key, record: this.record, time: this.time };
    if (diff !== undefined) event.diff = diff;
    if (content !== undefined) event.content = content;
    return this.add(event);
  }

  /** A span, for a `SpanTree` to place. The usual fields are all there from the start, so that spans share a shape. */
  span(id: string, name: string): SpanEvent {
    return this.add<SpanEvent>({
      kind: 'span',
      id,
      name,
      type: 'other',
      key: this.run.events.length,
      record: this.record,
      parent: undefined,
      service: undefined,
      time: this.time,
      duration: undefined,
      model: undefined,
      usage: undefined,
      input: undefined,
      output: undefined,
      attributes: undefined,
    });
  }

  modelCall(): ModelCall {
    this.run.modelCalls++;
    return { usage: undefined, event: undefined, lastCall: undefined };
  }

  /** States, or restates, what is known of a reply. */
  describe(call: ModelCall, event: TraceEvent | undefined, model: string | undefined, usage: Usage | undefined): void {
    if (usage !== undefined) {
      replaceUsage(this.run, call.usage, usage);
      call.usage = usage;
    }
    if (model !== undefined && (this.thread === this.threads.main || this.run.model === undefined))
      this.run.model = model;
    call.event ??= event;
    if (call.event === undefined) return;
    if (model !== undefined) call.event.model = model;
    if (call.usage !== undefined) call.event.usage = call.usage;
  }

  protected changed(): void {
    this.#onChange(this);
  }
}
