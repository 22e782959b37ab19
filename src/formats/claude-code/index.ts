// Claude Code's session files and its `--output-format stream-json`. Only the latter has published types, in
// @anthropic-ai/claude-agent-sdk.
import { asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { IdMap } from '../../model/id-map.ts';
import { deleteWhere } from '../../model/maps.ts';
import { finish, type Steps } from '../../model/steps.ts';
import { MAX_REREAD_RECORDS } from '../../model/trace-assembly.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { Format, FormatReader } from '../../read/format.ts';
import { claudeCodeDetector, detect, isSideFile } from './detect.ts';
import type { Given } from './guesses.ts';
import { isSideNote } from './housekeeping.ts';
import { PromptQueue, showsElsewhere, type QueuedPrompt } from './prompt-queue.ts';
import { SavedTotals } from './saved-totals.ts';
import { Session, type Origin } from './session.ts';

/** What is remembered of a record, for the records that name it as their parent. */
interface Seen extends Origin {
  session: Session;
  record: JsonObject;
  /** The key that its first event has, if it has any. */
  key: number;
}

/** A sub-agent's record may be wrapped in a progress record of its parent. */
function unwrapProgress(source: JsonObject): JsonObject | undefined {
  const data = source.type === 'progress' ? asObject(source.data) : undefined;
  return data?.type === 'agent_progress' ? asObject(data.message) : undefined;
}

/** Two records with one id are two all the same if they differ in more than their session. */
function isAnother({ record: earlier }: Seen, { record }: Seen): boolean {
  return (
    record.type !== earlier.type ||
    record.timestamp !== earlier.timestamp ||
    asObject(record.message)?.id !== asObject(earlier.message)?.id
  );
}

class ClaudeCodeReader implements FormatReader {
  readonly #builder: TraceBuilder;
  readonly #sessions = new Map<string, Session>();
  /** A session may be replaced while its file is paused. */
  readonly #byRunId = new Map<string, Session>();
  readonly #seen = new IdMap<Seen>();
  readonly #sessionOfAgent = new Map<string | undefined, Session>();
  /** Summaries by the record that they describe, which may come later or be in another file. */
  readonly #summaries = new Map<string, unknown>();
  /** The live sessions that have been given records since the last flush. */
  readonly #changed = new Set<Session>();
  #queue = this.#newQueue();
  #current: Session | undefined;
  /** Unlike `#current`, this outlasts its file. */
  #latest: Session | undefined;
  /** The agent that the current file is named after. */
  #fileAgent: string | undefined;
  /** Sub-agents' records that came before any of their session's own, which set its name, model and start. */
  #early: JsonObject[] = [];
  #isHolding = false;
  #sideFiles: [agent: string | undefined, record: JsonObject][] = [];
  #beforeSession: JsonObject[] = [];

  constructor(builder: TraceBuilder) {
    this.#builder = builder;
  }

  nextFile(name: string): void {
    finish(this.#queue.flush());
    this.#queue = this.#newQueue();
    this.#current = undefined;
    this.#isHolding = false;
    this.#fileAgent = /(?:^|[\\/])agent-([^\\/.]+)[^\\/]*$/.exec(name)?.[1];
  }

  pauseFile(): () => void {
    finish(this.#queue.flush());
    const [queue, current, isHolding, agent] = [
      this.#queue,
      this.#current?.run.run.id,
      this.#isHolding,
      this.#fileAgent,
    ];
    return () => {
      [this.#queue, this.#isHolding, this.#fileAgent] = [queue, isHolding, agent];
      this.#current = current === undefined ? undefined : this.#byRunId.get(current);
    };
  }

  prune(): void {
    const isDropped = (session: Session | undefined): boolean => session?.run.isDropped === true;
    this.#seen.deleteWhere(({ session }) => isDropped(session));
    this.#replace(isDropped, undefined);
  }

  read(record: unknown): boolean {
    if (!isObject(record)) return false;
    if (isSideFile(record)) this.#sideFiles.push([this.#fileAgent, record]);
    else if (typeof record.type !== 'string') return false;
    else if ((this.#isHolding = this.#isEarly(record))) this.#early.push(record);
    else if (this.#queue.add(record)) this.#builder.perform(this.#queue.flush());
    return true;
  }

  flush(): void {
    this.#builder.perform(this.#placeHeld());
  }

  *#placeHeld(): Steps {
    yield* this.#queue.flush();
    yield* eachInSteps(this.#early.splice(0), (record) => this.#place(record, undefined));
    if (this.#latest === undefined) return;
    for (const [agent, record] of this.#sideFiles.splice(0))
      this.#give(this.#sessionOfAgent.get(agent) ?? this.#latest, { source: record, sideFile: { agent } });
    for (const session of [...this.#changed])
      if (session.run.run.records.length <= MAX_REREAD_RECORDS) this.#reread(session);
    this.#changed.clear();
    this.#settleTotals();
  }

  end(): void {
    for (const session of [...this.#byRunId.values()]) this.#reread(session);
    if (this.#latest !== undefined) this.#enter(this.#latest);
    else if (this.#beforeSession.some((record) => detect(record) > 0)) this.#enter(this.#open(undefined));
    this.#settleTotals();
  }

  #settleTotals(): void {
    SavedTotals.settle([...this.#byRunId.values()].flatMap(({ saved }) => saved ?? []));
  }

  #reread(old: Session): void {
    const { guesses } = old;
    if (!guesses?.areWrong) return;
    this.#seen.deleteWhere(({ session }) => session === old);
    this.#builder.rereadRun(old.run, (run) => {
      const session = new Session(run, true);
      this.#replace((each) => each === old, session);
      for (const given of guesses.records) this.#give(session, given);
    });
  }

  #replace(isGone: (session: Session | undefined) => boolean, next: Session | undefined): void {
    for (const map of [this.#sessions, this.#byRunId, this.#sessionOfAgent] as Map<unknown, Session>[])
      if (next === undefined) deleteWhere(map, isGone);
      else for (const [key, session] of map) if (isGone(session)) map.set(key, next);
    if (isGone(this.#current)) this.#current = next;
    if (isGone(this.#latest)) this.#latest = next;
  }

  #newQueue(): PromptQueue {
    return new PromptQueue((record, prompt) => this.#place(record, prompt));
  }

  /** Once one record waits, so do those after it, to keep their order. */
  #isEarly(record: JsonObject): boolean {
    const { type, message, isSidechain, agentId, sessionId } = record;
    if (isSidechain === undefined)
      return this.#isHolding && (message === undefined || isSideNote(record)) && type !== 'queue-operation';
    if (isSidechain !== true || agentId === undefined || typeof sessionId !== 'string') return false;
    return this.#early.length > 0 || !this.#sessions.has(sessionId);
  }

  #place(source: JsonObject, prompt: QueuedPrompt | undefined): void {
    if (source.type === 'summary' && typeof source.leafUuid === 'string') {
      this.#summaries.set(source.leafUuid, source.summary);
      this.#seen.get(source.leafUuid)?.session.suggestTitle(source.summary);
    }
    const session = this.#sessionOf(source);
    if (session === undefined) {
      this.#beforeSession.push(source);
      return;
    }
    this.#enter(session);
    this.#give(session, { source, prompt });
  }

  #give(session: Session, given: Given): void {
    const { source, prompt, sideFile } = given;
    if (sideFile !== undefined) return this.#note(session, given).readSideFile(source, sideFile.agent);
    const nested = unwrapProgress(source);
    const record = nested ?? source;
    const uuid = asString(record.uuid);
    const seen: Seen = { session, record, key: session.run.run.events.length, actor: undefined, callId: undefined };
    this.#findOrigin(seen, source, nested !== undefined);
    const earlier = uuid === undefined ? undefined : this.#seen.add(uuid, seen, isAnother);
    // A resumed session repeats its history, and a sub-agent's file repeats what progress records showed.
    if (earlier !== undefined) {
      const { run } = this.#note(earlier.session, given);
      run.begin(source);
      return run.merge(run.run.events[earlier.key]);
    }
    if (seen.actor !== undefined) this.#sessionOfAgent.set(seen.actor, session);
    if (uuid !== undefined && this.#summaries.size > 0) session.suggestTitle(this.#summaries.get(uuid));
    const isQueued = source.type === 'queue-operation' && prompt !== undefined;
    if (isQueued) prompt.shownAs = undefined;
    this.#note(session, given).read(source, record, seen, isQueued && showsElsewhere(prompt) ? undefined : prompt);
  }

  #note(session: Session, given: Given): Session {
    session.guesses?.add(given);
    if (session.guesses !== undefined) this.#changed.add(session);
    return session;
  }

  #findOrigin(origin: Origin, source: JsonObject, nested: boolean): void {
    origin.callId = asString(nested ? source.parentToolUseID : source.parent_tool_use_id);
    if (origin.callId !== undefined) origin.actor = asString(asObject(source.data)?.agentId) ?? origin.callId;
    // Older sidechains have no id of their own: they are known by their root.
    else if (source.isSidechain === true)
      origin.actor = asString(source.agentId) ?? this.#parentOf(source)?.actor ?? asString(source.uuid) ?? 'sidechain';
  }

  #parentOf(source: JsonObject): Seen | undefined {
    return typeof source.parentUuid === 'string' ? this.#seen.get(source.parentUuid) : undefined;
  }

  #sessionOf(source: JsonObject): Session | undefined {
    const id = asString(source.sessionId ?? source.session_id);
    if (id === undefined) return this.#current ?? (isObject(source.message) ? this.#open(undefined) : undefined);
    if (id === this.#current?.run.run.id) return this.#current;
    // A resumed session takes a new id and carries on from the old one's last record.
    const session = this.#sessions.get(id) ?? this.#parentOf(source)?.session ?? this.#open(id);
    this.#sessions.set(id, session);
    return session;
  }

  #open(id: string | undefined): Session {
    const session = new Session(this.#builder.startRun('anthropic', id), this.#builder.isLive);
    this.#byRunId.set(session.run.run.id, session);
    return session;
  }

  /** A file may open with records that name no session. */
  #enter(session: Session): void {
    this.#current = this.#latest = session;
    if (this.#beforeSession.length === 0) return;
    for (const source of this.#beforeSession.splice(0))
      this.#note(session, { source }).read(source, source, {}, undefined);
  }
}

export const claudeCode: Format = {
  ...claudeCodeDetector,
  createReader: (builder) => new ClaudeCodeReader(builder),
};
