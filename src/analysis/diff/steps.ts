import type { EventKey, SpanEvent, TraceEvent } from '../../model/events.ts';
import type { Attempt, Run } from '../../model/trace.ts';
import { dialogueOf, hasConversation, isSpan } from '../../view/dialogue.ts';
import { systemPromptOf } from '../../view/labels.ts';
import { readingOrder } from '../../view/reading-order.ts';
import { spanOrder } from '../../view/tree-order.ts';

/** What is aligned: an event or, so that parallel calls may be answered in any order, a call with its result. */
export interface Step {
  event: TraceEvent;
  result?: TraceEvent;
  /** Under sub-agents or spans, from 0. */
  depth: number;
}

/** A run, or one attempt in it. */
export interface Side {
  run: Run;
  attempt?: Attempt;
}

export interface ComparedSteps {
  before: Step[];
  after: Step[];
  /** Both runs were recorded in the same way, so what only that way records can be compared too. */
  isAlike: boolean;
  /** How many events of each run were left out, since the other's log has no place for them. */
  leftOut: [before: number, after: number];
}

function stepsOf(placed: Iterable<Step>, events: readonly TraceEvent[]): Step[] {
  const results = new Map<EventKey | undefined, TraceEvent>();
  for (const event of events)
    if (event.kind === 'tool_result' && !results.has(event.call)) results.set(event.call, event);
  const calls = new Set(events.filter(({ kind }) => kind === 'tool_call').map(({ key }) => key));
  const steps: Step[] = [];
  for (const { event, depth } of placed) {
    if (event.kind === 'tool_call') steps.push({ event, result: results.get(event.key), depth });
    else if (event.kind !== 'tool_result' || !calls.has(event.call ?? NaN) || results.get(event.call) !== event)
      steps.push({ event, depth });
  }
  return steps;
}

export function attemptSteps(run: Run, attempt: Attempt): Step[] {
  const events = attempt.events.flatMap((key) => run.events[key] ?? []);
  // A step lifted out of a failed span says again what the span does.
  const own = events.filter((event) => event.kind !== 'step' || event.span === undefined);
  return stepsOf(readingOrder(own), own);
}

function conversationOf(run: Run): Step[] {
  const system = systemPromptOf(run);
  // Reasoning that was encrypted or withheld says nothing that could be compared.
  const events = dialogueOf(run.events).filter((event) => event.kind !== 'reasoning' || event.text !== '');
  return stepsOf(readingOrder(system === undefined ? events : [system, ...events]), events);
}

function spanTreeOf({ events }: Run): Step[] {
  const spans = events.filter(isSpan);
  const { nodes, depths } = spanOrder(spans);
  const tree = Array.from(nodes, (node, place) => ({ event: spans[node] as SpanEvent, depth: depths[place] ?? 0 }));
  const others = events.filter((event) => !isSpan(event) && event.span === undefined);
  return tree.concat(stepsOf(readingOrder(others), others) as typeof tree);
}

/** The spans that a conversation says nothing of: retrievals, queries, a program's own work. */
function untoldSpans(run: Run, conversation: readonly Step[]): Step[] {
  const told = new Set(conversation.flatMap(({ event, result }) => [event.key, event.span, result?.span]));
  return spanTreeOf(run).filter(
    ({ event }) => isSpan(event) && !told.has(event.key) && event.type !== 'model' && event.type !== 'agent',
  );
}

/** A note that the runtime made for itself. */
function isNote({ event }: Step): boolean {
  return event.kind === 'unknown' || (event.kind === 'step' && event.phase === undefined && event.level === 'info');
}

/** The names of the spans, steps and unread records in a run, which are those of whatever recorded it. */
function vocabularyOf({ events }: Run): Set<string> {
  const names = new Set<string>();
  for (const event of events) {
    if (event.kind === 'span') names.add(event.name);
    else if (event.kind === 'unknown') names.add(event.label);
    else if (event.kind === 'step' && event.level === 'info') names.add(event.type);
  }
  return names;
}

function stepsOfRun(run: Run, other: Run, isAlike: boolean): [steps: Step[], leftOut: number] {
  const isTree = ({ events }: Run): boolean => events.some(isSpan) && !hasConversation(events);
  const hasSpans = run.events.some(isSpan);
  const asTree = isTree(run) || (hasSpans && isTree(other));
  const told = asTree ? spanTreeOf(run) : conversationOf(run);
  const untold = asTree || !hasSpans ? [] : untoldSpans(run, told);
  const steps = isAlike ? told.concat(untold) : told.filter((step) => !isNote(step));
  return [steps, told.length + untold.length - steps.length];
}

/** What two sides have that can be compared, in an order that does not depend on the format. */
export function comparedSteps(before: Side, after: Side): ComparedSteps {
  const names = vocabularyOf(before.run);
  const isAlike = [...vocabularyOf(after.run)].some((name) => names.has(name));
  const of = ({ run, attempt }: Side, other: Side): [Step[], number] =>
    attempt === undefined ? stepsOfRun(run, other.run, isAlike) : [attemptSteps(run, attempt), 0];
  const [left, right] = [of(before, after), of(after, before)];
  return { before: left[0], after: right[0], isAlike, leftOut: [left[1], right[1]] };
}
