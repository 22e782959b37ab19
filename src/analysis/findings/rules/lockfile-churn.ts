import { baseName } from '../../activity/paths.ts';
import { byFile, eventsOf, howOften } from '../grouping.ts';
import { isLockfile } from '../lockfiles.ts';
import type { FindingRule } from '../types.ts';

const MIN_CHANGES = 3;

export const lockfileChurn: FindingRule = {
  name: 'lockfile_churn',
  severity: 'medium',
  description: 'a lockfile changed three times or more',
  *check({ activity }) {
    for (const edits of yield* byFile(activity.fileEdits, isLockfile)) {
      const { path } = edits[0];
      const events = eventsOf(edits);
      if (events.length >= MIN_CHANGES)
        yield { message: `The lockfile ${baseName(path)} changed${howOften(events.length)}.`, evidence: path, events };
    }
  },
};
