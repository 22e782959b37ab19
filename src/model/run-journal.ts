import { noteAmended } from './amendments.ts';
import type { SpanEvent, ToolCallEvent, TraceEvent, UnknownEvent } from './events.ts';
import { addMerged, labelOf } from './records.ts';
import { RunOutcome } from './run-outcome.ts';
import type { Thread } from './thread.ts';
import { Threads } from './threads.ts';
import type { Run, RunStatus } from './trace.ts';

function emptyRun(id: string, provider: string): Run {
  // The long lists come last, so that an export cut short keeps everything else.
  return {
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
}

/** A run's bookkeeping: ties each event to its record, time and thread, and keeps the run's outcome up to date. */
export abstract class RunJournal {
  readonly run: Run;
  /** A live trace has let go of the run, and so should its reader. */
  isDropped = false;
  protected readonly threads: Threads;
  protected thread: Thread;
  protected record = -1;
  protected time: number | undefined = undefined;
  readonly #outcome = new RunOutcome();
  #latestSubThread: Thread | undefined;
  #source: SpanEvent | undefined;
  #recordsAwaitingEvent: number[] | undefined;
  #changed = false;
  /** How many events the latest revision showed, and which of them has been amended last since. */
  #shown = 0;
  #amended = -1;

  constructor(id: string, provider: string) {
    this.run = emptyRun(id, provider);
    this.threads = new Threads(this.run, (event) => this.amend(event));
    this.thread = this.threads.main;
  }

  /** Events added from here on come from `record`, at `epochMs`, on the thread of sub-agent `actor`. */
  begin(record: unknown, epochMs?: number, actor?: string): void {
    const time = epochMs === undefined ? undefined : epochMs - (this.run.origin ??= Math.floor(epochMs));
    this.resume(this.run.records.push(record) - 1, time, actor);
  }

  /** Goes back to an earlier record, at `time` from the origin, to add what is lifted out of it or its span. */
  resume(record: number, time?: number, actor?: string, source?: SpanEvent): void {
    this.touch();
    this.record = record;
    this.thread = actor === undefined ? this.threads.main : (this.#latestSubThread = this.threads.of(actor));
    this.time = time;
    this.#source = source;
  }

  /** The latest message, reasoning, call, result or error of the agent that the current record belongs to. */
  get lastOnThread(): TraceEvent | undefined {
    return this.thread.last;
  }

  /** For a reader that knows what came since to be an aside, which does not change how the run ends. */
  set lastOnThread(event: TraceEvent | undefined) {
    this.thread.last = event;
  }

  /** Folds the current record into an event: by default the latest, or the first to come. */
  merge(into: TraceEvent | undefined = this.run.events.at(-1)): void {
    if (into === undefined) return this.mergeIntoNext();
    if (into.record !== this.record && into.merged?.at(-1) !== this.record) addMerged(into, this.record);
    this.amend(into);
  }

  /** Tells the views that an event has changed in place. */
  amend({ key }: TraceEvent): void {
    if (key < this.#shown && key !== this.#amended) noteAmended(this.run, (this.#amended = key));
  }

  mergeIntoNext(): void {
    (this.#recordsAwaitingEvent ??= []).push(this.record);
  }

  unknown(label: string, value: unknown): UnknownEvent {
    return this.add<UnknownEvent>({
      kind: 'unknown',
      label,
      value,
      key: this.run.events.length,
      record: this.record,
      time: this.time,
    });
  }

  /** Names a sub-agent and hangs it from the call that started it, unless that would make it its own ancestor. */
  linkAgent(actor: string, call: ToolCallEvent | undefined, name?: string): void {
    this.threads.link(actor, call, name);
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
    this.#outcome.writeTo(this.run, this.threads.main.last ?? this.#latestSubThread?.last, inputEnded);
    this.#changed = false;
    this.#shown = this.run.events.length;
    this.#amended = -1;
  }

  /** No event came for these records. With none at all to fold them into, they are shown raw. */
  #placeAwaitingRecords(): void {
    const waiting = this.#recordsAwaitingEvent ?? [];
    const last = this.run.events.at(-1);
    this.#recordsAwaitingEvent = this.time = this.#source = undefined;
    for (const index of waiting) {
      this.record = index;
      if (last === undefined) this.unknown(labelOf(this.run.records[index]), this.run.records[index]);
      else this.merge(last);
    }
  }

  /** Something happened at the current record's time, without an event of its own. */
  protected noteTime(): void {
    if (this.time !== undefined) this.#outcome.include(this.time);
  }

  /** The event comes with its usual fields, even unset: one that is added later needs an allocation of its own. */
  protected add<Event extends TraceEvent>(event: Event): Event {
    this.noteTime();
    if (this.#recordsAwaitingEvent !== undefined) {
      event.merged = this.#recordsAwaitingEvent;
      this.#recordsAwaitingEvent = undefined;
    }
    if (this.#source !== undefined) event.span = this.#source.key;
    this.thread.claim(event);
    this.run.events.push(event);
    return event;
  }

  /** Called on the first change since the run was last settled. */
  protected abstract changed(): void;

  protected touch(): void {
    if (this.#changed) return;
    this.#changed = true;
    this.changed();
  }
}
