import type { EventKey, TraceEvent } from './events.ts';
import type { Run } from './trace.ts';

/** Where an event is, now that its run has been read again from the same records. */
export function counterpartOf(key: EventKey | undefined, before: Run, after: Run): EventKey | undefined {
  const event = before.events[key ?? -1];
  if (event === undefined) return undefined;
  const source = before.records[event.record];
  const alike = ({ events, records }: Run): TraceEvent[] =>
    events.filter(({ kind, record }) => kind === event.kind && records[record] === source);
  const same = alike(after)[alike(before).indexOf(event)];
  // A file that was read anew has other records, and has usually only grown.
  return (same ?? (after.events[event.key]?.record === event.record ? event : undefined))?.key;
}
