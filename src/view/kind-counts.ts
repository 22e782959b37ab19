import type { Run } from '../model/trace.ts';
import { censusOf } from './run-census.ts';

export function kindCounts(run: Run): { output?: true; file_change?: true } {
  const { hasOutput, hasFileChanges } = censusOf(run);
  return { output: hasOutput || undefined, file_change: hasFileChanges || undefined };
}
