import { textOf } from '../../json/stringify.ts';
import { asObject, asString, type JsonObject } from '../../json/values.ts';
import type { ToolCallEvent } from '../../model/events.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { parseTime } from '../../model/time.ts';
import { contentOf } from '../messages/content.ts';
import { readMessage, speak } from '../messages/message.ts';
import { CompletedItems } from './completed-items.ts';
import { mintedAt, type Lineage } from './lineage.ts';
import { hasFailed, readOutput } from './outputs.ts';
import { Replies } from './replies.ts';
import { Spawns } from './spawns.ts';
import { readUserMessage } from './user-text.ts';

/** Records and events that repeat an item or track the program's own state. */
const QUIET =
  /^(?:agent_(?:message|reasoning)|item_|raw_|thread_(?:settings|goal|name)|inter_agent_|sub_agent_|mcp_startup|session_configured|shutdown_|context_compact|compaction|plan_update|turn_diff|view_image|token_usage|world_state|retained_context|ghost_snapshot|security_risk)|_(?:begin|delta)$/;

/** Codex tells the model which commands are running whenever that changes, as their results already say. */
const RUNNING_COMMANDS = /^<command_sessions>[^<]*<\/command_sessions>$/;

/** Copying a history takes far less than this, in milliseconds. */
const COPYING_TIME = 1000;

/** The records of one rollout. The conversation is taken from its items; its events only add to them. */
export class Thread {
  readonly #run: RunBuilder;
  readonly #lineage: Lineage;
  readonly #actor: string | undefined;
  readonly #spawns: Spawns;
  readonly #replies: Replies;
  readonly #completed: CompletedItems;
  readonly #hasSource: boolean;
  readonly #spawnCalls = new Map<unknown, ToolCallEvent>();
  /** The events that ended calls in failure, until the calls' outputs come. */
  readonly #failures = new Map<unknown, JsonObject>();
  #isInherited = false;
  /** While no turn id tells copied history from the thread's own, this time does. */
  #copiedUntil = Infinity;

