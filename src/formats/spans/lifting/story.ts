import { textOf } from '../../../json/stringify.ts';
import type { SpanEvent, ToolCallEvent, ToolResultEvent, TraceEvent } from '../../../model/events.ts';
import type { RunBuilder } from '../../../model/run-builder.ts';
import { CallLedger, type Call } from './call-ledger.ts';
import { Tally } from './tally.ts';
import { WaitingCalls } from './waiting-calls.ts';

const hasBeenAsked = (call: Call): boolean => call.isAsked;
const isAnswered = (call: Call): boolean => call.isAnswered;

/** One agent's side of the story. */
export class Voice {
  readonly actor: string | undefined;
  /** What the model said last, until the user answers. */
  lastSaid: string | undefined = undefined;
  /** Its latest calls whose results no prompt has held yet. */
  waiting: WaitingCalls | undefined = undefined;
  /** It was started by a call, so its first prompt is news even if another agent had the same. */
  awaitsTask: boolean;

  constructor(actor?: string, awaitsTask = false) {
    this.actor = actor;
    this.awaitsTask = awaitsTask;
  }
}

function isByModel(event: TraceEvent | undefined): boolean {
  return event?.kind === 'tool_call' || (event?.kind === 'message' && event.role === 'assistant');
}

function kindOf(draft: TraceEvent): string {
  return draft.kind === 'message' ? draft.role : draft.kind;
}

/** What tells an event from others of its kind. Producers print a call's arguments in different ways. */
function identityOf(draft: TraceEvent): string {
  if (draft.kind === 'tool_call') return draft.name;
  if (draft.kind === 'tool_result') return draft.id || draft.text;
  return 'text' in draft ? draft.text.trim() : textOf(draft.kind === 'unknown' ? draft.value : draft);
}

/**
 * Adds each message to a run once. The nth copy of a message in a prompt is news only if the run has shown it fewer
 * than n times, so a resent history adds nothing, while a user who says the same thing twice is shown twice.
 */
export class Story {
  readonly calls = new CallLedger();
  readonly #builder: RunBuilder;
  readonly #tally = new Tally();
  #source: SpanEvent | undefined;
  #record = 0;
  #time: number | undefined;
  #hasBegun = false;
  /** The latest result whose text came from a prompt. */
  #filled: ToolResultEvent | undefined;

  constructor(builder: RunBuilder) {
    this.#builder = builder;
  }

