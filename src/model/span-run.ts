import type { SpanEvent } from './events.ts';
import { isDue } from './pace.ts';
import type { RunBuilder } from './run-builder.ts';
import { countExcess } from './span-excess.ts';
import { SpanFailures } from './span-failures.ts';
import { byStart, type SpanNode } from './span-node.ts';
import { SpanRetries } from './span-retries.ts';
import { rollUp } from './span-totals.ts';
import type { Steps } from './steps.ts';
import { toNanosecond } from './time.ts';

function hasFailedForGood({ isError, recovered }: SpanEvent): boolean {
  return isError === true && !recovered;
}

function isUnsettled({ parentId, event }: SpanNode): boolean {
  return parentId === undefined && (event.unfinished === true || hasFailedForGood(event));
}

/** Works out what a run's spans say of the run, at a cost that follows what changed. */
export class SpanRun {
  readonly #builder: RunBuilder;
  #failures: SpanFailures | undefined;
  #retries: SpanRetries | undefined;
  #roots = 0;
  /** The roots that are unfinished, or have failed for good so far. */
  #unsettled: Set<SpanNode> | undefined;
  #first: SpanNode | undefined;
  #hasWrappers = false;
  #lastCall: SpanNode | undefined;
  #latestStart = -Infinity;
  #mostOutput = -1;
  #earliest = Infinity;
  #latest = -Infinity;

  constructor(builder: RunBuilder) {
    this.#builder = builder;
  }

  /** The first root or, while there is none, the first span whose parent is missing. */
  get first(): SpanNode | undefined {
    return this.#first;
  }

  get latest(): number | undefined {
    return this.#latest > -Infinity ? this.#latest : undefined;
  }

  /** The main agent's last model call failed, and the run neither did anything more nor returned anything. */
  get #endsInFailedCall(): boolean {
    const call = this.#lastCall;
    if (call?.failure === undefined || call.failure.actor !== undefined) return false;
    const isLast = this.#latestStart < (call.end ?? 0) || this.#latestStart === call.event.time;
    return isLast && this.#first?.event.output === undefined;
  }

  /** Counts spans that are new, changed or newly linked. */
  *count(nodes: readonly SpanNode[]): Steps {
    if (this.#first?.parent !== undefined) this.#first = undefined;
    const wrappers: SpanNode[] = [];
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index] as SpanNode;
      rollUp(this.#builder.run, node, wrappers);
      this.#include(node);
      if (isDue()) yield;
    }
    // Before the first wrappers nothing has been summed, so no change can have made a sum stale.
    const changed = this.#hasWrappers ? nodes : [];
    if ((this.#hasWrappers ||= wrappers.length > 0)) yield* countExcess(this.#builder.run, wrappers, changed);
  }

  /** Settles failures, attempts and the outcome, once `nodes` are counted and lifted. `ended` holds each span once. */
  *conclude(nodes: readonly SpanNode[], ended: readonly SpanNode[]): Steps {
    const { run } = this.#builder;
    const failed: SpanNode[] = [];
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index] as SpanNode;
      if (node.event.isError ?? this.#failures?.failedWithin(node)) failed.push(node);
      if (isUnsettled(node)) (this.#unsettled ??= new Set()).add(node);
      if (isDue()) yield;
    }
    if (failed.length > 0 || this.#failures !== undefined) {
      yield* (this.#retries ??= new SpanRetries(run)).update(ended);
      yield* (this.#failures ??= new SpanFailures(run)).update(failed);
    }
    let isUnfinished = false;
    let hasFailed = false;
    if (this.#unsettled !== undefined)
      for (const node of this.#unsettled) {
        if (isDue()) yield;
        if (!isUnsettled(node)) this.#unsettled.delete(node);
        else {
          isUnfinished ||= node.event.unfinished === true;
          hasFailed ||= hasFailedForGood(node.event);
        }
      }
    const isRootless = this.#roots === 0;
    // Without a root the run is judged by how it ends, but a failed child must not fail it.
    this.#builder.unfinished(isUnfinished || (isRootless && run.errors.length > 0 && !this.#first?.event.isError));
    this.#builder.outcome(
      hasFailed ? 'error' : isUnfinished || isRootless || this.#endsInFailedCall ? undefined : 'success',
      this.#latest > this.#earliest ? toNanosecond(this.#latest - this.#earliest) : undefined,
    );
  }

  #include(node: SpanNode): void {
    const isRoot = node.parentId === undefined;
    this.#roots += Number(isRoot) - Number(node.isCountedRoot);
    node.isCountedRoot = isRoot;
    const { time, model, type } = node.event;
    // The run's model is the one that wrote the longest reply, rather than an embedder or a guard.
    const output = node.usage?.output ?? 0;
    if (model !== undefined && type === 'model' && output > this.#mostOutput) {
      this.#builder.run.model = model;
      this.#mostOutput = output;
    }
    if (time !== undefined) {
      this.#earliest = Math.min(this.#earliest, time);
      const end = node.end ?? time;
      this.#latest = Math.max(this.#latest, end);
      this.#latestStart = Math.max(this.#latestStart, time);
      if (node.isCountedCall && end >= (this.#lastCall?.end ?? end)) this.#lastCall = node;
    }
    if (node.parent !== undefined) return;
    const first = (this.#first ??= node);
    if ((Number(!isRoot) - Number(first.parentId !== undefined) || byStart(node, first)) < 0) this.#first = node;
  }
}