  /** `host` is the parent thread, or a new run. `hasSource` says that the history it may copy is in the trace. */
  constructor(host: Thread | RunBuilder, lineage: Lineage, hasSource: boolean) {
    const isChild = host instanceof Thread;
    this.#run = isChild ? host.#run : host;
    this.#spawns = isChild ? host.#spawns : new Spawns(host);
    this.#actor = isChild ? (lineage.id ?? 'agent') : undefined;
    this.#lineage = lineage;
    this.#hasSource = hasSource;
    this.#completed = new CompletedItems(this.#run);
    this.#replies = new Replies(this.#run, lineage.source !== undefined);
    if (this.#actor !== undefined) this.#spawns.started(this.#actor, lineage);
  }

  get run(): RunBuilder {
    return this.#run;
  }

  repeated(count: number): void {
    this.#run.repeated(count);
  }

  read(record: JsonObject): void {
    const run = this.#run;
    const { type } = record;
    const payload = asObject(record.payload) ?? record;
    // Half of a rollout's records are such events, which have no row to put a time on.
    const isEcho = type === 'event_msg' && (payload.type === 'token_count' || payload.type === 'agent_message');
    const time = isEcho ? undefined : parseTime(record.timestamp);
    run.begin(record, time, this.#actor);
    if (this.#isInherited && this.#skipsInherited(payload, time)) return run.mergeIntoNext();
    if (type === 'event_msg') this.#readEvent(payload);
    // The `compacted` record that follows holds the summary again.
    else if (payload.role === 'assistant' && asObject(record.metadata)?.compaction_output) run.mergeIntoNext();
    else if (type === 'response_item') this.#readItem(payload);
    else if (record.record_type !== undefined) run.merge();
    else if (type === 'session_meta' || type === undefined) this.#readMeta(payload, time);
    else if (type === 'turn_context') {
      this.#replies.model = asString(payload.model) ?? this.#replies.model;
      run.run.model ??= this.#replies.model;
      run.merge();
    } else if (type === 'compacted') {
      // Its `replacement_history` only repeats what has been shown.
      this.#replies.close();
      this.#replies.add(run.step({ type: 'compaction', text: asString(payload.message), data: undefined }));
      this.#replies.close();
    } else if (payload === record) this.#readItem(record);
    else if (QUIET.test(textOf(type))) run.merge();
    else run.unknown(textOf(type), record);
  }

  #readMeta(meta: JsonObject, time: number | undefined): void {
    const run = this.#run;
    const { id, source } = this.#lineage;
    run.mergeIntoNext();
    const isCopy = source !== undefined && meta.id === source;
    if ((isCopy || (meta.forked_from_id && this.#copiedUntil === Infinity)) && mintedAt(id) !== undefined) {
      this.#isInherited = true;
      this.#copiedUntil = (time ?? 0) + COPYING_TIME;
    }
    if (this.#actor !== undefined || run.run.meta !== undefined) return;
    const { base_instructions: base, instructions, ...rest } = meta;
    run.run.meta = rest;
    run.system(asString(asObject(base)?.text ?? base ?? instructions) ?? '');
  }

  /**
   * A fork's file opens with its source's history under new timestamps, but a turn's id still says when it ran. That
   * history never counts as usage, and shows only if its own file is absent.
   */
  #skipsInherited(payload: JsonObject, time: number | undefined): boolean {
    if (payload.turn_id !== undefined) {
      this.#isInherited = (mintedAt(payload.turn_id) ?? '~') < (mintedAt(this.#lineage.id) ?? '');
      this.#copiedUntil = Number.MAX_VALUE;
    } else if ((time ?? 0) > this.#copiedUntil) this.#isInherited = false;
    if (!this.#isInherited) return false;
    if (payload.type !== 'token_count') return this.#hasSource;
    this.#replies.skipTo(asObject(payload.info)?.total_token_usage);
    return true;
  }

  #readItem(item: JsonObject): void {
    const run = this.#run;
    const twin = this.#completed.twinOf(item);
    if (twin !== undefined) return run.merge(twin);
    if (item.role === 'developer' && RUNNING_COMMANDS.test(contentOf(item.content).text)) return run.merge();
    const { events } = run.run;
    const key = events.length;
    const type = asString(item.type) ?? '';
    const isInput =
      type === 'message' ? item.role !== 'assistant' : type === 'agent_message' || type.endsWith('_output');
    if (type === 'message' && item.role === 'user') readUserMessage(run, item);
    else if (type === 'message') readMessage(run, item);
    else if (type === 'agent_message') speak(run, this.#actor ? 'user' : 'system', contentOf(item.content));
    else if (isInput) this.#readOutput(item);
    else if (type === 'function_call' || type === 'reasoning' || !QUIET.test(type)) readMessage(run, item);

    const first = events[key];
    if (first === undefined) return isInput ? run.merge() : run.mergeIntoNext();
    if (isInput) this.#replies.close();
    else if (first.kind !== 'unknown' && !this.#isInherited) this.#replies.add(first);
    if (first.kind === 'tool_call' && first.name === 'spawn_agent') this.#spawnCalls.set(first.id, first);
  }

  #readOutput(item: JsonObject): void {
    const id = item.call_id;
    const spawn = this.#spawnCalls.size > 0 ? this.#spawnCalls.get(id) : undefined;
    const ending = this.#failures.size > 0 ? this.#failures.get(id) : undefined;
    const { text } = readOutput(this.#run, item, ending, spawn !== undefined);
    if (ending !== undefined) this.#failures.delete(id);
    if (spawn === undefined) return;
    this.#spawnCalls.delete(id);
    this.#spawns.answered(spawn, text);
  }

  #readEvent(event: JsonObject): void {
    const run = this.#run;
    const type = asString(event.type) ?? '';
    switch (type) {
      case 'token_count': {
        const info = asObject(event.info);
        return this.#replies.count(info?.total_token_usage, info?.last_token_usage);
      }
      case 'agent_message':
      case 'agent_reasoning':
        return run.mergeIntoNext();
      case 'user_message': {
        // Only what the person typed has this event, however much it looks like injected context.
        const last = run.run.events.at(-1);
        if (last?.kind === 'message' && last.note === 'injected' && last.text === event.message)
          Object.assign(last, { role: 'user', note: undefined });
        return run.merge();
      }
      case 'task_started':
      case 'turn_started':
        this.#setOutcome(undefined);
        return run.mergeIntoNext();
      case 'task_complete':
      case 'turn_complete': {
        if (event.error && !this.#endsInError) this.#readError(asObject(event.error) ?? { message: event.error });
        this.#setOutcome(this.#endsInError ? 'error' : 'success');
        return run.merge();
      }
      case 'turn_aborted':
        run.step({ type, level: 'warn', text: asString(event.reason), data: undefined });
        return this.#setOutcome('incomplete');
      case 'error':
      case 'stream_error':
        return this.#readError(event);
    }
    const ending = type === 'item_completed' ? asObject(event.item) : type.endsWith('_end') ? event : undefined;
    if (ending !== undefined && hasFailed(ending)) this.#failures.set(ending.call_id ?? ending.id, ending);
    if (ending !== undefined && ending !== event) this.#readCompleted(ending);
    else if (ending !== undefined || QUIET.test(type)) run.merge();
    else
      run.step({ type, level: type.endsWith('warning') ? 'warn' : 'info', text: asString(event.message), data: event });
  }

  #readCompleted(item: JsonObject): void {
    const words = this.#completed.read(item);
    if (words !== undefined && !this.#isInherited) this.#replies.add(words);
    else if (item.type === 'UserMessage') this.#replies.close();
  }

  get #endsInError(): boolean {
    return this.#run.lastOnThread?.kind === 'step';
  }

  #readError(error: JsonObject): void {
    this.#run.modelError({ text: asString(error.message), category: asString(error.codex_error_info), data: error });
  }

  #setOutcome(status: Parameters<RunBuilder['outcome']>[0]): void {
    if (this.#actor === undefined) this.#run.outcome(status);
  }
}
