import { activityOf } from '../analysis/activity/index.ts';
import { findings } from '../analysis/findings/index.ts';
import type { TraceOrConversation } from '../analysis/runs.ts';
import { summaryOf, type PullRequestOptions } from './pull-request/summary.ts';

export type { PullRequestOptions };

/** Metrics, findings, changed files and a diagram, as Markdown that fits a comment on GitHub. */
export function toPullRequest(input: TraceOrConversation, options?: PullRequestOptions): string {
  return summaryOf({ activityOf, findings }, input, options);
}
