import { subjectOf as callSubjectOf } from '../../../model/call-subject.ts';
import { eachInSteps } from '../../../model/each-in-steps.ts';
import type { EventKey, ToolCallEvent, ToolResultEvent, TraceEvent } from '../../../model/events.ts';
import { entryOf } from '../../../model/maps.ts';
import type { Steps } from '../../../model/steps.ts';
import { answeredNo } from '../../../view/answered-no.ts';
import { resultOf, wasDeclined } from '../../activity/outcomes.ts';
import { baseName, joinPath } from '../../activity/paths.ts';
import { toolKindOf, type ToolKind } from '../../activity/tools.ts';
import type { ShellCommand } from '../../activity/types.ts';
import { exhaustedAttempts, subjectOf } from '../failures.ts';
import { filtering, grouping, howOften } from '../grouping.ts';
import type { FindingRule, RuleContext } from '../types.ts';

const LOOKS_AROUND = /^(?:glob|ls|list_?(?:dir|directory|files))$/i;

/** Tells the failed calls that an agent got past in some other way than by trying the same again. */
function* workedAround({
  run,
  calls,
  activity,
}: RuleContext): Steps<(call: ToolCallEvent, result: ToolResultEvent) => boolean> {
  const kinds = new Map<string, ToolKind>();
  // What would show that the work was done after all: an edit of the same file, or else a use of the same tool.
  const purposeOf = ({ name, args }: ToolCallEvent): string =>
    entryOf(kinds, name, toolKindOf) === 'edit' ? `edit ${callSubjectOf(args)?.text ?? ''}` : name;
  const lastSuccesses = new Map<string, EventKey>();
  let lastSuccess = -1;
  yield* eachInSteps(calls, (call) => {
    if (resultOf(run, call)?.isError === false) lastSuccesses.set(purposeOf(call), (lastSuccess = call.key));
  });
  const commands = new Map<EventKey, ShellCommand>();
  yield* eachInSteps(activity.commands, (command) => commands.set(command.event, command));
  const lastEdits = new Map<string, EventKey>();
  yield* eachInSteps(activity.fileEdits, ({ path, event }) => lastEdits.set(baseName(path), event));
  return (call, result) => {
    const last = commands.get(call.key)?.invocations.at(-1);
    if (last !== undefined && answeredNo(call, result, `${last.program} ${last.args[0]}`)) return true;
    const kind = entryOf(kinds, call.name, toolKindOf);
    // Commands and reads fail all the time in the course of looking around.
    if (kind === 'shell' || kind === 'read' || LOOKS_AROUND.test(call.name))
      return lastSuccess >= (call.batch ?? call.key);
    // A command may have made the edit instead.
    const file = baseName(joinPath('', callSubjectOf(call.args)?.text ?? ''));
    if (kind === 'edit' && (lastEdits.get(file) ?? -1) > call.key) return true;
    return (lastSuccesses.get(purposeOf(call)) ?? -1) > call.key;
  };
}

/** The errors that stayed, less those that `retries_exhausted` reports. */
function* lastingErrors(context: RuleContext, retried: ReadonlySet<EventKey>): Steps<TraceEvent[]> {
  const { events, errors, status } = context.run;
  const open: TraceEvent[] = [];
  yield* eachInSteps(
    errors,
    (key) => !retried.has(key) && events[key] && !events[key].recovered && open.push(events[key]),
  );
  const isPassed = open.length > 0 ? yield* workedAround(context) : (): boolean => false;
  return yield* filtering(open, (error) => {
    // In a run that went well, an exception was caught, and a request that failed without a word was a probe.
    if (error.kind === 'span')
      return status !== 'success' || (error.type === 'other' ? Boolean(error.error) : error.type !== 'function');
    if (error.kind !== 'tool_result') return true;
    const call = events[error.call ?? -1];
    return !wasDeclined(error) && !(call?.kind === 'tool_call' && isPassed(call, error));
  });
}

export const unrecoveredError: FindingRule = {
  name: 'unrecovered_error',
  severity: 'medium',
  description: 'an error that nothing made good, or tests left failing',
  *check(context) {
    const { run, activity } = context;
    if (run.status === 'running') return;
    const exhausted = yield* exhaustedAttempts(context);
    const reported = new Set<EventKey>();
    for (const attempts of exhausted)
      yield* eachInSteps(attempts, ({ events }) => events.forEach((key) => reported.add(key)));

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
    const isExplained =
      exhausted.some((attempts) => attempts.some(({ inferred }) => !inferred)) || reported.has(ending?.key ?? -1);
    if (ending !== undefined) reported.add(ending.key);
    if (ending !== undefined && !isExplained)
      yield { severity: 'high', message: 'The run ended with an error.', quoted: ending.key, events: [ending.key] };

    for (const errors of yield* grouping(yield* lastingErrors(context, reported), subjectOf)) {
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
