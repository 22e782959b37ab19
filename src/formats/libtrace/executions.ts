// Files are appended to, ids start again with each process, and no line names its process. This tells them apart.
import { asList } from '../../json/values.ts';
import { isDue } from '../../model/pace.ts';
import { sortInSteps } from '../../model/sort-in-steps.ts';
import type { Steps } from '../../model/steps.ts';
import { calleesOf, type Call, type Execution } from './call.ts';
import { callIdOf } from './detect.ts';

/** Calls that are known to be in the order in which they were made: one function's, or a whole single-file log. */
export interface Sequence {
  calls: Call[];
  /** The index of the first call that is in no execution yet. */
  next: number;
  /** The earliest execution that this call can be in. */
  earliest: number;
  /** The `restarts` of the calls that can be in that execution. */
  restarts: number;
}

export function newExecution(traceId: string): Execution {
  return { traceId, calls: new Map(), callers: new Map() };
}

export function* noteCallees({ callers }: Execution, caller: Call): Steps {
  for (const callee of calleesOf(caller)) {
    const id = callIdOf(callee);
    if (!callers.has(id)) callers.set(id, { caller, fnId: callee.fnId });
    if (isDue()) yield;
  }
}

export function callerOf({ callers }: Execution, { id, fnId }: Call): Call | undefined {
  const listing = callers.get(id);
  return listing?.fnId === fnId ? listing.caller : undefined;
}

const keyOf = (id: number, fnId: unknown): string => `${id} ${typeof fnId === 'string' ? fnId : ''}`;

/** What a whole folder says about calls that could belong to either of two executions. */
class Evidence {
  /** How many waiting calls with this id and function no waiting caller lists. */
  readonly #unlisted = new Map<string, number>();
  /** No id is missing, so no execution has a gap. */
  isWhole = true;

  /** Undefined unless some id is used twice, since only then is there any doubt. */
  static *of(sequences: Sequence[]): Steps<Evidence | undefined> {
    const waiting: Call[] = [];
    const ids = new Set<number>();
    for (const { calls, next } of sequences)
      for (const call of calls.slice(next)) {
        waiting.push(call);
        ids.add(call.id);
        if (isDue()) yield;
      }
    if (ids.size === waiting.length) return undefined;
    const evidence = new Evidence();
    for (const call of waiting) {
      evidence.count(call, 1);
      evidence.isWhole &&= call.id === 1 || ids.has(call.id - 1);
      if (isDue()) yield;
    }
    return evidence;
  }

  count(call: Call, change: number): void {
    this.#add(keyOf(call.id, call.fnId), change);
    for (const callee of calleesOf(call)) this.#add(keyOf(callIdOf(callee), callee.fnId), -change);
  }

  allows(execution: Execution, call: Call): boolean {
    if (execution.callers.has(call.id)) return callerOf(execution, call) !== undefined;
    if (this.isWhole && !execution.calls.has(call.id - 1)) return false;
    return (this.#unlisted.get(keyOf(call.id, call.fnId)) ?? 0) > 0;
  }

  #add(key: string, change: number): void {
    this.#unlisted.set(key, (this.#unlisted.get(key) ?? 0) + change);
  }
}

/** Takes from each sequence the calls that fit the execution, in order of id so that callers come first. */
function* fill(execution: Execution, sequences: Sequence[], evidence: Evidence | undefined, taken: Call[]): Steps {
  const candidates: { call: Call; sequence: Sequence }[] = [];
  for (const sequence of sequences) {
    const { calls, next, restarts } = sequence;
    for (let index = next, call = calls[index]; call?.restarts === restarts; call = calls[++index]) {
      if (call.execution === undefined) candidates.push({ call, sequence });
      if (isDue()) yield;
    }
  }
  const stopped = new Set<Sequence>();
  for (const { call, sequence } of yield* sortInSteps(candidates, (left, right) => left.call.id - right.call.id)) {
    if (isDue()) yield;
    if (stopped.has(sequence)) continue;
    const isFirst = execution.calls.size === 0;
    if (!isFirst && (execution.calls.has(call.id) || evidence?.allows(execution, call) === false)) {
      stopped.add(sequence);
      continue;
    }
    execution.calls.set(call.id, call);
    call.execution = execution;
    if (asList(call.call?.json.childInvocations).length > 0) yield* noteCallees(execution, call);
    evidence?.count(call, -1);
    taken.push(call);
  }
}

/** Puts each waiting call into the earliest execution that can have made it, and returns those calls. */
export function* placeCalls(sequences: Sequence[], executions: Execution[]): Steps<Call[]> {
  const evidence = sequences.length > 1 ? yield* Evidence.of(sequences) : undefined;
  const placed: Call[] = [];
  let open = sequences;
  while ((open = open.filter(({ calls, next }) => next < calls.length)).length > 0) {
    const index = open.reduce((least, { earliest }) => Math.min(least, earliest), executions.length);
    const execution = (executions[index] ??= newExecution(`run-${index + 1}`));
    const due = open.filter(({ earliest }) => earliest === index);
    yield* fill(execution, due, evidence, placed);
    for (const sequence of due) {
      const { calls } = sequence;
      while (calls[sequence.next]?.execution !== undefined) sequence.next++;
      const head = calls[sequence.next];
      if (head === undefined) continue;
      sequence.earliest++;
      sequence.restarts = head.restarts;
    }
  }
  return placed;
}
