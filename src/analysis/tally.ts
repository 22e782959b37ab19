import type { TraceEvent } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import { addUsage, usageOf } from '../model/usage.ts';

/** The sums of a run, for a part of one. */
export type Tally = Pick<Run, 'usage' | 'cost' | 'modelCalls' | 'toolCalls'>;

export function emptyTally(): Tally {
  return { usage: undefined, cost: undefined, modelCalls: 0, toolCalls: 0 };
}

/** A model's span that does not merely wrap others, or the first event of a reply that names its model or usage. */
function isModelCall(event: TraceEvent): boolean {
  if (event.kind === 'span') return event.type === 'model' && event.restatedUsage === undefined;
  return event.span === undefined && (event.usage ?? event.model) !== undefined;
}

export function addShare(tally: Tally, event: TraceEvent): void {
  if (event.kind === 'tool_call') tally.toolCalls++;
  if (isModelCall(event)) tally.modelCalls++;
  if (event.usage !== undefined) addUsage((tally.usage ??= usageOf()), event.usage);
  if (event.cost !== undefined) tally.cost = (tally.cost ?? 0) + event.cost;
}
