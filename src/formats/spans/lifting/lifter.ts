import type { TraceEvent } from '../../../model/events.ts';
import { isDue } from '../../../model/pace.ts';
import { addMerged } from '../../../model/records.ts';
import type { RunBuilder } from '../../../model/run-builder.ts';
import { HOLDS } from '../../../model/span-node.ts';
import type { SpanRun } from '../../../model/span-run.ts';
import type { Steps } from '../../../model/steps.ts';
import { parseArguments } from '../../messages/tools.ts';
import type { RecordedSpan } from '../recorded-span.ts';
import { Cast } from './cast.ts';
import { mayHold, momentsOf, tells, type Moment } from './moments.ts';
import { unsaidIn } from './outer-words.ts';
import { draftsAfter, draftsIn, replyDrafts, resultDraft, systemDrafts } from './payloads.ts';
import { Story, type Voice } from './story.ts';

/** The input and output that a platform records for the trace as a whole. */
export interface Exchange {
  record: number;
  input: unknown;
  output: unknown;
}

/** How many model calls in flight are searched for the call behind a tool span. */
const MAX_IN_FLIGHT = 8;

function toolNameOf({ ownName, event }: RecordedSpan): string {
  return ownName ?? event.name.replace(/^(?:execute_tool|running tool:) |\.tool$/g, '');
}

/** Turns the spans of one run into its conversation. */
export class Lifter {
  readonly #builder: RunBuilder;
  readonly #summary: SpanRun;
  readonly #story: Story;
  readonly #cast: Cast;
  #inFlight: RecordedSpan[] = [];
  /** What the root span said when it was last looked at. */
  #outer: Exchange | undefined;
  /** The span whose input was the latest history. */
  #prompted: RecordedSpan | undefined;
  /** A wrapper that came before the spans inside it has told their story, up to this time. */
  #toldUntil = -Infinity;

  constructor(builder: RunBuilder, summary: SpanRun) {
    this.#summary = summary;
    this.#builder = builder;
    this.#story = new Story(builder);
    this.#cast = new Cast(builder);
  }

  /** `exchange` stands in for a conversation that no span records. */
  *lift(changed: readonly RecordedSpan[], exchange: Exchange | undefined): Steps {
    const moments = yield* momentsOf(changed);
    const story = this.#story;
    yield* this.#cast.chooseLead(moments);
    let opening: RecordedSpan | undefined;
    for (const { span } of moments) {
      if (span.event.type === 'model' && tells(span, HOLDS.prompt)) opening = span;
      if (opening !== undefined) break;
      if (isDue()) yield;
    }
    const outer = exchange ?? this.#wrappingRoot();
    if (story.hasBegun || opening !== undefined) this.#liftUnsaid(outer, false, opening?.event.input);
    else if (exchange !== undefined) this.#liftExchange(exchange, false);
    let toldUntil = this.#toldUntil;
    for (let index = 0; index < moments.length; index++) {
      const { span, isEnd } = moments[index] as Moment;
      const { event } = span;
      story.from(event.record, isEnd ? span.end : event.time, event);
      if (isEnd) this.#end(span);
      else this.#start(span);
      if (isEnd && span.children === undefined && event.type !== 'model' && tells(span, HOLDS.reply))
        toldUntil = Math.max(toldUntil, span.end ?? -Infinity);
      if (isDue()) yield;
    }
    this.#toldUntil = toldUntil;
    this.#inFlight = [];
    if (exchange !== undefined && !story.endsWithReply(this.#cast.main)) this.#liftExchange(exchange, true);
    else this.#liftUnsaid(outer, true);
  }

  #wrappingRoot(): Exchange | undefined {
    const root = this.#summary.first;
    if (root === undefined || root.parentId !== undefined || (root.near & HOLDS.prompt) === 0) return undefined;
    const { type, record, input, output } = root.event;
    const isNews =
      (type === 'agent' || type === 'other') && (input !== this.#outer?.input || output !== this.#outer?.output);
    return isNews ? (this.#outer = { record, input, output }) : undefined;
  }

  /** The model calls may be mere steps, such as rewriting a query, between the real question and the real answer. */
  #liftUnsaid(outer: Exchange | undefined, isEnd: boolean, nextPrompt?: unknown): void {
    const payload = isEnd ? outer?.output : outer?.input;
    if (outer === undefined || payload === undefined || payload === nextPrompt) return;
    const { events } = this.#builder.run;
    const draft = unsaidIn(payload, isEnd ? 'assistant' : 'user', () =>
      nextPrompt === undefined ? events : events.concat(draftsIn(nextPrompt, 'user')),
    );
    if (draft === undefined) return;
    this.#standAt(outer.record, isEnd);
    this.#story.history([draft], this.#cast.main);
    this.#prompted = undefined;
  }

  #standAt(record: number, isEnd: boolean): void {
    this.#story.from(record, this.#builder.run.origin === undefined ? undefined : isEnd ? this.#summary.latest : 0);
  }

  #liftExchange({ record, input, output }: Exchange, isEnd: boolean): void {
    const { run } = this.#builder;
    this.#standAt(record, isEnd);
    this.#liftHistory(isEnd ? output : input, this.#cast.main, isEnd, run.modelCalls > 0);
  }

  #start(span: RecordedSpan): void {
    const { type, input } = span.event;
    if (type === 'tool') return this.#startTool(span);
    if (!span.isInputLifted && tells(span, HOLDS.prompt)) {
      span.isInputLifted = true;
      if (type === 'model') this.#liftPrompt(span, this.#cast.voiceOf(span));
      else this.#liftHistory(input, this.#cast.voiceOf(span), false, this.#takesText(span));
    }
    if (type === 'model' && tells(span, HOLDS.reply) && this.#inFlight.push(span) > MAX_IN_FLIGHT)
      this.#inFlight.shift();
  }

