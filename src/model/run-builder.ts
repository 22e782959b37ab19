import { noteAmended } from './amendments.ts';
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
  UnknownEvent,
} from './events.ts';
import { OpenCalls } from './open-calls.ts';
import { addMerged, labelOf } from './records.ts';
import { RunOutcome } from './run-outcome.ts';
import { nameFromPrompt } from './run-name.ts';
import type { Thread } from './thread.ts';
import { Threads } from './threads.ts';
import type { Run, RunStatus } from './trace.ts';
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
export class RunBuilder {
  readonly run: Run;
  /** A live trace has let go of the run, and so should its reader. */
  isDropped = false;
  readonly #onChange: (run: RunBuilder) => void;
  readonly #openCalls = new OpenCalls();
  readonly #outcome = new RunOutcome();
  readonly #threads: Threads;
  #thread: Thread;
  #latestSubThread: Thread | undefined;
  #reply: ModelCall | undefined;
  #record = -1;
  #time: number | undefined;
  #source: SpanEvent | undefined;
  #recordsAwaitingEvent: number[] | undefined;
  #named = false;
  #outputEndsLine = false;
  #changed = false;
  /** How many events the latest revision showed, and which of them has been amended last since. */
  #shown = 0;
  #amended = -1;

  constructor(id: string, provider: string, onChange: (run: RunBuilder) => void) {
    // The long lists come last, so that an export cut short keeps everything else.
    this.run = {
      id,
      name: id,
      provider,
      system: null,
      status: 'running',
      statusRecorded: false,
      model: undefined,
      origin: undefined,
      duration: undefined,
      usage: undefined,
      cost: undefined,
      modelCalls: 0,
      toolCalls: 0,
      repeated: undefined,
      meta: undefined,
      errors: [],
      attempts: [],
      agents: [],
      events: [],
      records: [],
    };
    this.#onChange = onChange;
    this.#threads = new Threads(this.run, (event) => this.amend(event));
    this.#thread = this.#threads.main;
    this.#touch();
  }

  /** Events added from here on come from `record`, at `epochMs`, on the thread of sub-agent `actor`. */
  begin(record: unknown, epochMs?: number, actor?: string): void {
    const time = epochMs === undefined ? undefined : epochMs - (this.run.origin ??= Math.floor(epochMs));
    this.resume(this.run.records.push(record) - 1, time, actor);
  }

  /** Goes back to an earlier record, at `time` from the origin, to add what is lifted out of it or its span. */
  resume(record: number, time?: number, actor?: string, source?: SpanEvent): void {
    this.#touch();
    this.#record = record;
    this.#thread = actor === undefined ? this.#threads.main : (this.#latestSubThread = this.#threads.of(actor));
    this.#reply = undefined;
    this.#time = time;
    this.#source = source;
  }

  /** Counts records that only resend what the run already holds. */
  repeated(count: number): void {
    if (count > 0) this.run.repeated = (this.run.repeated ?? 0) + count;
  }

  /** The current record is a piece of this reply. Its calls go together, whatever the log puts between the pieces. */
  within(reply: ModelCall | undefined): void {
    this.#reply = reply;
  }

  /** The latest message, reasoning, call, result or error of the agent that the current record belongs to. */
  get lastOnThread(): TraceEvent | undefined {
    return this.#thread.last;
  }

  /** For a reader that knows what came since to be an aside, which does not change how the run ends. */
  set lastOnThread(event: TraceEvent | undefined) {
    this.#thread.last = event;
  }

