import type { LooseRun } from '../analysis/runs.ts';
import type { TraceEvent } from '../model/events.ts';
import { maskFragments } from './fragments.ts';
import { fragmentSearch, maskEvent, maskName, type RunMasker } from './masker.ts';

function ownersOf({ events, records = [] }: LooseRun): (TraceEvent | undefined)[] {
  const owners = new Array<TraceEvent | undefined>(records.length);
  for (const event of records.length > 0 ? events : []) {
    owners[event.record] = event;
    for (const record of event.merged ?? []) owners[record] ??= event;
  }
  return owners;
}

/** A run with no credentials in it, not even spread over the raw records of a stream. */
export function maskRun<Subject extends LooseRun>(
  run: Subject,
  masker: RunMasker,
  rememberShapes: (work: () => void) => ReadonlySet<string>,
): Subject {
  const { data } = masker;
  const { events, records = [] } = run;
  const maskedEvents: TraceEvent[] = [];
  const maskedRecords: unknown[] = [];
  const maskRecordsTo = (end: number): void => {
    while (maskedRecords.length < Math.min(end, records.length))
      maskedRecords.push(data.mask(records[maskedRecords.length]));
  };
  const shapes = rememberShapes(() => {
    for (const event of events) {
      maskedEvents.push(maskEvent(event, masker));
      // Straight after its event, while the texts that they share are known to be clean.
      maskRecordsTo(event.record + 1);
    }
    maskRecordsTo(records.length);
  });

  const owners = ownersOf(run);
  const inRecords = maskFragments(
    records,
    fragmentSearch(data, shapes, (record) => owners[record], events),
  );
  for (const record of inRecords.records) maskedRecords[record] = data.mask(records[record], inRecords);

  const unknown = events.flatMap((event, position) => (event.kind === 'unknown' ? { event, position } : []));
  const elsewhere = maskFragments(
    [run.meta, ...unknown.map(({ event }) => event.value)],
    fragmentSearch(data, shapes, () => undefined, events),
  );
  for (const [index, { event, position }] of unknown.entries())
    if (elsewhere.records.has(index + 1)) maskedEvents[position] = data.mask(event, elsewhere);

  const rest = { ...run, events: [], ...(run.records && { records: [] }) };
  if (run.name !== undefined) rest.name = maskName(run, masker);
  const fields = data.mask(rest, elsewhere.records.has(0) ? elsewhere : undefined);
  return { ...fields, events: maskedEvents, ...(run.records && { records: maskedRecords }) };
}
