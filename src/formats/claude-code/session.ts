import { asList, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import type { MessageEvent, Role, TraceEvent } from '../../model/events.ts';
import { IdMap } from '../../model/id-map.ts';
import type { ModelCall, RunBuilder } from '../../model/run-builder.ts';
import { parseTime } from '../../model/time.ts';
import { contentOf, type Content } from '../messages/content.ts';
import { readMessage, speak, type Speak } from '../messages/message.ts';
import { noteStopReason } from '../messages/reply.ts';
import { readUsage } from '../messages/usage.ts';
import { readAttachment } from './attachments.ts';
import { Guesses } from './guesses.ts';
import { isBookkeeping, readRateLimit, readSystemRecord } from './housekeeping.ts';
import type { QueuedPrompt } from './prompt-queue.ts';
import { Results } from './results.ts';
import { SavedTotals } from './saved-totals.ts';
import { startsAgent, SubAgents } from './sub-agents.ts';
import { splitUserText } from './user-text.ts';

/** Whose record it is: a sub-agent's id and, where the record says so, the id of the call that started it. */
export interface Origin {
  actor?: string;
  callId?: string;
}

const MID_TURN = 'typed mid-turn';

/** The call never ran. Session files and stream-json each say so in their own way, and the wording varies. */
function wasDenied({ toolDenialKind, toolCallEnded, tool_result_meta }: JsonObject): boolean {
  const kind = toolDenialKind ?? asObject(asList(tool_result_meta)[0])?.non_execution_kind;
  return typeof kind === 'string' && toolCallEnded !== 'stopped_during_run';
}

/** The records of one session, its sub-agents' included. */
export class Session {
  readonly run: RunBuilder;
  /** Only in a live trace. */
  readonly guesses: Guesses | undefined;
  saved: SavedTotals | undefined;
  readonly #agents: SubAgents;
  readonly #replies = new IdMap<ModelCall>();
  readonly #promptedFrom = new IdMap<true>();
  #latestReply: { id: string; reply: ModelCall } | undefined;
  readonly #results: Results;
  /** A slash command that has just been typed. */
  #command: TraceEvent | undefined;
  #hasCustomTitle = false;
  /** Set while a user record is read that the program wrote. */
  #injectedAs: string | undefined;

  constructor(run: RunBuilder, isLive: boolean) {
    this.guesses = isLive ? new Guesses() : undefined;
    this.run = run;
    this.#agents = new SubAgents(run);
    this.#results = new Results(run);
  }

  /** `source` is the line as logged, and `record` what it means: the same, unless a progress record wraps it. */
  read(source: JsonObject, record: JsonObject, { actor, callId }: Origin, queued: QueuedPrompt | undefined): void {
    const { run } = this;
    const { type, message } = record;
    const quiet = queued === undefined && isBookkeeping(record);
    run.begin(source, quiet ? undefined : parseTime(record.timestamp ?? source.timestamp), quiet ? undefined : actor);
    if (quiet) return this.#readBookkeeping(record);
    this.saved?.withdraw();
    if (queued?.shownAs !== undefined) return this.#readRepeat(queued.shownAs, type === 'user');
    if (run.run.meta === undefined && source.cwd !== undefined) {
      run.run.meta = { cwd: source.cwd, gitBranch: source.gitBranch, version: source.version };
    }
    if (actor !== undefined) this.#agents.seen(actor, callId, () => contentOf(asObject(message)?.content).text);

    if (type === 'assistant' && isObject(message)) this.#readReply(record, message, actor);
    else if (type === 'user' && isObject(message)) this.#readUserRecord(record, message, actor);
    else if (type === 'queue-operation') this.#readMidTurnPrompt(record.content, queued);
    else if (type === 'attachment') this.#readAttachment(record, actor);
    else if (type === 'system') readSystemRecord(run, record);
    else if (type === 'rate_limit_event') readRateLimit(run, record);
    else if (type === 'result') this.#results.read(record);
    else run.unknown(asString(type) ?? 'record', record);
  }

  /** A sub-agent's `.meta.json`. Only the file's name says whose it is. */
  readSideFile(record: JsonObject, actor: string | undefined): void {
    this.run.begin(record);
    this.run.merge(this.#agents.described(actor, record));
  }

  /** The name that the person gave stands. */
  suggestTitle(title: unknown): void {
    if (!this.#hasCustomTitle) this.run.title(asString(title) ?? '');
  }

  #readBookkeeping(record: JsonObject): void {
    const { type } = record;
    this.run.merge();
    if (type === 'cost-state') (this.saved ??= new SavedTotals(this.run.run)).read(record);
    else if (type === 'custom-title' || type === 'ai-title') this.#readTitle(record);
  }

  #readTitle(record: JsonObject): void {
    if (typeof record.customTitle !== 'string') return this.suggestTitle(record.aiTitle);
    this.run.title(record.customTitle);
    this.#hasCustomTitle = true;
  }

  /** One reply is logged as a record for each block, all with its id and each with usage so far. */
  #readReply(record: JsonObject, message: JsonObject, actor: string | undefined): void {
    const { run } = this;
    if (actor === undefined) run.outcome(undefined);
    if (record.isApiErrorMessage === true || typeof record.error === 'string') {
      const category = asString(record.apiErrorType ?? record.api_error_type ?? record.error);
      run.modelError({ data: record, text: contentOf(message.content).text, category });
      return;
    }
    const { events } = run.run;
    const firstKey = events.length;
    const reply = message.model === '<synthetic>' ? undefined : this.#replyWith(asString(message.id));
    run.within(reply);
    readMessage(run, message.role === undefined ? { ...message, role: 'assistant' } : message);
    if (events.length === firstKey) run.merge();
    else noteStopReason(events.at(-1), message.stop_reason);
    for (let key = firstKey; key < events.length; key++) {
      const event = events[key];
      if (event?.kind === 'tool_call' && startsAgent(event)) this.#agents.called(event);
    }
    if (reply === undefined) return;
    if (actor === undefined) this.saved?.outdate();
    const usage = readUsage(message.usage);
    const isLatest = usage !== undefined && usage.output >= (reply.usage?.output ?? 0);
    run.describe(reply, events[firstKey], asString(message.model), isLatest ? usage : undefined);
  }

  #replyWith(id: string | undefined): ModelCall {
    if (id === undefined) return this.run.modelCall();
    if (id === this.#latestReply?.id) return this.#latestReply.reply;
    let reply = this.#replies.get(id);
    if (reply === undefined) this.#replies.add(id, (reply = this.run.modelCall()));
    this.#latestReply = { id, reply };
    return reply;
  }

  #readUserRecord(record: JsonObject, message: JsonObject, actor: string | undefined): void {
    const { run } = this;
    const { events } = run.run;
    const firstKey = events.length;
    const ending = run.lastOnThread;
    const injected = record.isMeta === true || record.isSynthetic === true;
    this.#injectedAs = record.isCompactSummary === true ? 'compaction summary' : injected ? 'injected' : undefined;
    readMessage(run, message.role === undefined ? { ...message, role: 'user' } : message, this.#speak);
    const first = events[firstKey];
    if (first === undefined) return run.merge();
    if (first.isError && wasDenied(record)) first.note = 'declined';
    if (first.kind === 'tool_result') this.#linkAgent(first.call, record.toolUseResult ?? record.tool_use_result);
    else if (actor === undefined) this.#prompted(events.at(-1) ?? first, asString(record.parentUuid), ending);
  }

  readonly #speak: Speak = (run: RunBuilder, _role: Role, { text, parts }: Content) => {
    const note = this.#injectedAs;
    const pieces = note === undefined ? splitUserText(text) : [{ role: 'system' as const, text, note }];
    for (const [index, piece] of pieces.entries()) {
      const key = run.run.events.length;
      speak(run, piece.role, { text: piece.text, parts: index === pieces.length - 1 ? parts : undefined });
      const event = run.run.events[key];
      if (event !== undefined && piece.note !== undefined) event.note = piece.note;
    }
  };

  /** A second prompt that follows the same record means that the person went back to it. */
  #prompted(event: TraceEvent, parentUuid: string | undefined, ending: TraceEvent | undefined): void {
    if (event.kind !== 'message') return;
    this.#judgeEnding(event, ending);
    if (event.role !== 'user') return;
    if (parentUuid !== undefined && this.#promptedFrom.add(parentUuid, true)) event.note ??= 'after a rewind';
  }

  /** A command asks the model nothing, and leaves the `ending` as it was, unless the prompt that it stands for follows. */
  #judgeEnding(event: MessageEvent, ending: TraceEvent | undefined): void {
    const { run } = this;
    const { note, role, text } = event;
    const isExpansion =
      note === 'injected' && this.#command?.key === event.key - 1 && !/^(?:<local-|Caveat:)/.test(text);
    if (note === 'interrupted') run.outcome('incomplete');
    else if (note === 'command' || note === 'shell command') run.lastOnThread = ending;
    else if (role === 'user' || isExpansion) run.outcome(undefined);
    if (isExpansion) run.lastOnThread = this.#command;
    this.#command = note === 'command' ? event : undefined;
  }

  #linkAgent(callKey: number | undefined, outcome: unknown): void {
    const actor = asString(asObject(outcome)?.agentId);
    const call = actor === undefined ? undefined : this.run.run.events[callKey ?? -1];
    if (actor !== undefined && call?.kind === 'tool_call' && startsAgent(call)) this.#agents.answered(call, actor);
  }

  #readAttachment(record: JsonObject, actor: string | undefined): void {
    const attachment = asObject(record.attachment);
    if (attachment?.type === 'queued_command') this.#readMidTurnPrompt(attachment.prompt, undefined);
    else readAttachment(this.run, record, actor === undefined);
  }

  #readMidTurnPrompt(prompt: unknown, queued: QueuedPrompt | undefined): void {
    const { events } = this.run.run;
    const key = events.length;
    this.#injectedAs = undefined;
    this.#speak(this.run, 'user', contentOf(prompt));
    const event = events.at(-1);
    if (events.length === key || event?.kind !== 'message') return this.run.merge();
    if (event.role === 'user') event.note = MID_TURN;
    if (queued !== undefined) queued.shownAs = event.key;
  }

  /** A live view shows a queued prompt at once. If its user record is the next thing, it interrupted nothing. */
  #readRepeat(key: number, isUserRecord: boolean): void {
    const { events } = this.run.run;
    const shown = events[key];
    this.run.merge(shown);
    if (isUserRecord && shown === events.at(-1) && shown?.note === MID_TURN) shown.note = undefined;
  }
}