  /** Folds the current record into an event: by default the latest, or the first to come. */
  merge(into: TraceEvent | undefined = this.run.events.at(-1)): void {
    if (into === undefined) return this.mergeIntoNext();
    if (into.record !== this.#record && into.merged?.at(-1) !== this.#record) addMerged(into, this.#record);
    this.amend(into);
  }

  /** Tells the views that an event has changed in place. */
  amend({ key }: TraceEvent): void {
    if (key < this.#shown && key !== this.#amended) noteAmended(this.run, (this.#amended = key));
  }

  mergeIntoNext(): void {
    (this.#recordsAwaitingEvent ??= []).push(this.#record);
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
    const event = this.#add<MessageEvent>({
      kind: 'message',
      role,
      text,
      key: this.run.events.length,
      record: this.#record,
    });
    if (role === 'system') return event;
    this.#thread.last = event;
    if (role === 'assistant') this.#thread.retries.said(event);
    else if (!this.#named && this.#thread === this.#threads.main) this.title(nameFromPrompt(text));
    // A sub-agent's task stands in until the main agent has been given one.
    else if (!this.#named && this.run.name === this.run.id && this.#threads.main.last === undefined)
      this.run.name = nameFromPrompt(text) || this.run.id;
    return event;
  }

  reasoning(text: string): ReasoningEvent {
    const event = this.#add<ReasoningEvent>({
      kind: 'reasoning',
      text,
      key: this.run.events.length,
      record: this.#record,
    });
    this.#thread.last = event;
    this.#thread.retries.said(event);
    return event;
  }

  toolCall(id: string, name: string, args: unknown): ToolCallEvent {
    const call = this.startToolCall(id, name, args);
    this.#thread.retries.called(call);
    return call;
  }

  /** A call whose arguments are still arriving. Whether it is a retry is decided by `finishToolCall`. */
  startToolCall(id: string, name: string, args: unknown): ToolCallEvent {
    const key = this.run.events.length;
    const call = this.#add<ToolCallEvent>({
      kind: 'tool_call',
      id,
      name,
      args,
      key,
      record: this.#record,
      result: undefined,
    });
    const thread = this.#thread;
    const previous = this.#reply === undefined ? thread.last : this.#reply.lastCall;
    if (previous?.kind === 'tool_call') call.batch = previous.batch ??= previous.key;
    if (this.#reply !== undefined) this.#reply.lastCall = call;
    thread.last = call;
    this.#openCalls.add(call);
    this.run.toolCalls++;
    return call;
  }

  finishToolCall(call: ToolCallEvent): void {
    this.#threads.of(call.actor).retries.called(call);
  }

