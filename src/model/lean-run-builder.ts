import type { TraceEvent } from './events.ts';
import { RunBuilder } from './run-builder.ts';

/** Builds the same events, but leaves null in the place of each source record, so that its memory is freed. */
export class LeanRunBuilder extends RunBuilder {
  override begin(record: unknown, epochMs?: number, actor?: string): void {
    // A run that ends without an event shows its records raw.
    super.begin(this.run.events.length === 0 ? record : null, epochMs, actor);
  }

  protected override add<Event extends TraceEvent>(event: Event): Event {
    if (this.run.events.length === 0 && this.record in this.run.records) this.run.records[this.record] = null;
    return super.add(event);
  }
}
