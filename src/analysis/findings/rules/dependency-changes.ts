import { withoutScratch } from '../scratch.ts';
import type { FindingRule } from '../types.ts';

function dependencyRule(wanted: 'added' | 'removed'): FindingRule {
  return {
    name: `dependency_${wanted}`,
    severity: 'medium',
    description: `a package ${wanted}`,
    check: ({ activity }) =>
      withoutScratch(activity)
        .dependencyChanges.filter(({ change }) => change === wanted)
        .map(({ packageName, beforeVersion, afterVersion, manifestPath, event }) => ({
          message: `The dependency ${packageName} was ${wanted}.`,
          evidence: [packageName, afterVersion ?? beforeVersion, manifestPath && `in ${manifestPath}`]
            .filter(Boolean)
            .join(' '),
          events: [event],
        })),
  };
}

export const dependencyAdded = dependencyRule('added');
export const dependencyRemoved = dependencyRule('removed');
