import type { SpanEvent } from './events.ts';
import type { RunBuilder } from './run-builder.ts';
import { countExcess } from './span-excess.ts';
import { SpanFailures } from './span-failures.ts';
import { byStart, type SpanNode } from './span-node.ts';
import { SpanRetries } from './span-retries.ts';
import { rollUp } from './span-totals.ts';
import { toNanosecond } from './time.ts';

function hasFailedForGood({ isError, recovered }: SpanEvent): boolean {
  return isError === true && !recovered;
}

/** Works out what a run's spans say of the run, at a cost that follows what changed. */
export class SpanRun {
  readonly #builder: RunBuilder;
  #failures: SpanFailures | undefined;
  #retries: SpanRetries | undefined;
  readonly #roots = new Set<SpanNode>();
  /** The roots that are unfinished, or have failed for good so far. */
  #unsettled: SpanNode[] = [];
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
  count(nodes: readonly SpanNode[]): void {
    if (this.#first?.parent !== undefined) this.#first = undefined;
    const wrappers: SpanNode[] = [];
    const onWrapper = (node: SpanNode): void => void wrappers.push(node);
    for (const node of nodes) {
      if (node.parentId === undefined) this.#roots.add(node);
      else if (this.#roots.size > 0) this.#roots.delete(node);
      rollUp(this.#builder.run, node, onWrapper);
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
      if (node.parent !== undefined) continue;
      const first = (this.#first ??= node);
      if ((Number(node.parentId !== undefined) - Number(first.parentId !== undefined) || byStart(node, first)) < 0)
        this.#first = node;
    }
    if ((this.#hasWrappers ||= wrappers.length > 0)) countExcess(this.#builder.run, wrappers, nodes);
  }

  /** Settles failures, attempts and the outcome, once `nodes` are counted and lifted. `ended` holds each span once. */
  conclude(nodes: readonly SpanNode[], ended: readonly SpanNode[]): void {
    const { run } = this.#builder;
    const failed = nodes.filter((node) => node.event.isError ?? this.#failures?.failedWithin(node));
    if (failed.length > 0 || this.#failures !== undefined) {
      (this.#retries ??= new SpanRetries(run)).update(ended);
      (this.#failures ??= new SpanFailures(run)).update(failed);
    }
    const isUnsettled = ({ parentId, event }: SpanNode): boolean =>
      parentId === undefined && (event.unfinished === true || hasFailedForGood(event));
    this.#unsettled = this.#unsettled.concat(nodes).filter(isUnsettled);
    if (this.#unsettled.length > 1) this.#unsettled = [...new Set(this.#unsettled)];
    const isUnfinished = this.#unsettled.some(({ event }) => event.unfinished);
    const hasFailed = this.#unsettled.some(({ event }) => hasFailedForGood(event));
    const isRootless = this.#roots.size === 0;
    // Without a root the run is judged by how it ends, but a failed child must not fail it.
    this.#builder.unfinished(isUnfinished || (isRootless && run.errors.length > 0 && !this.#first?.event.isError));
    this.#builder.outcome(
      hasFailed ? 'error' : isUnfinished || isRootless || this.#endsInFailedCall ? undefined : 'success',
      this.#latest > this.#earliest ? toNanosecond(this.#latest - this.#earliest) : undefined,
    );
  }
}
