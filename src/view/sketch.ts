import type { EventKey, TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import { censusOf } from './run-census.ts';

/** More rows than any screen has, even where a row takes several events. */
const REACH = 200;

/**
 * A few events of a run, in order, for a view to show while it lays out the rest: those around `focus` or else the
 * first, with what they hang from. `ofSpans` is for a view that shows spans rather than what was lifted from them.
 */
export function sketchOf(run: Run, focus: EventKey | undefined, ofSpans: boolean): TraceEvent[] {
  const { events } = run;
  const census = censusOf(run);
  const showsSpans = census.spans > 0 && (ofSpans || !census.speaks);
  const focused = events[focus ?? -1];
  const middle = showsSpans
    ? (focused?.span ?? focused?.key ?? census.firstSpan)
    : (focused?.kind === 'span' ? census.liftedFrom(focused.key)[0] : focused)?.key;
  const centre = middle ?? (census.spans > 0 ? census.firstSaid : undefined) ?? 0;
  const chosen = new Set(events.slice(Math.max(0, centre - REACH), centre + REACH));
  for (const event of chosen) {
    const above = events[(event.kind === 'tool_result' ? event.call : event.parent) ?? -1];
    if (above !== undefined && chosen.size < 4 * REACH) chosen.add(above);
  }
  return [...chosen].sort((left, right) => left.key - right.key);
}
