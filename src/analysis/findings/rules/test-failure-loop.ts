import { formatInteger } from '../../../view/quantities.ts';
import { eventsOf } from '../grouping.ts';
import type { FindingRule } from '../types.ts';

const MIN_FAILURES = 3;

export const testFailureLoop: FindingRule = {
  name: 'test_failure_loop',
  severity: 'medium',
  description: 'three or more failed test runs in a row',
  *check({ activity: { testRuns } }) {
    let start = 0;
    for (let end = 0; end <= testRuns.length; end++) {
      const next = testRuns[end];
      if (next?.status === 'failed') continue;
      const last = testRuns[end - 1];
      if (last !== undefined && end - start >= MIN_FAILURES)
        yield {
          message: `The tests failed ${formatInteger(end - start)} times in a row${next?.status === 'passed' ? ' before they passed' : ''}.`,
          evidence: [last.command, last.summary].filter(Boolean).join(': '),
          events: eventsOf(testRuns.slice(start, end)),
        };
      start = end + 1;
    }
  },
};