  /** Whether anyone has said anything. */
  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  /** Whether the model had the last word, in this voice or in the run. */
  endsWithReply({ actor }: Voice): boolean {
    return isByModel(this.on(actor).lastOnThread) || isByModel(this.#builder.run.events.at(-1));
  }

  /** What is added next comes from this record and span, at this time. */
  from(record: number, time: number | undefined, source?: SpanEvent): void {
    this.#record = record;
    this.#time = time;
    this.#source = source;
  }

  on(actor: string | undefined): RunBuilder {
    this.#builder.resume(this.#record, this.#time, actor, this.#source);
    return this.#builder;
  }

  /** Adds what is new in a prompt, or in what it adds to the one before. */
  history(drafts: readonly TraceEvent[], voice: Voice, continues = false): void {
    if (!continues) this.#tally.startPrompt();
    const isTask = voice.awaitsTask && drafts.every((draft) => draft.kind === 'message' && draft.role !== 'assistant');
    let previous: string | undefined;
    this.#filled = undefined;
    for (const draft of drafts) {
      const identity = identityOf(draft);
      let isNew = this.#tally.send(kindOf(draft), identity);
      if (draft.kind === 'tool_call' && draft.id !== '')
        isNew = this.#tally.send('id', draft.id) && (isNew || !this.calls.lacksIds);
      else if (draft.kind === 'message' && draft.role === 'user' && draft === drafts.at(-1)) {
        // A history that was cut short may have lost the first copy.
        isNew ||= isTask || (previous !== undefined && previous === voice.lastSaid);
        voice.awaitsTask = false;
      } else if (draft.kind === 'tool_result' && draft === drafts.at(-1)) {
        // So may the first use of an id that is used again.
        const call = this.calls.withId(draft.id)?.event;
        isNew ||= call !== undefined && call.result === undefined;
      }
      if (isNew && !(draft.kind === 'reasoning' && draft.text === '')) this.#add(draft, identity, voice);
      previous = identity;
    }
  }

  /** Adds a model's reply, which is always news, except for calls whose spans were read before it. */
  reply(drafts: readonly TraceEvent[], voice: Voice, since = Infinity): void {
    const begun = voice.waiting?.calls.filter(
      (call) => !call.isAsked && !call.isAnswered && (call.event.time ?? -Infinity) >= since,
    );
    const early = begun?.length ? new WaitingCalls(begun, hasBeenAsked) : undefined;
    voice.waiting = early && new WaitingCalls([...early.calls], isAnswered);
    for (const draft of drafts) {
      const known = draft.kind === 'tool_call' ? this.#earlyCall(draft, early) : undefined;
      if (known === undefined) this.#add(draft, identityOf(draft), voice);
      else known.isAsked = true;
    }
  }

  call(id: string, name: string, args: unknown, voice: Voice, isAsked: boolean): Call {
    const call = { event: this.on(voice.actor).toolCall(id, name, args), isAsked, isRun: !isAsked, isAnswered: false };
    this.#tally.show('tool_call', name);
    if (id !== '') this.#tally.show('id', id);
    this.calls.add(call);
    if (voice.waiting === undefined) voice.waiting = new WaitingCalls([call], isAnswered);
    else voice.waiting.add(call);
    return call;
  }

  result(draft: ToolResultEvent, call: ToolCallEvent | undefined, actor = call?.actor): ToolResultEvent {
    const result = this.on(actor).toolResult(call?.id ?? draft.id, draft.name, draft.text, draft.isError, call);
    return withDetails(result, draft);
  }

  #earlyCall({ id, name }: ToolCallEvent, early: WaitingCalls | undefined): Call | undefined {
    const known = this.calls.withId(id);
    if (known?.isAsked === false) return known;
    return early?.find(id, name);
  }

  #add(draft: TraceEvent, identity: string, voice: Voice): void {
    if (draft.kind === 'tool_call')
      return void withDetails(this.call(draft.id, draft.name, draft.args, voice, true).event, draft);
    this.#tally.show(kindOf(draft), identity);
    if (draft.kind === 'tool_result') return this.#addResult(draft, voice);
    const builder = this.on(voice.actor);
    if (draft.kind === 'reasoning') withDetails(builder.reasoning(draft.text), draft);
    else if (draft.kind === 'unknown') builder.unknown(draft.label, draft.value);
    else if (draft.kind === 'step') builder.step(draft, draft.isError);
    else if (draft.kind !== 'message') builder.unknown(draft.kind, draft);
    else if (draft.role === 'system' && !this.#hasBegun && voice.actor === undefined && draft.parts === undefined)
      builder.system(draft.text);
    else {
      withDetails(builder.message(draft.role, draft.text), draft);
      if (draft.role === 'system') return;
      this.#hasBegun = true;
      voice.lastSaid = draft.role === 'assistant' ? identity : undefined;
    }
  }

  /** The first prompt that holds a result. Its span, if there is one, has usually shown it already. */
  #addResult(draft: ToolResultEvent, voice: Voice): void {
    const { id, name } = draft;
    let call = this.calls.withId(id)?.event;
    if (call === undefined) {
      const waiting = voice.waiting?.find(id, name || undefined);
      if (waiting !== undefined) waiting.isAnswered = true;
      call = waiting?.event;
    }
    const shown = this.#builder.run.events[call?.result ?? -1];
    if (shown?.kind !== 'tool_result') this.result(draft, call, (call ?? voice).actor);
    else if ((shown.text === '' && shown.parts === undefined) || shown === this.#filled) {
      // Tool spans often record no content. Of the results that one prompt gives a call, the last is its own.
      this.#filled = shown;
      shown.text = draft.text;
      if (draft.parts !== undefined) shown.parts = draft.parts;
      this.on(voice.actor).merge(shown);
    }
  }
}

function withDetails<Event extends TraceEvent>(event: Event, { parts, note }: TraceEvent): Event {
  if (parts !== undefined) event.parts = parts;
  if (note !== undefined) event.note = note;
  return event;
}
