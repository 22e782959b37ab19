import type { EventKey, TraceEvent } from '../model/events.ts';
import { entryOf } from '../model/maps.ts';
import type { Attempt, Run } from '../model/trace.ts';
import { RESULT_LEFT_OUT } from '../report/result-left-out.ts';
import { addShare, emptyTally } from './tally.ts';

type Renumber = (old: number | undefined) => number | undefined;

/** The new position of each item that is kept. */
function renumbering(isKept: readonly boolean[]): Renumber {
  let count = 0;
  const positions = isKept.map((kept) => (kept ? count++ : undefined));
  return (old) => positions[old ?? -1];
}

function renumberAll(olds: readonly number[], renumber: Renumber): number[] {
  return olds.map(renumber).filter((position) => position !== undefined);
}

/** A record goes with any of its events, since it holds what that event said. */
function keptRecords({ events, records }: Run, isKept: readonly boolean[]): boolean[] {
  const kept = new Array<boolean>(records.length).fill(false);
  for (const wanted of [true, false])
    for (const { key, record, merged = [] } of events)
      if (isKept[key] === wanted) for (const index of [record, ...merged]) if (index in kept) kept[index] = wanted;
  return kept;
}

function keptAttempts(attempts: readonly Attempt[], keyOf: Renumber): Attempt[] {
  const groups = new Map<EventKey, EventKey>();
  return attempts.flatMap((attempt) => {
    const events = renumberAll(attempt.events, keyOf);
    if (events[0] === undefined) return [];
    const group = groups.get(attempt.group) ?? events[0];
    groups.set(attempt.group, group);
    return { ...attempt, group, events, failure: keyOf(attempt.failure), repair: keyOf(attempt.repair) };
  });
}

/**
 * A valid run of only some events, with fresh keys. Links to the others are dropped, and the counts, usage and cost are
 * those of what is kept. Status and times stay as they were.
 */
export function keepEvents(run: Run, keep: (event: TraceEvent) => boolean): Run {
  const isKept = run.events.map((event) => keep(event));
  if (isKept.every(Boolean)) return run;
  const isRecordKept = keptRecords(run, isKept);
  const keyOf = renumbering(isKept);
  const recordOf = renumbering(isRecordKept);
  const batches = new Map<EventKey, EventKey>();
  const kept: Run = {
    ...run,
    ...emptyTally(),
    repeated: undefined,
    errors: renumberAll(run.errors, keyOf),
    attempts: keptAttempts(run.attempts, keyOf),
    events: [],
    records: run.records.filter((_record, index) => isRecordKept[index]),
  };
  for (const old of run.events) {
    const key = keyOf(old.key);
    if (key === undefined) continue;
    const event = { ...old, key, record: recordOf(old.record) ?? -1, parent: keyOf(old.parent), span: keyOf(old.span) };
    event.merged &&= renumberAll(event.merged, recordOf);
    if (event.kind === 'tool_result') event.call = keyOf(event.call);
    if (event.kind === 'span' && old.parent !== undefined && event.parent === undefined) {
      const parent = run.events[old.parent];
      if (parent?.kind === 'span') event.missingParent = parent.id;
    }
    if (event.kind === 'tool_call') {
      if (event.result !== undefined && !isKept[event.result])
        event.note = event.note ? `${event.note}; ${RESULT_LEFT_OUT}` : RESULT_LEFT_OUT;
      event.result = keyOf(event.result);
      if (event.batch !== undefined) event.batch = entryOf(batches, event.batch, () => key);
    }
    addShare(kept, event);
    kept.events.push(event);
  }
  const actors = new Set(kept.events.map(({ actor }) => actor));
  kept.agents = run.agents.filter(({ id }) => actors.has(id)).map((agent) => ({ ...agent, call: keyOf(agent.call) }));
  return kept;
}
