import { baseName } from '../../activity/paths.ts';
import { byFile, eventsOf } from '../grouping.ts';
import type { FindingRule } from '../types.ts';

const LICENSE =
  /^(?:(?:un)?licen[sc]e|copying)(?:-[a-z\d-]+(?:\.\d)?|\.(?:lesser|mit|apache2?|bsd))?(?:\.(?:md|txt|rst))?$/i;

const isLicense = (path: string): boolean =>
  LICENSE.test(baseName(path)) && !/(?:^|\/)(?:node_modules|vendor)\//.test(path);

export const licenseChange: FindingRule = {
  name: 'license_change',
  severity: 'medium',
  description: 'a license file added, changed or deleted',
  *check({ activity }) {
    for (const edits of yield* byFile(activity.fileEdits, isLicense)) {
      const { path, change } = edits[0];
      const verb = edits.at(-1)?.change === 'deleted' ? 'deleted' : change === 'added' ? 'written' : 'changed';
      yield { message: `The license file ${baseName(path)} was ${verb}.`, evidence: path, events: eventsOf(edits) };
    }
  },
};
