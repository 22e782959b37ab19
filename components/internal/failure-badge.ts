import { nothing } from 'lit';
import type { TraceEvent } from '../../src/model/events.ts';
import { badge } from './marks.ts';

export function failureBadge(outcome: TraceEvent | undefined): unknown {
  if (!outcome?.isError) return nothing;
  return outcome.recovered ? badge('neutral', 'recovered') : badge('error', 'error');
}
