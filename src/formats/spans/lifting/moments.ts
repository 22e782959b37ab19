import { isDue } from '../../../model/pace.ts';
import { sortInSteps } from '../../../model/sort-in-steps.ts';
import { byStart, HOLDS } from '../../../model/span-node.ts';
import type { Steps } from '../../../model/steps.ts';
import type { RecordedSpan } from '../recorded-span.ts';

/** The start or end of a span that has something to lift. */
export interface Moment {
  span: RecordedSpan;
  isEnd: boolean;
  /** Only for ordering: never before the start of the tool that it is in, whatever the clocks say. */
  at: number;
}

/** Whether a span's input (`HOLDS.prompt`) or output (`HOLDS.reply`) may be part of the conversation. */
export function mayHold(span: RecordedSpan, side: number): boolean {
  const { type, input, output } = span.event;
  if (type === 'model') return (span.holds & side) !== 0;
  if ((side === HOLDS.prompt ? input : output) === undefined) return false;
  return type === 'agent' || (type === 'other' && span.parentId === undefined);
}

/** A wrapper says nothing that the model calls inside it do not say better. */
export function tells(span: RecordedSpan, side: number): boolean {
  return (span.near & side) === 0 && mayHold(span, side);
}

/** It does more than wrap the work of others. */
export function acts(span: RecordedSpan): boolean {
  const { type, isError } = span.event;
  return (
    type === 'tool' || (type === 'model' && isError === true) || tells(span, HOLDS.prompt) || tells(span, HOLDS.reply)
  );
}

function lifts(span: RecordedSpan): boolean {
  return acts(span) || mayHold(span, HOLDS.reply);
}

function inherit(span: RecordedSpan): void {
  const { parent, event } = span;
  const isInTool = parent?.event.type === 'tool';
  const outer = isInTool ? undefined : parent?.agent;
  span.tool = isInTool ? parent : parent?.tool;
  span.agent = event.type === 'agent' ? span : outer;
  span.agentDepth = (isInTool ? 0 : (parent?.agentDepth ?? 0)) + Number(event.type === 'agent');
}

function isOnTheWay({ isChanged, children, event }: RecordedSpan): boolean {
  return isChanged && (children !== undefined || event.type !== 'other');
}

function byMoment(left: Moment, right: Moment): number {
  return left.at - right.at;
}

/** In order of time and, where times are equal or missing, as nested. Tells each span which tool and agent it is in. */
export function* momentsOf(changed: readonly RecordedSpan[]): Steps<Moment[]> {
  const moments: Moment[] = [];
  let siblings: RecordedSpan[] = [];
  let anyLifts = false;
  for (let index = 0; index < changed.length; index++) {
    const span = changed[index] as RecordedSpan;
    if (!span.parent?.isChanged) siblings.push(span);
    anyLifts ||= lifts(span);
    if (isDue()) yield;
  }
  if (!anyLifts) return moments;
  let latest = -Infinity;
  let areTimed = true;
  const pending: (RecordedSpan | Moment)[] = [];
  for (;;) {
    if (siblings.length > 1) siblings = yield* sortInSteps(siblings, byStart);
    for (let span = siblings.pop(); span !== undefined; span = siblings.pop()) pending.push(span);
    const next = pending.pop();
    if (next === undefined) return areTimed ? yield* sortInSteps(moments, byMoment) : moments;
    if (isDue()) yield;
    if ('isEnd' in next) {
      // Clocks often have a wrapper end just before its last call.
      latest = Math.max(latest, next.at);
      if (next.span.event.type !== 'tool' && (next.span.near & HOLDS.reply) !== 0) next.at = latest;
      moments.push(next);
      continue;
    }
    inherit(next);
    if (lifts(next)) {
      const at = Math.max(next.event.time ?? -Infinity, next.tool?.event.time ?? -Infinity);
      areTimed &&= at > -Infinity;
      moments.push({ span: next, isEnd: false, at });
      if (!next.event.unfinished) pending.push({ span: next, isEnd: true, at: Math.max(at, next.end ?? at) });
    }
    const { children } = next;
    if (children !== undefined)
      for (let index = 0; index < children.length; index++) {
        const child = children[index] as RecordedSpan;
        if (isOnTheWay(child)) siblings.push(child);
        if (isDue()) yield;
      }
  }
}
