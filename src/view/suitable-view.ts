import type { Run } from '../model/trace.ts';

/** The tab on which a viewer opens a run. */
export function viewThatSuits({ attempts, events }: Run): string {
  if (attempts[0]?.inferred === false) return 'attempts';
  return events[0]?.kind === 'span' ? 'waterfall' : 'sequence';
}