  /** `id` and `name` are empty where the log has none. */
  toolResult(
    id: string,
    name: string,
    text: string,
    isError: boolean,
    call = this.#openCalls.find(id, name),
  ): ToolResultEvent {
    const result = this.#add<ToolResultEvent>({
      kind: 'tool_result',
      id,
      name: call?.name ?? name,
      text,
      isError,
      key: this.run.events.length,
      record: this.#record,
      call: call?.key,
    });
    this.#thread.last = result;
    // A tool that the provider runs is answered inside the reply, and the model sees that before it calls again.
    if (this.#reply !== undefined) this.#reply.lastCall = undefined;
    if (isError) this.run.errors.push(result.key);
    if (call === undefined) return result;
    call.result = result.key;
    if (call.time !== undefined && result.time !== undefined && result.time >= call.time)
      call.duration = result.time - call.time;
    this.#threads.of(call.actor).retries.answered(call, result);
    return result;
  }

  step(fields: StepFields, isError = false): StepEvent {
    const { type, data, level = isError ? 'error' : 'info', text = '', phase } = fields;
    const key = this.run.events.length;
    const step = this.#add<StepEvent>({ kind: 'step', type, level, data, text, phase, key, record: this.#record });
    if (fields.category !== undefined) step.category = fields.category;
    if (fields.duration !== undefined) step.duration = fields.duration;
    if (isError) {
      step.isError = true;
      this.run.errors.push(key);
      this.#thread.last = step;
    }
    return step;
  }

  /** A request to the model that failed. The model's next answer recovers it. */
  modelError(fields: Omit<StepFields, 'type'>): StepEvent {
    const step = this.step({ ...fields, type: 'model.error' }, true);
    this.#thread.retries.modelFailed(step);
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
      last.actor !== this.#thread.agent?.id ||
      (startsLine && isFull(last))
    )
      return this.#add<OutputEvent>({
        kind: 'output',
        stream,
        text,
        key: this.run.events.length,
        record: this.#record,
      });
    last.text += text;
    this.merge(last);
    if (this.#time !== undefined && last.time !== undefined && this.#time > last.time) {
      last.duration = this.#time - last.time;
      this.#outcome.include(this.#time);
    }
    return last;
  }

  fileChange(fields: FileChangeFields): FileChangeEvent {
    const key = this.run.events.length;
    return this.#add<FileChangeEvent>({ kind: 'file_change', ...fields, key, record: this.#record });
  }

  /** A span, for a `SpanTree` to place. The usual fields are all there from the start, so that spans share a shape. */
  span(id: string, name: string): SpanEvent {
    return this.#add<SpanEvent>({
      kind: 'span',
      id,
      name,
      type: 'other',
      key: this.run.events.length,
      record: this.#record,
      parent: undefined,
      service: undefined,
      time: undefined,
      duration: undefined,
      model: undefined,
      usage: undefined,
      input: undefined,
      output: undefined,
      attributes: undefined,
    });
  }

  unknown(label: string, value: unknown): UnknownEvent {
    return this.#add<UnknownEvent>({
      kind: 'unknown',
      label,
      value,
      key: this.run.events.length,
      record: this.#record,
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
    if (model !== undefined && (this.#thread === this.#threads.main || this.run.model === undefined))
      this.run.model = model;
    call.event ??= event;
    if (call.event === undefined) return;
    if (model !== undefined) call.event.model = model;
    if (call.usage !== undefined) call.event.usage = call.usage;
  }

  /** Names a sub-agent and hangs it from the call that started it, unless that would make it its own ancestor. */
  linkAgent(actor: string, call: ToolCallEvent | undefined, name?: string): void {
    this.#threads.link(actor, call, name);
  }

  /** The outcome that the log states; undefined withdraws it, when the run goes on. */
  outcome(status: RunStatus | undefined, duration?: number): void {
    this.#outcome.recordedStatus = status;
    this.#outcome.recordedDuration = duration;
  }

  /** The log shows work that has not ended, so an answer at its end does not make the run a success. */
  unfinished(isUnfinished: boolean): void {
    this.#outcome.isUnfinished = isUnfinished;
  }

  /** Brings status and duration up to date. */
  settle(inputEnded: boolean): void {
    if (inputEnded) this.#placeAwaitingRecords();
    this.#outcome.writeTo(this.run, this.#threads.main.last ?? this.#latestSubThread?.last, inputEnded);
    this.#changed = false;
    this.#shown = this.run.events.length;
    this.#amended = -1;
  }

  /** No event came for these records. With none at all to fold them into, they are shown raw. */
  #placeAwaitingRecords(): void {
    const waiting = this.#recordsAwaitingEvent ?? [];
    const last = this.run.events.at(-1);
    this.#recordsAwaitingEvent = this.#time = this.#source = undefined;
    for (const index of waiting) {
      this.#record = index;
      if (last === undefined) this.unknown(labelOf(this.run.records[index]), this.run.records[index]);
      else this.merge(last);
    }
  }

  #add<Event extends TraceEvent>(event: Event): Event {
    const time = this.#time;
    if (time !== undefined) {
      event.time = time;
      this.#outcome.include(time);
    }
    if (this.#recordsAwaitingEvent !== undefined) {
      event.merged = this.#recordsAwaitingEvent;
      this.#recordsAwaitingEvent = undefined;
    }
    if (this.#source !== undefined) event.span = this.#source.key;
    this.#thread.claim(event);
    this.run.events.push(event);
    return event;
  }

  #touch(): void {
    if (this.#changed) return;
    this.#changed = true;
    this.#onChange(this);
  }
}