  #end(span: RecordedSpan): void {
    const { type, output } = span.event;
    if (type === 'tool') return this.#endTool(span);
    if (!span.isOutputLifted && mayHold(span, HOLDS.reply)) {
      span.isOutputLifted = true;
      const voice = this.#cast.voiceOf(span);
      const isOwn = tells(span, HOLDS.reply);
      if (type === 'model' && isOwn) this.#liftReply(span, replyDrafts(output));
      // The last call inside a wrapper may have been recorded without its reply.
      else if (isOwn || (voice !== span.tool?.voice && !this.#story.endsWithReply(voice)))
        this.#liftHistory(output, voice, true, this.#takesText(span));
    }
    if (type === 'model') this.#liftFailure(span);
  }

  /** Plain text is a message only around the work of a model. */
  #takesText({ event }: RecordedSpan): boolean {
    return event.type === 'agent' || this.#builder.run.modelCalls > 0;
  }

  /** A wrapper's output is often the whole conversation again. */
  #liftHistory(payload: unknown, voice: Voice, isOutput: boolean, takesText: boolean): void {
    this.#prompted = undefined;
    this.#story.history(draftsIn(payload, takesText ? (isOutput ? 'assistant' : 'user') : undefined), voice);
  }

  #liftPrompt(span: RecordedSpan, voice: Voice): void {
    const { input } = span.event;
    const added = span.system === this.#prompted?.system ? draftsAfter(input, this.#prompted?.event.input) : [];
    this.#prompted = span;
    if (added.length > 0) return this.#story.history(added, voice, true);
    const drafts = draftsIn(input, 'user');
    const isListed = drafts[0]?.kind === 'message' && drafts[0].role === 'system';
    this.#story.history(
      span.system === undefined || isListed ? drafts : [...systemDrafts(span.system), ...drafts],
      voice,
    );
  }

  #liftReply(span: RecordedSpan, drafts: TraceEvent[]): void {
    const voice = this.#cast.voiceOf(span);
    span.isOutputLifted = true;
    const isReply = !drafts.some((draft) => draft.kind === 'message' && draft.role !== 'assistant');
    if (isReply && (span.event.time ?? Infinity) >= this.#toldUntil)
      return this.#story.reply(drafts, voice, span.event.time);
    this.#prompted = undefined;
    this.#story.history(drafts, voice, isReply);
  }

  #liftFailure(span: RecordedSpan): void {
    const { error, isError } = span.event;
    const isWrapper = span.restates(HOLDS.modelCall) && span.children?.some(({ event }) => event.isError);
    if (!isError || isWrapper || span.failure !== undefined) return;
    const text = error?.split('\n', 1)[0];
    span.failure = this.#story
      .on(this.#cast.voiceOf(span).actor)
      .step({ type: 'model.error', data: undefined, text }, true);
  }

  #startTool(span: RecordedSpan): void {
    const { event, tool } = span;
    const name = toolNameOf(span);
    if (span.isInputLifted) return;
    span.isInputLifted = true;
    // One call may be traced by two layers, and Google ADK adds a span that sums up parallel calls.
    if (
      name.startsWith('(merged') ||
      (tool?.call?.name === name && span.agent === undefined && !tool.restates(HOLDS.modelCall))
    ) {
      span.call = tool?.call;
      span.voice = tool?.voice;
      span.isOutputLifted = true;
      return;
    }
    // LangChain names the call only in the message that the tool returns.
    const id = span.callId ?? (event.unfinished ? '' : (span.result = resultDraft(event.output, event.error)).id);
    let parsedArgs: unknown;
    const args = (): unknown => (parsedArgs ??= parseArguments(event.input));
    const { calls } = this.#story;
    const voice = (span.voice = this.#cast.voiceOf(span));
    let asked =
      calls.awaiting(id, name, args) ?? (this.#hastenReply(span, name) ? calls.awaiting(id, name, args) : undefined);
    if (asked === undefined && id !== '') {
      const similar = calls.resembling(name, args);
      if (similar?.event.actor === voice.actor) asked = similar;
    }
    span.call = (asked ?? this.#story.call(id, name, args(), voice, false)).event;
    if (asked === undefined) return;
    asked.isRun = true;
    const { record } = asked.event;
    asked.event.span = event.key;
    asked.event.record = event.record;
    if (asked.event.result === undefined) asked.event.time = event.time ?? asked.event.time;
    addMerged(asked.event, record);
    this.#builder.amend(asked.event);
  }

  /** A tool may start while the reply that asks for it is still streaming, or inside that reply's span. */
  #hastenReply({ event, tool }: RecordedSpan, name: string): boolean {
    for (const model of this.#inFlight) {
      if (model.isOutputLifted || model.tool !== tool) continue;
      const drafts = (model.reply ??= replyDrafts(model.event.output));
      if (!drafts.some((draft) => draft.kind === 'tool_call' && draft.name === name)) continue;
      this.#story.from(model.event.record, event.time, model.event);
      this.#liftReply(model, drafts);
      this.#story.from(event.record, event.time, event);
      return true;
    }
    return false;
  }

  #endTool(span: RecordedSpan): void {
    const { event, call } = span;
    if (span.isOutputLifted || call === undefined || call.result !== undefined) return;
    span.isOutputLifted = true;
    const result = this.#story.result(span.result ?? resultDraft(event.output, event.error), call);
    if (event.isError) span.failure = result;
  }
}
