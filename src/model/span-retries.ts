import { textOf } from '../json/stringify.ts';
import { AttemptGroup } from './attempt-group.ts';
import { isDue } from './pace.ts';
import { sortInSteps } from './sort-in-steps.ts';
import { byStart, type SpanNode } from './span-node.ts';
import type { Steps } from './steps.ts';
import type { Run } from './trace.ts';

/** What tells apart the work of spans that record no input. */
const TARGET_ATTRIBUTES = ['url.full', 'http.url', 'http.target', 'http.path', 'db.query.text', 'db.statement'];

interface FailedWork {
  last: SpanNode;
  /** Set from the second try on. */
  group?: AttemptGroup;
}

function workOf({ event: { service = '', input, attributes } }: SpanNode): string {
  return service + textOf(input ?? TARGET_ATTRIBUTES.map((key) => attributes?.[key]));
}

function addAttempt(group: AttemptGroup, { event, failure }: SpanNode): void {
  const attempt = group.open(event);
  if (failure !== undefined) group.add(attempt, failure);
  if (event.duration !== undefined) attempt.duration = Math.max(0, event.duration);
  if (event.isError) group.fail(attempt, event);
  else group.succeed(attempt);
}

/** Infers attempts from sibling spans that do the same work one after another, until it succeeds. */
export class SpanRetries {
  readonly #run: Run;
  /** By the id of the parent, which may not have arrived, then by name, then by input. */
  readonly #failed = new Map<string | undefined, Map<string, Map<string, FailedWork>>>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** Takes each span once, when it has ended. Tool spans are left to the calls that are lifted from them. */
  *update(ended: readonly SpanNode[]): Steps {
    for (let index = 0; index < ended.length; index++) {
      const { event, parentId } = ended[index] as SpanNode;
      if (isDue()) yield;
      if (!event.isError || event.type === 'tool') continue;
      const byName = this.#failed.get(parentId) ?? new Map<string, Map<string, FailedWork>>();
      this.#failed.set(parentId, byName.set(event.name, byName.get(event.name) ?? new Map<string, FailedWork>()));
    }
    if (this.#failed.size === 0) return;
    const tries: SpanNode[] = [];
    for (let index = 0; index < ended.length; index++) {
      const node = ended[index] as SpanNode;
      if (this.#failuresLike(node) !== undefined) tries.push(node);
      if (isDue()) yield;
    }
    for (const node of yield* sortInSteps(tries, byStart)) {
      const failures = this.#failuresLike(node);
      if (failures !== undefined && (failures.size > 0 || node.event.isError)) this.#place(node, failures);
      if (isDue()) yield;
    }
  }

  #failuresLike({ parentId, event }: SpanNode): Map<string, FailedWork> | undefined {
    return this.#failed.get(parentId)?.get(event.name);
  }

  #place(node: SpanNode, failures: Map<string, FailedWork>): void {
    const { event } = node;
    const work = workOf(node);
    const earlier = failures.get(work);
    if (earlier === undefined) {
      if (event.isError) failures.set(work, { last: node });
      return;
    }
    // One that began before the other failed knew nothing of the failure.
    if ((event.time ?? Infinity) < (earlier.last.end ?? -Infinity)) return;
    if (earlier.group === undefined)
      addAttempt((earlier.group = new AttemptGroup(this.#run, event.name, true)), earlier.last);
    addAttempt(earlier.group, (earlier.last = node));
    if (!event.isError) failures.delete(work);
  }
}
