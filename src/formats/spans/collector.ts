import { addTo, deleteWhere, entryOf } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import { finish, type Steps } from '../../model/steps.ts';
import { MAX_REREAD_RECORDS } from '../../model/trace-assembly.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { LogInput, SpanInput } from './span-input.ts';
import { SpanTrace, type TraceInfo } from './span-trace.ts';

/** A run of up to so many records is read again whenever it is whole; a longer one only when it has doubled. */
const SHORT_RUN = 200;

/** What every span format reads into: one run for each trace id, with the conversation lifted out of its spans. */
export class SpanCollector {
  readonly #builder: TraceBuilder;
  readonly #provider: string;
  readonly #traces = new Map<string, SpanTrace>();
  /** By trace id, then span id. */
  readonly #looseLogs = new Map<string, Map<string, LogInput[]>>();
  #latest: SpanTrace | undefined;
  #changed: SpanTrace[] = [];

  constructor(builder: TraceBuilder, provider: string) {
    this.#builder = builder;
    this.#provider = provider;
  }

  /** Adding the same span again updates it with the fields that are given. */
  add(record: unknown, span: SpanInput): void {
    this.#change(span.traceId).add(record, span);
  }

  /** For a log that was written apart from its span, before or after it. */
  addLog(traceId: string, spanId: string, log: LogInput): void {
    const bySpan = entryOf(this.#looseLogs, traceId, () => new Map<string, LogInput[]>());
    addTo(bySpan, spanId, log);
    if (this.#traces.has(traceId)) this.#change(traceId);
  }

  /** For a record of the trace as a whole. */
  describeTrace(traceId: string, record: unknown, info: TraceInfo): void {
    this.#change(traceId).describe(record, info);
  }

  /** Links, counts and lifts what has been added since the last flush. */
  flush(): void {
    this.#builder.perform(this.#flush());
  }

  /** The input has ended. */
  end(): void {
    this.#builder.perform(this.#end());
  }

  /** Forgets the runs that a live trace has dropped, and logs whose spans never came. */
  prune(): void {
    for (const { run, tree } of this.#traces.values()) if (run.isDropped) tree.withdrawDiagnostics();
    deleteWhere(this.#traces, ({ run }) => run.isDropped);
    for (const id of this.#looseLogs.keys()) if (!this.has(id)) this.#looseLogs.delete(id);
    this.#latest = undefined;
  }

  has(traceId: string | undefined): boolean {
    return traceId !== undefined && this.#traces.has(traceId);
  }

  *#flush(): Steps {
    for (const trace of this.#changed) {
      trace.isChanged = false;
      const bySpan = this.#looseLogs.size > 0 ? this.#looseLogs.get(trace.id) : undefined;
      if (bySpan !== undefined)
        for (const [id, logs] of bySpan) {
          if (trace.addLogs(id, logs)) bySpan.delete(id);
          if (isDue()) yield;
        }
      yield* trace.flush();
      const { length } = trace.run.run.records;
      const isCheap = length <= SHORT_RUN || (length >= 2 * trace.rereadAt && length <= MAX_REREAD_RECORDS);
      if (isCheap && trace.isWhole) this.#reread(trace);
    }
    this.#changed = [];
  }

  *#end(): Steps {
    yield* this.#flush();
    if (!this.#builder.isLive) return;
    for (const trace of this.#traces.values()) {
      this.#reread(trace);
      if (isDue()) yield;
    }
    for (const { tree } of this.#traces.values()) tree.reportMissing();
  }

  /** Who spoke, and in what order, shows only in the whole tree. Read at once, a run is what a file would give. */
  #reread(old: SpanTrace): void {
    const { history, id } = old;
    if (history === undefined || !old.isPiecemeal) return;
    old.tree.withdrawDiagnostics();
    this.#builder.rereadRun(old.run, (run) => {
      const trace = (this.#latest = new SpanTrace(this.#builder, run, id));
      this.#traces.set(id, trace);
      for (const step of history) step(trace);
      trace.rereadAt = run.run.records.length;
      finish(trace.flush());
    });
  }

  #change(id: string): SpanTrace {
    // Spans mostly come trace by trace, and comparing an id is quicker than hashing it.
    let trace = this.#latest?.id === id ? this.#latest : this.#traces.get(id);
    if (trace === undefined) {
      trace = new SpanTrace(this.#builder, this.#builder.startRun(this.#provider, id || undefined), id);
      this.#traces.set(id, trace);
    }
    if (!trace.isChanged) this.#changed.push(trace);
    trace.isChanged = true;
    return (this.#latest = trace);
  }
}
