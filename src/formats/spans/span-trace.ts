import type { JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { isDue } from '../../model/pace.ts';
import type { RunBuilder } from '../../model/run-builder.ts';
import { SpanRun } from '../../model/span-run.ts';
import { SpanTree } from '../../model/span-tree.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { Lifter, type Exchange } from './lifting/lifter.ts';
import { RecordedSpan } from './recorded-span.ts';
import type { LogInput, SpanFields } from './span-input.ts';
import { matchTwin } from './twins.ts';

/** What a record of the trace as a whole says. */
export interface TraceInfo {
  name?: string;
  meta?: JsonObject;
  input?: unknown;
  output?: unknown;
}

/** The spans of one trace id, as one run. */
export class SpanTrace {
  /** Part of its story was told before all its spans had come. */
  isPiecemeal = false;
  readonly #builder: RunBuilder;
  readonly #tree: SpanTree<RecordedSpan>;
  readonly #summary: SpanRun;
  readonly #lifter: Lifter;
  #changed: RecordedSpan[] = [];
  #latest: RecordedSpan | undefined;
  #exchange: Exchange | undefined;
  #name: string | undefined;
  #byResponse: Map<unknown, RecordedSpan> | undefined;
  #hasUpdates = false;
  #hasFlushed = false;
  #unended = 0;

  constructor(trace: TraceBuilder, run: RunBuilder) {
    this.#builder = run;
    this.#tree = new SpanTree(trace);
    this.#summary = new SpanRun(this.#builder);
    this.#lifter = new Lifter(this.#builder, this.#summary);
  }

  get tree(): SpanTree<RecordedSpan> {
    return this.#tree;
  }

  /** Every span has ended and has its parent. */
  get isWhole(): boolean {
    return this.#unended === 0 && !this.#tree.lacksParents;
  }

  /** Without `fields`, the record is one more of the span before it. */
  add(record: unknown, fields: SpanFields | undefined): void {
    const builder = this.#builder;
    builder.begin(record);
    if (fields === undefined) return builder.merge(this.#latest?.event);
    let span = this.#tree.byId.get(fields.id);
    if (span === undefined) {
      this.#tree.byId.set(fields.id, (span = new RecordedSpan(builder.span(fields.id, fields.name))));
      this.#changed.push(span);
      this.#unended++;
    } else {
      builder.merge(span.event);
      this.#touch(span);
    }
    this.#latest = span;
    span.describe(fields, (builder.run.origin ??= (fields.start ?? fields.end)?.ms) ?? 0);
  }

  /** Returns false if the span has not arrived. */
  addLogs(id: string, logs: LogInput[]): boolean {
    const span = this.#tree.byId.get(id);
    if (span === undefined) return false;
    span.describe({ id, name: '', logs }, this.#builder.run.origin ?? 0);
    this.#touch(span);
    return true;
  }

  describe(record: unknown, { name, meta, input, output }: TraceInfo): void {
    const builder = this.#builder;
    const { run } = builder;
    builder.begin(record);
    const first = run.events.find(({ kind }) => kind === 'span');
    if (first === undefined) builder.mergeIntoNext();
    else builder.merge(first);
    this.#name = name || this.#name;
    if ((input ?? output) !== undefined)
      this.#exchange = { record: run.records.length - 1, input: input ?? this.#exchange?.input, output };
    if (meta !== undefined) run.meta = { ...run.meta, ...meta };
  }

  *flush(): Steps {
    const builder = this.#builder;
    const changed = this.#changed;
    this.#changed = [];
    if (this.#hasUpdates) yield* eachInSteps(changed, (span) => span.mergeUpdates());
    this.#hasUpdates = false;
    const adopted = yield* this.#tree.link(changed);
    this.isPiecemeal = this.#hasFlushed;
    this.#hasFlushed = true;
    const shift = this.isPiecemeal ? 0 : yield* this.#moveOrigin(changed);
    const ended: RecordedSpan[] = [];
    for (let index = 0; index < changed.length; index++) {
      const span = changed[index] as RecordedSpan;
      if (isDue()) yield;
      if (shift !== 0) span.shift(shift);
      if (span.hasEnded || span.event.unfinished) continue;
      span.hasEnded = true;
      ended.push(span);
      const response = span.event.type === 'model' && span.event.attributes?.['gen_ai.response.id'];
      if (response) matchTwin(span, (this.#byResponse ??= new Map<unknown, RecordedSpan>()), response);
    }
    this.#unended -= ended.length;
    const affected = adopted.length === 0 ? changed : changed.concat(adopted);
    yield* this.#summary.count(affected);
    builder.title(this.#name ?? this.#summary.first?.event.name ?? '');
    yield* this.#lifter.lift(changed, this.#exchange);
    this.#exchange = undefined;
    yield* this.#summary.conclude(affected, ended);
    for (let index = 0; index < affected.length; index++) {
      const span = affected[index] as RecordedSpan;
      span.isChanged = false;
      if (this.isPiecemeal) builder.amend(span.event);
      if (isDue()) yield;
    }
  }

  /** Until now times have counted from the first span to arrive, which is usually a leaf. Returns how far it moved. */
  *#moveOrigin(spans: readonly RecordedSpan[]): Steps<number> {
    const { run } = this.#builder;
    let top = Infinity;
    for (let index = 0; index < spans.length; index++) {
      const { parent, event } = spans[index] as RecordedSpan;
      if (parent === undefined) top = Math.min(top, Math.floor(event.time ?? top));
      if (isDue()) yield;
    }
    if (run.origin === undefined || top === Infinity) return 0;
    run.origin += top;
    return top;
  }

  #touch(span: RecordedSpan): void {
    this.#hasUpdates = true;
    if (!span.isChanged) this.#changed.push(span);
    span.isChanged = true;
  }
}
