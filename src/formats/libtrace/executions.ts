// Files are appended to, ids start again with each process, and no line names its process. This tells them apart.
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

export function noteCallees({ callers }: Execution, caller: Call): void {
  for (const callee of calleesOf(caller)) {
    const id = callIdOf(callee);
    if (!callers.has(id)) callers.set(id, { caller, fnId: callee.fnId });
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
  readonly isWhole: boolean;

  constructor(waiting: Call[]) {
    for (const call of waiting) this.count(call, 1);
    const ids = new Set(waiting.map(({ id }) => id));
    this.isWhole = waiting.every(({ id }) => id === 1 || ids.has(id - 1));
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
function fill(execution: Execution, sequences: Sequence[], evidence: Evidence | undefined): Call[] {
  const candidates: { call: Call; sequence: Sequence }[] = [];
  for (const sequence of sequences) {
    const { calls, next, restarts } = sequence;
    for (let index = next, call = calls[index]; call?.restarts === restarts; call = calls[++index])
      if (call.execution === undefined) candidates.push({ call, sequence });
  }
  const taken: Call[] = [];
  const stopped = new Set<Sequence>();
  for (const { call, sequence } of candidates.sort((left, right) => left.call.id - right.call.id)) {
    if (stopped.has(sequence)) continue;
    const isFirst = execution.calls.size === 0;
    if (!isFirst && (execution.calls.has(call.id) || evidence?.allows(execution, call) === false)) {
      stopped.add(sequence);
      continue;
    }
    execution.calls.set(call.id, call);
    call.execution = execution;
    noteCallees(execution, call);
    evidence?.count(call, -1);
    taken.push(call);
  }
  return taken;
}

/** Puts each waiting call into the earliest execution that can have made it, and returns those calls. */
export function placeCalls(sequences: Sequence[], executions: Execution[]): Call[] {
  const waiting = sequences.length > 1 ? sequences.flatMap(({ calls, next }) => calls.slice(next)) : [];
  const idsRepeat = new Set(waiting.map(({ id }) => id)).size < waiting.length;
  const evidence = idsRepeat ? new Evidence(waiting) : undefined;
  const placed: Call[][] = [];
  let open = sequences;
  while ((open = open.filter(({ calls, next }) => next < calls.length)).length > 0) {
    const index = open.reduce((least, { earliest }) => Math.min(least, earliest), executions.length);
    const execution = (executions[index] ??= newExecution(`run-${index + 1}`));
    const due = open.filter(({ earliest }) => earliest === index);
    placed.push(fill(execution, due, evidence));
    for (const sequence of due) {
      const { calls } = sequence;
      while (calls[sequence.next]?.execution !== undefined) sequence.next++;
      const head = calls[sequence.next];
      if (head === undefined) continue;
      sequence.earliest++;
      sequence.restarts = head.restarts;
    }
  }
  return placed.flat();
}
