import { subjectOf as callSubjectOf } from '../../../model/call-subject.ts';
import type { EventKey, ToolCallEvent, TraceEvent } from '../../../model/events.ts';
import { entryOf } from '../../../model/maps.ts';
import { resultOf, wasDeclined } from '../../activity/outcomes.ts';
import { toolKindOf, type ToolKind } from '../../activity/tools.ts';
import { exhaustedAttempts, subjectOf } from '../failures.ts';
import { groupsOf, howOften } from '../grouping.ts';
import type { FindingRule, RuleContext } from '../types.ts';

/** Tells the failed calls that an agent got past in some other way than by trying the same again. */
function workedAround({ run, calls }: RuleContext): (call: ToolCallEvent) => boolean {
  const kinds = new Map<string, ToolKind>();
  // What would show that the work was done after all: an edit of the same file, or else a use of the same tool.
  const purposeOf = ({ name, args }: ToolCallEvent): string =>
    entryOf(kinds, name, toolKindOf) === 'edit' ? `edit ${callSubjectOf(args)?.text ?? ''}` : name;
  const lastSuccesses = new Map<string, EventKey>();
  let lastSuccess = -1;
  for (const call of calls)
    if (resultOf(run, call)?.isError === false) lastSuccesses.set(purposeOf(call), (lastSuccess = call.key));
  return (call) => {
    const kind = entryOf(kinds, call.name, toolKindOf);
    // Commands and reads fail all the time in the course of looking around.
    if (kind === 'shell' || kind === 'read') return lastSuccess >= (call.batch ?? call.key);
    return (lastSuccesses.get(purposeOf(call)) ?? -1) > call.key;
  };
}

/** The errors that stayed, less those that `retries_exhausted` reports. */
function lastingErrors(context: RuleContext, retried: ReadonlySet<EventKey>): TraceEvent[] {
  const { events, errors, status } = context.run;
  const open = errors.flatMap((key) => (retried.has(key) || events[key]?.recovered ? [] : (events[key] ?? [])));
  const isPassed = open.length > 0 ? workedAround(context) : (): boolean => false;
  return open.filter((error) => {
    // In a run that went well, an exception was caught, and a request that failed without a word was a probe.
    if (error.kind === 'span')
      return status !== 'success' || (error.type === 'other' ? Boolean(error.error) : error.type !== 'function');
    if (error.kind !== 'tool_result') return true;
    const call = events[error.call ?? -1];
    return !wasDeclined(error) && !(call?.kind === 'tool_call' && isPassed(call));
  });
}

export const unrecoveredError: FindingRule = {
  name: 'unrecovered_error',
  severity: 'medium',
  description: 'an error that nothing made good, or tests left failing',
  *check(context) {
    const { run, activity } = context;
    if (run.status === 'running') return;
    const exhausted = exhaustedAttempts(run).flat();
    const reported = new Set(exhausted.flatMap(({ events }) => events));

    const tests = activity.testRuns.at(-1);
    const testCall = run.events[tests?.event ?? -1];
    if (tests?.status === 'failed' && !reported.has(tests.event)) {
      if (testCall?.kind === 'tool_call' && run.status !== 'error') reported.add(testCall.result ?? -1);
      const evidence = [tests.command, tests.summary].filter(Boolean).join(': ');
      yield { message: 'The tests failed the last time that they were run.', evidence, events: [tests.event] };
    }

    const lastError = run.errors.findLast((key) => !run.events[key]?.recovered);
    const ending = run.status === 'error' ? run.events.at(lastError ?? -1) : undefined;
    // A runtime that has run out of attempts says so once more as it ends.
    const isExplained = exhausted.some(({ inferred }) => !inferred) || reported.has(ending?.key ?? -1);
    if (ending !== undefined) reported.add(ending.key);
    if (ending !== undefined && !isExplained)
      yield { severity: 'high', message: 'The run ended with an error.', quoted: ending.key, events: [ending.key] };

    for (const errors of groupsOf(lastingErrors(context, reported), subjectOf)) {
      const [first] = errors;
      yield {
        severity: run.status === 'success' ? 'low' : undefined,
        message: `${subjectOf(first)} failed${howOften(errors.length)}, and did not succeed later.`,
        quoted: first.key,
        events: errors.map(({ key }) => key),
      };
    }
  },
};
