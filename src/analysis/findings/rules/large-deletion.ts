import { formatInteger } from '../../../view/quantities.ts';
import { baseName } from '../../activity/paths.ts';
import { byFile, eventsOf } from '../grouping.ts';
import { isLockfile } from '../lockfiles.ts';
import type { FindingRule } from '../types.ts';

const MIN_LINES = 100;

export const largeDeletion: FindingRule = {
  name: 'large_deletion',
  severity: 'medium',
  description: 'an edit that removes 100 lines or more',
  *check({ activity: { fileEdits } }) {
    // A package manager rewrites its lockfile at will, and a file that the run made held nobody else's work.
    for (const edits of yield* byFile(fileEdits, (path) => !isLockfile(path))) {
      const large = edits.filter(({ removed, movedTo }) => removed >= MIN_LINES && movedTo === undefined);
      const isScratch = edits[0].change === 'added' && edits.at(-1)?.change === 'deleted';
      if (large.length === 0 || isScratch) continue;
      const { path, added, removed } = large.reduce((most, edit) => (edit.removed > most.removed ? edit : most));
      yield {
        message: `One change removed ${formatInteger(removed)} lines from ${baseName(path)}.`,
        evidence: `${path} +${added} -${removed}`,
        events: eventsOf(large),
      };
    }
  },
};
