import { setOwn, type JsonObject } from '../../json/values.ts';
import type { SpanEvent, SpanLog } from '../../model/events.ts';

function identityOf({ name, time }: SpanLog): string {
  return `${time} ${name}`;
}

/** What a span's later records add. Merged one by one, they would take time that grows with the square of their number. */
export class SpanUpdates {
  readonly attributes: JsonObject[] = [];
  readonly logs: SpanLog[][] = [];

  /** Later values win, and a log that is sent again replaces its earlier copies. */
  mergeInto(event: SpanEvent): void {
    if (this.attributes.length > 0) {
      const merged = (event.attributes = { ...event.attributes });
      for (const update of this.attributes) for (const key in update) setOwn(merged, key, update[key]);
    }
    if (this.logs.length === 0) return;
    const resent = new Set<string>();
    const kept = [event.logs ?? [], ...this.logs].reverse().map((logs) => {
      const latest = logs.filter((log) => !resent.has(identityOf(log)));
      for (const log of latest) resent.add(identityOf(log));
      return latest;
    });
    event.logs = kept.reverse().flat();
  }
}
