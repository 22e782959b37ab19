import { asList, asString } from '../../json/values.ts';
import { messageOf, TraceError } from '../../model/error.ts';
import type { ToolCallEvent } from '../../model/events.ts';
import { sortInSteps } from '../../model/sort-in-steps.ts';
import type { Steps } from '../../model/steps.ts';
import type { Run } from '../../model/trace.ts';
import { ActivityTracker } from '../activity/tracker.ts';
import type { Activity, ActivityParsers } from '../activity/types.ts';
import { bySeverity, SEVERITIES } from './score.ts';
import type { FindingRule, RawFinding, RuleContext, RuleReport } from './types.ts';
import { quote } from './wording.ts';

/** How many events or reports pass between two chances to pause. */
const STRIDE = 16;

export interface Examination {
  /** By severity, and then in the order of events. */
  findings: RawFinding[];
  activity: Activity;
}

function findingOf(rule: FindingRule, report: RuleReport, run: Run): RawFinding {
  const { message, events, loop, quoted, severity = rule.severity } = report;
  if (typeof message !== 'string' || !Array.isArray(events) || !SEVERITIES.includes(severity))
    throw new TraceError('A report needs a message, a list of events, and a severity of low, medium or high.');
  const event = quoted === undefined ? undefined : run.events[quoted];
  const evidence = event === undefined ? (asString(report.evidence) ?? '') : quote(event);
  const finding: RawFinding = { rule: rule.name, severity, message, evidence, run: run.id, events };
  if (loop !== undefined) finding.loop = loop;
  if (event !== undefined) finding.quoted = quoted;
  return finding;
}

function* applyRule(rule: FindingRule, context: RuleContext, findings: RawFinding[]): Steps {
  let seen = 0;
  try {
    for (const report of rule.check(context)) {
      if (report !== undefined) findings.push(findingOf(rule, report, context.run));
      if (++seen % STRIDE === 0) yield;
    }
  } catch (cause) {
    throw new TraceError(`The rule "${rule.name}" failed: ${messageOf(cause)}`, { cause });
  }
  yield;
}

/** Applies rules to a run. It yields wherever its caller may pause. */
export function* examine(
  run: Run,
  rules: readonly FindingRule[],
  parsers: ActivityParsers,
  scope: readonly string[] = asList(run.meta?.scope).flatMap((area) => asString(area) ?? []),
): Steps<Examination> {
  const reader = new ActivityTracker(run, parsers);
  const calls: ToolCallEvent[] = [];
  // A copy, since the run may grow during a pause.
  for (const event of run.events.slice()) {
    if (event.kind === 'tool_call') calls.push(event);
    reader.read(event);
    if (event.key % STRIDE === 0) yield;
  }
  const context = { run, activity: reader.activity, calls, scope };
  const findings: RawFinding[] = [];
  for (const rule of rules) yield* applyRule(rule, context, findings);
  const inOrder = (left: RawFinding, right: RawFinding): number =>
    bySeverity(left, right) || (left.events[0] ?? 0) - (right.events[0] ?? 0);
  return { findings: yield* sortInSteps(findings, inOrder), activity: context.activity };
}
