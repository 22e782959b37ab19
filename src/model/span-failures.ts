import type { EventKey } from './events.ts';
import { addTo } from './maps.ts';
import { isDue } from './pace.ts';
import { sortInSteps } from './sort-in-steps.ts';
import type { SpanNode } from './span-node.ts';
import type { Steps } from './steps.ts';
import type { Attempt, Run } from './trace.ts';

const COMPARED_LENGTH = 200;

/** A message without its stack or the name of its class, which wrappers tend to change. */
function gistOf(error: string): string {
  return error.slice(0, COMPARED_LENGTH).replace(/^[\w.]*(?:Error|Exception): |\n[^]*/g, '');
}

function endsLast(child: SpanNode, lastEnd: number): boolean {
  return child.event.isError === true && (child.end ?? child.event.order ?? 0) >= lastEnd;
}

/** Keeps each failure in `run.errors` once, although a span, its ancestors and what was lifted from it all report it. */
export class SpanFailures {
  readonly #run: Run;
  /** For each span with a failure beneath it, the message of one. */
  readonly #errorBelow = new Map<SpanNode, string>();
  readonly #unrecovered = new Set<SpanNode>();
  readonly #walked = new Set<SpanNode>();
  /** Each failed span, by its own key and by that of what was lifted from its failure. */
  readonly #failedAs = new Map<EventKey, SpanNode>();
  readonly #openGroups = new Map<EventKey, Attempt[]>();
  readonly #inFlight = new Set<Attempt>();
  #seenAttempts = 0;

  constructor(run: Run) {
    this.#run = run;
  }

  /** `failed` are the new, changed or newly linked spans that failed, or within which something did. */
  *update(failed: readonly SpanNode[]): Steps {
    const affected = new Set<SpanNode>();
    for (const node of failed) {
      if (isDue()) yield;
      affected.add(node);
      if (node.event.isError && !this.#walked.has(node)) this.#unrecovered.add(node);
      if (node.event.isError) this.#failedAs.set(node.event.key, node).set((node.failure ?? node.event).key, node);
      const error = node.event.error ?? this.#errorBelow.get(node) ?? '';
      if (node.parent?.event.isError) affected.add(node.parent);
      for (let above = node.parent; above !== undefined && !this.#errorBelow.has(above); above = above.parent) {
        this.#errorBelow.set(above, error);
        if (above.event.isError) affected.add(above);
        if (isDue()) yield;
      }
    }
    if (affected.size > 0) yield* this.#relist(affected);
    yield* this.#recoverRetried();
    for (const node of failed) if (node.event.recovered ?? node.failure?.recovered) yield* this.#recover(node);
  }

  /** Only an attempt that succeeds recovers anything, so the other failures need not be looked at again. */
  *#recoverRetried(): Steps {
    const { attempts, events } = this.#run;
    for (const attempt of attempts.slice(this.#seenAttempts)) {
      addTo(this.#openGroups, attempt.group, attempt);
      this.#inFlight.add(attempt);
      if (isDue()) yield;
    }
    this.#seenAttempts = attempts.length;
    for (const attempt of this.#inFlight) {
      if (isDue()) yield;
      if (attempt.status !== 'running') this.#inFlight.delete(attempt);
      if (attempt.status !== 'success') continue;
      for (const { failure = -1 } of this.#openGroups.get(attempt.group) ?? []) {
        const node = this.#failedAs.get(failure);
        if (node !== undefined && events[failure]?.recovered) yield* this.#recover(node);
      }
      this.#openGroups.delete(attempt.group);
    }
  }

  failedWithin(node: SpanNode): boolean {
    return node.event.isError === true || this.#errorBelow.has(node);
  }

  *#relist(nodes: Set<SpanNode>): Steps {
    const { errors } = this.#run;
    let lowest = Infinity;
    for (const { event, failure } of nodes) lowest = Math.min(lowest, event.key, failure?.key ?? Infinity);
    // The list is in order, and what changes is nearly always at its end.
    const listed = new Set<EventKey>();
    for (const key of errors.splice(errors.findLastIndex((key) => key < lowest) + 1)) {
      listed.add(key);
      if (isDue()) yield;
    }
    for (const node of nodes) {
      if (isDue()) yield;
      const { event, failure } = node;
      listed.delete(event.key);
      if (failure !== undefined) listed.delete(failure.key);
      if (event.isError && !this.#onlyRepeats(node))
        listed.add(failure?.kind === 'tool_result' ? failure.key : event.key);
    }
    for (const key of yield* sortInSteps([...listed], (left, right) => left - right)) errors.push(key);
  }

  /** It failed with the words of a descendant, with none of its own, or because its last step did. */
  #onlyRepeats(node: SpanNode): boolean {
    const below = this.#errorBelow.get(node);
    if (below === undefined) return false;
    const { children = [], event } = node;
    const own = event.error ?? '';
    const echoes = (error = ''): boolean => error !== '' && own.includes(gistOf(error));
    if (own === '' || echoes(below)) return true;
    const lastEnd = children.reduce((last, child) => Math.max(last, child.end ?? child.event.order ?? 0), -Infinity);
    return children.some((child) => echoes(child.event.error) || endsLast(child, lastEnd));
  }

  /** What made a span fail is recovered with it. */
  *#recover(top: SpanNode): Steps {
    const pending = [top];
    for (const node of pending) {
      if (isDue()) yield;
      if (this.#walked.has(node)) continue;
      this.#walked.add(node);
      if (this.#unrecovered.delete(node)) node.event.recovered = true;
      if (node.failure !== undefined) node.failure.recovered = true;
      for (const child of node.children ?? []) {
        if (this.failedWithin(child)) pending.push(child);
        if (isDue()) yield;
      }
    }
  }
}
