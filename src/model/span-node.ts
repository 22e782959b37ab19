import type { SpanEvent, TraceEvent } from './events.ts';
import type { Usage } from './usage.ts';

/** What a span can hold that a wrapper around it may repeat. Bits. */
export const HOLDS = { usage: 1, cost: 2, modelCall: 4, prompt: 8, reply: 16 } as const;

export type Spent = Pick<SpanEvent, 'usage' | 'cost'>;

/** What is known of a span while its trace is being read. */
export class SpanNode {
  readonly event: SpanEvent;
  parentId: string | undefined = undefined;
  parent: this | undefined = undefined;
  children: this[] | undefined = undefined;
  /** As stated, whether or not it counts. */
  usage: Usage | undefined = undefined;
  cost: number | undefined = undefined;
  /** `HOLDS` bits: its own, those of all its descendants, and those of the descendants that are not inside a tool. */
  holds = 0;
  below = 0;
  near = 0;
  isCountedCall = false;
  isCountedRoot = false;
  /** What counts in it and its descendants. Only worked out within a span that restates some of that. */
  spent: Spent | undefined = undefined;
  /** The sum of its children's `spent`, less those in `unsummed`, which have changed since. */
  sum: Required<Spent> | undefined = undefined;
  unsummed: Set<SpanNode> | undefined = undefined;
  /** The parent whose `sum` holds its `spent`. */
  summedInto: SpanNode | undefined = undefined;
  /** A sibling that recorded the same model call. */
  twin: SpanNode | undefined = undefined;
  /** The result or step that was lifted out of its failure. */
  failure: TraceEvent | undefined = undefined;

  constructor(event: SpanEvent) {
    this.event = event;
  }

  get end(): number | undefined {
    const { time, duration = 0 } = this.event;
    return time === undefined ? undefined : time + Math.max(0, duration);
  }

  /** Whether what it states is also stated beneath it. A model call does not answer for what its tools did. */
  restates(what: number): boolean {
    return ((this.event.type === 'model' ? this.near : this.below) & what) !== 0;
  }
}

/** The order in which siblings ran. */
export function byStart({ event: left }: SpanNode, { event: right }: SpanNode): number {
  return (
    (left.time ?? left.order ?? 0) - (right.time ?? right.order ?? 0) ||
    (left.duration ?? 0) - (right.duration ?? 0) ||
    left.key - right.key
  );
}
