import type { JsonObject } from '../../json/values.ts';
import { finish, type Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { SpanInput } from './span-input.ts';
import { TraceCollector } from './trace-collector.ts';

/** For a format of your own, whose reader makes a span of each record as it comes. */
export class SpanCollector extends TraceCollector<SpanInput> {
  constructor(builder: TraceBuilder, provider: string) {
    super(builder, provider, () => ({ decode: (_record, span) => span }));
  }

  /** Adding the same span again updates it with the fields that are given. */
  add(record: unknown, span: SpanInput): void {
    this.collect(span.traceId, record as JsonObject, { ...span });
    // A reader is known to read spans, and so to go on from file to file, by the spans in its runs.
    this.readAhead();
  }

  /** At once, since the reader may go on to work with its runs. */
  protected override perform(steps: Steps): void {
    finish(steps);
  }
}
