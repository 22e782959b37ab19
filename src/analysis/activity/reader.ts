import type { Run } from '../../model/trace.ts';
import { dependencyChangesBetween } from './manifests.ts';
import { invocationsOf } from './shell/invocations.ts';
import { ActivityTracker } from './tracker.ts';
import type { Activity, ActivityParsers } from './types.ts';

export const activityParsers: ActivityParsers = { invocationsOf, dependencyChangesBetween };

/** A tracker with all its parsers at hand. */
export class ActivityReader extends ActivityTracker {
  constructor(run: Run) {
    super(run, activityParsers);
  }
}

/** The commands, test runs, file edits and dependency changes of a run. */
export function activityOf(run: Run): Activity {
  const reader = new ActivityReader(run);
  for (const event of run.events) reader.read(event);
  return reader.activity;
}
