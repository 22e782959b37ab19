import { examine, type Examination } from '../analysis/findings/examine.ts';
import { findingRules } from '../analysis/findings/rules/index.ts';
import type { Run } from '../model/trace.ts';

export { activityOf } from '../analysis/activity/reader.ts';
export { findings, riskScore } from '../analysis/findings/index.ts';

export function examineRun(run: Run): Generator<void, Examination> {
  return examine(run, findingRules);
}
