import type { JsonObject } from '../../json/values.ts';
import { addTo, deleteWhere, entryOf } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { CollectedTrace } from './collected-trace.ts';
import type { LogInput, SpanDecoder } from './span-input.ts';
import type { TraceInfo } from './span-trace.ts';

/** What every span format reads into: one run for each trace id, with the conversation lifted out of its spans. */
export class TraceCollector<Context> {
  readonly #builder: TraceBuilder;
  readonly #provider: string;
  readonly #createDecoder: () => SpanDecoder<Context>;
  readonly #traces = new Map<string, CollectedTrace<Context>>();
  /** By trace id, then span id. */
  readonly #looseLogs = new Map<string, Map<string, LogInput[]>>();
  #latest: CollectedTrace<Context> | undefined;
  #changed: CollectedTrace<Context>[] = [];

  constructor(builder: TraceBuilder, provider: string, createDecoder: () => SpanDecoder<Context>) {
    this.#builder = builder;
    this.#provider = provider;
    this.#createDecoder = createDecoder;
  }

  /** Keeps a span's record for the decoder, with what the record does not say itself. */
  collect(traceId: string, record: JsonObject, context: Context): void {
    this.#change(traceId).add(record, context);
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
    this.perform(this.#flush());
  }

  /** The input has ended. */
  end(): void {
    this.perform(this.#end());
  }

  /** Forgets the runs that a live trace has dropped, and logs whose spans never came. */
  prune(): void {
    for (const trace of this.#traces.values()) if (trace.run.isDropped) trace.withdrawDiagnostics();
    deleteWhere(this.#traces, ({ run }) => run.isDropped);
    for (const id of this.#looseLogs.keys()) if (!this.has(id)) this.#looseLogs.delete(id);
    this.#latest = undefined;
  }

  has(traceId: string | undefined): boolean {
    return traceId !== undefined && this.#traces.has(traceId);
  }

  protected perform(steps: Steps): void {
    this.#builder.perform(steps);
  }

  protected readAhead(): void {
    this.#latest?.readAhead();
  }

  *#flush(): Steps {
    const isLast = this.#builder.isEnding && !this.#builder.isLive;
    for (const trace of this.#changed) {
      trace.isChanged = false;
      yield* trace.flush(this.#looseLogs.size > 0 ? this.#looseLogs.get(trace.id) : undefined);
      if (isLast) trace.release();
    }
    this.#changed = [];
  }

  *#end(): Steps {
    yield* this.#flush();
    if (!this.#builder.isLive) return;
    for (const trace of this.#traces.values()) {
      yield* trace.end();
      if (isDue()) yield;
    }
  }

  #change(id: string): CollectedTrace<Context> {
    // Spans mostly come trace by trace, and comparing an id is quicker than hashing it.
    let trace = this.#latest?.id === id ? this.#latest : this.#traces.get(id);
    if (trace === undefined) {
      const run = this.#builder.startRun(this.#provider, id || undefined);
      this.#traces.set(id, (trace = new CollectedTrace(id, run, this.#builder, this.#createDecoder)));
    }
    if (!trace.isChanged) this.#changed.push(trace);
    trace.isChanged = true;
    return (this.#latest = trace);
  }
}
