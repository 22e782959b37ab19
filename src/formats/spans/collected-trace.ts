import type { JsonObject } from '../../json/values.ts';
import { isDue } from '../../model/pace.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { finish, type Steps } from '../../model/steps.ts';
import { MAX_REREAD_RECORDS } from '../../model/trace-assembly.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { Diagnostic } from '../../model/trace.ts';
import type { LogInput, SpanDecoder } from './span-input.ts';
import { SpanTrace, type TraceInfo } from './span-trace.ts';

/** A run of up to so many records is read again whenever it is whole; a longer one only when it has doubled. */
const SHORT_RUN = 200;

/** A span's record, or what any other record does to the trace. */
type Entry = JsonObject | ((trace: SpanTrace) => void);

interface Reading<Context> {
  trace: SpanTrace;
  decoder: SpanDecoder<Context>;
}

/**
 * The records of one trace, from which its run is read, and can be read again. Nothing is made of them until a flush,
 * so that what it takes to link and lift a trace lives only for a moment, and costs the garbage collector little.
 */
export class CollectedTrace<Context> {
  readonly id: string;
  run: RunBuilder;
  isChanged = false;
  readonly #builder: TraceBuilder;
  readonly #createDecoder: () => SpanDecoder<Context>;
  readonly #entries: Entry[] = [];
  /** Those past its end have the last one, which in most formats is the only one. */
  readonly #contexts: (Context | undefined)[] = [undefined];
  /** How many of the entries are in the run. */
  #read = 0;
  /** How many there were when the run was last read again. */
  #rereadAt = 0;
  #reading: Reading<Context> | undefined;
  /** Those of a reading that has been let go of. */
  #diagnostics: Diagnostic[] | undefined;

  constructor(id: string, run: RunBuilder, builder: TraceBuilder, createDecoder: () => SpanDecoder<Context>) {
    this.id = id;
    this.run = run;
    this.#builder = builder;
    this.#createDecoder = createDecoder;
  }

  get #isReleased(): boolean {
    return this.#reading === undefined && this.#read > 0;
  }

  add(record: JsonObject, context: Context): void {
    const contexts = this.#contexts;
    const index = this.#entries.push(record) - 1;
    const last = contexts.at(-1);
    if (context === last) return;
    while (contexts.length < index) contexts.push(last);
    contexts[index] = context;
  }

  describe(record: unknown, info: TraceInfo): void {
    this.#addAction((trace) => trace.describe(record, info));
  }

  /** Puts the spans in the run without waiting for a flush, unless the run has to be read again first. */
  readAhead(): void {
    if (!this.#isReleased) finish(this.#readUpTo(this.#entries.length, (this.#reading ??= this.#newReading())));
  }

  /** Brings the run up to date. It takes from `looseLogs` those whose spans have come. */
  *flush(looseLogs: Map<string, LogInput[]> | undefined): Steps {
    if (this.#isReleased) yield* this.#reread();
    const reading = (this.#reading ??= this.#newReading());
    const { trace } = reading;
    yield* this.#readUpTo(this.#entries.length, reading);
    if (looseLogs !== undefined)
      for (const [id, logs] of looseLogs) {
        if (isDue()) yield;
        if (!trace.addLogs(id, logs)) continue;
        looseLogs.delete(id);
        this.#addAction((later) => later.addLogs(id, logs));
        this.#read++;
      }
    yield* trace.flush();
    if (!this.#builder.isLive || !trace.isPiecemeal || !trace.isWhole) return;
    const count = this.#read;
    if (count <= SHORT_RUN || (count >= 2 * this.#rereadAt && count <= MAX_REREAD_RECORDS)) yield* this.#reread();
  }

  /** A live input has ended. */
  *end(): Steps {
    if (this.#reading?.trace.isPiecemeal) yield* this.#reread();
    this.#reading?.trace.tree.reportMissing();
  }

  /** No more is expected. Should it come all the same, a run that was read at once can be read again as it was. */
  release(): void {
    if (this.#reading?.trace.isPiecemeal !== false) return;
    this.#diagnostics = this.#reading.trace.tree.diagnostics;
    this.#reading = undefined;
  }

  /** The run is about to be read again, or has been dropped. */
  withdrawDiagnostics(): void {
    for (const diagnostic of this.#reading?.trace.tree.diagnostics ?? this.#diagnostics ?? [])
      this.#builder.withdraw(diagnostic);
    this.#diagnostics = undefined;
  }

  #addAction(action: (trace: SpanTrace) => void): void {
    this.#entries.push(action);
  }

  #newReading(): Reading<Context> {
    return { trace: new SpanTrace(this.#builder, this.run), decoder: this.#createDecoder() };
  }

  /** Who spoke, and in what order, shows only in the whole tree. Read at once, a run is what a file would give. */
  *#reread(): Steps {
    this.withdrawDiagnostics();
    this.#builder.rereadRun(this.run, (run) => (this.run = run));
    const reading = (this.#reading = this.#newReading());
    this.#rereadAt = this.#read;
    this.#read = 0;
    yield* this.#readUpTo(this.#rereadAt, reading);
    yield* reading.trace.flush();
  }

  *#readUpTo(end: number, { trace, decoder }: Reading<Context>): Steps {
    const [entries, contexts] = [this.#entries, this.#contexts];
    if (decoder.survey !== undefined)
      for (let index = this.#read; index < end; index++) {
        const entry = entries[index] as Entry;
        if (typeof entry !== 'function') decoder.survey(entry);
        if (isDue()) yield;
      }
    for (let index = this.#read; index < end; index++) {
      const entry = entries[index] as Entry;
      if (typeof entry === 'function') entry(trace);
      else trace.add(entry, decoder.decode(entry, contexts[Math.min(index, contexts.length - 1)] as Context));
      if (isDue()) yield;
    }
    this.#read = end;
  }
}
