import type { EventKey, ToolCallEvent } from '../../../model/events.ts';
import { isDue } from '../../../model/pace.ts';
import type { Steps } from '../../../model/steps.ts';
import type { Run } from '../../../model/trace.ts';
import { subjectOf } from '../failures.ts';
import { filtering, grouping, howOften } from '../grouping.ts';
import type { FindingRule } from '../types.ts';

/** Calls that end the work or hand it on, and tools that the provider runs and reports no result for. */
const NEEDS_NO_RESULT =
  /^(?:finish|submit|final_(?:result|answer)|attempt_completion|(?:mark_)?task_(?:complete|done)|done|transfer_to_.*|(?:web|file)_search(?:_call)?|image_generation)$/i;

/** For each agent, the key of the last event that shows the conversation to have moved on. */
function* lastTurns({ events }: Run): Steps<Map<string | undefined, EventKey>> {
  const turns = new Map<string | undefined, EventKey>();
  let callRecord = -1;
  // A log of the model's responses alone has no results to lose.
  let holdsInput = false;
  for (const event of events) {
    if (event.kind === 'tool_call') callRecord = event.record;
    const role = event.kind === 'message' ? event.role : undefined;
    const isInput = role === 'user' || (event.kind === 'tool_result' && event.call !== undefined);
    // Words in the same reply as a call come before its result.
    const isNextReply = role === 'assistant' && event.record !== callRecord && !event.note?.startsWith('alternative');
    holdsInput ||= isInput;
    if (isInput || (isNextReply && holdsInput)) turns.set(event.actor, event.key);
    if (isDue()) yield;
  }
  return turns;
}

export const missingResult: FindingRule = {
  name: 'missing_result',
  severity: 'medium',
  description: 'a call that never got a result',
  *check({ run, calls }) {
    // A note says why there is none: the call awaits approval, was cut off, or its result was left out of a range.
    const open = yield* filtering(calls, ({ result, note }) => result === undefined && note === undefined);
    // While a run goes on, any call may still be at work.
    if (open.length === 0 || run.status === 'running') return;
    const turns = yield* lastTurns(run);
    // A log of one request and its response ends on a call as a matter of course. An agent's session does not.
    const hasStopped = run.status !== 'success' && (run.meta?.cwd !== undefined || run.statusRecorded);
    const isLost = (call: ToolCallEvent): boolean => {
      if (NEEDS_NO_RESULT.test(call.name)) return false;
      return hasStopped || (turns.get(call.actor) ?? -1) > call.key;
    };
    for (const lost of yield* grouping(open, (call) => (isLost(call) ? call.name : undefined)))
      yield {
        message: `${subjectOf(lost[0])} was called${howOften(lost.length)} and gave no result.`,
        quoted: lost[0].key,
        events: lost.map(({ key }) => key),
      };
  },
};
