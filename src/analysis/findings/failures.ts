// What the rules about failure share, so that one failure makes one finding.
import type { EventKey, TraceEvent } from '../../model/events.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { Attempt, Run } from '../../model/trace.ts';
import { wasDeclined } from '../activity/outcomes.ts';
import type { Activity } from '../activity/types.ts';
import { grouping, type Group } from './grouping.ts';
import type { RuleContext, RuleReport, Severity } from './types.ts';

/** Two tries at a tool are ordinary exploration; a runtime that numbers its attempts means to retry. */
const MIN_INFERRED_ATTEMPTS = 3;

/** The failed commands whose last program later ran well in another line, such as one that pipes it into `tail`. */
function* commandsMadeGood({ commands }: Activity): Steps<Set<EventKey>> {
  const succeeded = new Set<string | undefined>();
  const madeGood = new Set<EventKey>();
  for (const { invocations, status, event } of commands.toReversed()) {
    const programs = invocations.map(({ program, args }) => [program, ...args].join(' '));
    if (status === 'succeeded') for (const program of programs) succeeded.add(program);
    else if (succeeded.has(programs.at(-1))) madeGood.add(event);
    if (isDue()) yield;
  }
  return madeGood;
}

/** The tries at things that never worked. While a run goes on, another try may still come. */
export function* exhaustedAttempts({ run, activity }: RuleContext): Steps<Group<Attempt>[]> {
  if (run.status === 'running') return [];
  let madeGood: Set<EventKey> | undefined;
  const exhausted: Group<Attempt>[] = [];
  for (const attempts of yield* grouping(run.attempts, ({ group }) => String(group))) {
    if (isDue()) yield;
    const last = attempts.at(-1);
    const failure = run.events[last?.failure ?? -1];
    if (last?.status !== 'error' || failure?.recovered) continue;
    // A search that finds nothing fails without a word.
    if (failure?.kind === 'tool_result' && (failure.text === '' || wasDeclined(failure))) continue;
    if (attempts.length < (last.inferred ? MIN_INFERRED_ATTEMPTS : 2)) continue;
    if (failure?.kind !== 'tool_result' || !(madeGood ??= yield* commandsMadeGood(activity)).has(failure.call ?? -1))
      exhausted.push(attempts);
  }
  return exhausted;
}

/** What failed, as the subject of a sentence. */
export function subjectOf(event: TraceEvent): string {
  if (event.kind === 'tool_result' || event.kind === 'tool_call') return event.name || 'A tool';
  if (event.kind === 'span') return event.type === 'model' ? 'A model call' : event.name;
  return event.kind === 'step' && event.type === 'model.error' ? 'A model call' : 'A step';
}

/** A mishap that a later attempt made good matters less. */
export const unlessRecovered = (event: TraceEvent | undefined): Severity | undefined =>
  event?.recovered ? 'low' : undefined;

/** A reply that went wrong. Where a runtime says so, its verdict is another event. */
export interface FlawedReply {
  verdict: TraceEvent;
  reply: TraceEvent;
}

/** The replies with a note, and those that a runtime put in a category that means the same. */
export function* repliesWith({ events }: Run, note: string, category: string): Steps<FlawedReply[]> {
  const found: FlawedReply[] = [];
  let response: TraceEvent | undefined;
  for (const event of events) {
    if (isDue()) yield;
    if (event.kind === 'step') {
      if (event.phase === 'response') response = event;
      if (event.category !== category || !event.isError || event.phase === 'end') continue;
      found.push({
        verdict: event,
        reply: response !== undefined && response.attempt === event.attempt ? response : event,
      });
    } else if (event.note === note && event.kind !== 'output' && event.kind !== 'tool_result')
      found.push({ verdict: event, reply: event });
  }
  return found;
}

/** The fields of a report about such a reply. */
export const about = ({ verdict, reply }: FlawedReply): Omit<RuleReport, 'message'> => ({
  severity: unlessRecovered(verdict),
  quoted: reply.key,
  events: [...new Set([reply.key, verdict.key])],
});
