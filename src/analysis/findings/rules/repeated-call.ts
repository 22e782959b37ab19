import { textOf } from '../../../json/stringify.ts';
import { isObject } from '../../../json/values.ts';
import type { ToolCallEvent } from '../../../model/events.ts';
import { subjectOf } from '../../../model/call-subject.ts';
import { addTo } from '../../../model/maps.ts';
import { isDue } from '../../../model/pace.ts';
import type { Steps } from '../../../model/steps.ts';
import type { Run } from '../../../model/trace.ts';
import { formatInteger } from '../../../view/quantities.ts';
import { hasNoOutcome, resultOf } from '../../activity/outcomes.ts';
import type { FindingRule, RuleReport } from '../types.ts';

const MIN_TIMES = 3;
const LONGEST_CYCLE = 8;
/** Asking again is what these tools and commands are for. */
const POLLING_TOOL = /wait|sleep|poll|write_stdin|(?:bash|task)_?output/i;
const POLLING_COMMAND =
  /\bsleep \d|\bgh (?:run (?:view|list|watch)|pr checks)\b|\bkubectl (?:get|rollout status)\b|\bdocker (?:compose )?ps\b/;
/** Clock times and durations, which differ between results that are otherwise the same. */
const TIMING = /\b\d\d:\d\d:\d\d(?:\.\d{1,9})?|\b\d{1,9}(?:\.\d{1,9})? ?(?:ms|s|seconds)\b|duration_ms:? [\d.]{1,20}/g;

/** A call, with what is compared of it. Most calls differ in their subject, so the rest is worked out on demand. */
interface Step {
  call: ToolCallEvent;
  subject: string | undefined;
  output: string | undefined;
  args?: string;
  timeless?: string;
}

/** The words in which a model describes a command change nothing. */
const argumentsOf = ({ call: { args } }: Step): string =>
  textOf(isObject(args) && args.command !== undefined ? { ...args, description: undefined } : args);

function isSame(left: Step | undefined, right: Step | undefined): boolean {
  if (left === undefined || right === undefined) return false;
  if (left.call.name !== right.call.name || left.subject !== right.subject) return false;
  // Calls that were issued together knew nothing of each other's results.
  if (left.call.batch !== undefined && left.call.batch === right.call.batch) return false;
  if ((left.args ??= argumentsOf(left)) !== (right.args ??= argumentsOf(right))) return false;
  if (left.output === right.output) return true;
  return (
    (left.timeless ??= left.output?.replace(TIMING, '')) === (right.timeless ??= right.output?.replace(TIMING, ''))
  );
}

/** Each agent's calls, cut wherever the user spoke or a recorded file changed. Undefined is a chance to pause. */
function* stretchesOf(run: Run): Generator<Step[] | undefined> {
  const open = new Map<string | undefined, Step[]>();
  for (const event of run.events) {
    if (isDue()) yield;
    if (event.kind === 'tool_call') {
      const result = resultOf(run, event);
      const subject = subjectOf(event.args)?.text;
      const polls = POLLING_TOOL.test(event.name) || POLLING_COMMAND.test(subject ?? '');
      if (polls || (result !== undefined && hasNoOutcome(result))) {
        yield open.get(event.actor) ?? [];
        open.delete(event.actor);
      } else addTo(open, event.actor, { call: event, subject, output: result?.text });
    } else if (event.kind === 'file_change' || (event.kind === 'message' && event.role === 'user')) {
      yield open.get(event.actor) ?? [];
      open.delete(event.actor);
    }
  }
  yield* open.values();
}

function reportOf(steps: Step[], length: number): RuleReport {
  const times = steps.length / length;
  const cycle = steps.slice(0, length);
  const events = steps.map(({ call }) => call.key);
  const last = steps.reduce((latest, { call }) => Math.max(latest, call.result ?? call.key), 0);
  const message =
    length === 1
      ? `${cycle[0]?.call.name} was called ${formatInteger(times)} times in a row with the same arguments and result.`
      : `The same ${length} calls were made ${formatInteger(times)} times over, with the same results.`;
  const evidence = cycle.map(({ call, subject }) => `${call.name} ${subject ?? ''}`.trim()).join(' → ');
  const quoted = length === 1 ? events[0] : undefined;
  return { message, evidence, quoted, events, loop: { first: events[0] ?? 0, last, times } };
}

/** The shortest cycle that starts at a step, with all its whole repeats. A miss costs a bounded number of comparisons. */
function* loopAt(steps: Step[], start: number): Steps<RuleReport | undefined> {
  for (let length = 1; length <= LONGEST_CYCLE && start + MIN_TIMES * length <= steps.length; length++) {
    let end = start + length;
    while (isSame(steps[end], steps[end - length])) {
      end++;
      if (isDue()) yield;
    }
    const times = Math.floor((end - start) / length);
    if (times >= MIN_TIMES) return reportOf(steps.slice(start, start + times * length), length);
  }
  return undefined;
}

export const repeatedCall: FindingRule = {
  name: 'repeated_call',
  severity: 'medium',
  description: 'the same call or cycle of calls three times over, with the same results',
  *check({ run, calls }) {
    if (calls.length < MIN_TIMES) return;
    for (const steps of stretchesOf(run)) {
      if (steps === undefined) yield;
      else
        for (let start = 0; start + MIN_TIMES <= steps.length;) {
          const report = yield* loopAt(steps, start);
          start += report?.events.length ?? 1;
          yield report;
        }
    }
  },
};
