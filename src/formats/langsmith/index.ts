// LangSmith runs, nested, flat, or as posts and patches: https://docs.langchain.com/langsmith/run-data-format
import { asId, asList, asString, isObject, without, type JsonObject } from '../../json/values.ts';
import { deleteWhere, entryOf } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { spanFormat, type SpanMapper } from '../platforms/span-format.ts';
import { keepUnread } from '../spans/keep-unread.ts';
import type { SpanPeek } from '../spans/span-peek.ts';
import type { TraceCollector } from '../spans/trace-collector.ts';
import { isBatch, isRun, langsmithDetector } from './detect.ts';
import { spanOf, type RunIdentity } from './run.ts';

/** The id in the step of a dotted order that ends at `end`. A step is a time, a Z and an id. */
function idBefore(order: string, end: number): string | undefined {
  return end > 0 ? asId(order.slice(order.indexOf('Z', order.lastIndexOf('.', end - 1)) + 1, end)) : undefined;
}

class LangSmithMapper implements SpanMapper {
  readonly #spans: TraceCollector<RunIdentity>;
  readonly #builder: TraceBuilder;
  readonly #identities = new Map<string, RunIdentity>();
  /** A patch may come before its post, and a run that does not name its trace before its root. */
  #held: [run: JsonObject, identity: RunIdentity][] = [];
  /** Patches that were shown before their post, and are read again once it says what kind of run they patch. */
  readonly #untyped = new Map<RunIdentity, JsonObject>();

  constructor(spans: TraceCollector<RunIdentity>, builder: TraceBuilder) {
    this.#spans = spans;
    this.#builder = builder;
  }

  read(record: JsonObject): boolean {
    if (isRun(record) || record.operation === 'patch' || this.#identities.has(asId(record.id) ?? '')) {
      if (asList(record.child_runs).length > 0) this.#builder.perform(this.#readTrees([record]));
      else this.#held.push([record, this.#identify(record, undefined)]);
    } else if (isBatch(record)) {
      const rest = without(record, ['post', 'patch']);
      if (rest !== undefined) this.#builder.trace.wrappers.push(rest);
      this.#builder.perform(this.#readTrees(asList(record.post).concat(asList(record.patch))));
    } else return false;
    return true;
  }

  *flush(): Steps {
    for (const [run, identity] of this.#held) {
      if (isDue()) yield;
      if (identity.traceId === undefined) this.#inheritTrace(identity);
      const early = this.#untyped.size > 0 ? this.#untyped.get(identity) : undefined;
      if (identity.runType === undefined) this.#untyped.set(identity, { ...early, ...run });
      else if (early !== undefined) this.#untyped.delete(identity);
      this.#spans.collect(identity.traceId ?? identity.id, run, early ? { ...identity, early } : identity);
    }
    this.#held = [];
  }

  prune(): void {
    deleteWhere(this.#identities, ({ traceId }) => !this.#spans.has(traceId));
    for (const identity of this.#untyped.keys()) if (!this.#spans.has(identity.traceId)) this.#untyped.delete(identity);
  }

  *#readTrees(roots: unknown[]): Steps {
    const levels = [{ runs: roots, next: 0, parentId: undefined as string | undefined }];
    for (let level = levels.at(-1); level !== undefined; level = levels.at(-1)) {
      if (isDue()) yield;
      const run = level.runs[level.next++];
      if (level.next > level.runs.length) levels.pop();
      else if (!isObject(run)) keepUnread(this.#builder, run, 'a run');
      else {
        const identity = this.#identify(run, level.parentId);
        const children = asList(run.child_runs);
        // A record that held its subtree would make the export grow with the square of the depth.
        this.#held.push([children.length > 0 ? withoutChildren(run) : run, identity]);
        if (children.length > 0) levels.push({ runs: children, next: 0, parentId: identity.id });
      }
    }
  }

  #identify(run: JsonObject, parentId: string | undefined): RunIdentity {
    const order = asString(run.dotted_order) ?? '';
    const id = asId(run.id ?? run.run_id) ?? idBefore(order, order.length) ?? `run-${this.#identities.size + 1}`;
    const identity = entryOf(this.#identities, id, newIdentity);
    identity.parentId ??= asId(run.parent_run_id) ?? parentId ?? idBefore(order, order.lastIndexOf('.'));
    identity.traceId ??= asId(run.trace_id) ?? idBefore(order, order.indexOf('.'));
    identity.name = asId(run.name) ?? identity.name;
    identity.runType ??= asString(run.run_type);
    return identity;
  }

  /** A trace has the id of its root. */
  #inheritTrace(identity: RunIdentity): void {
    const ancestry = new Set<RunIdentity>();
    let traceId = identity.id;
    let run: RunIdentity | undefined = identity;
    while (run !== undefined && run.traceId === undefined && !ancestry.has(run)) {
      ancestry.add(run);
      traceId = run.parentId ?? run.id;
      run = this.#identities.get(traceId);
    }
    for (const descendant of ancestry) descendant.traceId = run?.traceId ?? traceId;
  }
}

function newIdentity(id: string): RunIdentity {
  return { id, traceId: undefined, parentId: undefined, name: undefined, runType: undefined };
}

function withoutChildren({ child_runs: _, ...run }: JsonObject): JsonObject {
  return run;
}

const peek: SpanPeek = {
  traceOf: (record) => (isRun(record) ? (record.trace_id ?? undefined) : undefined),
  idOf: (run) => run.id ?? run.run_id,
  parentOf: (run) => run.parent_run_id,
  startOf: (run) => run.start_time,
};

export const langsmith = spanFormat<RunIdentity>(langsmithDetector, {
  peek,
  createDecoder: () => ({ decode: spanOf }),
  createMapper: (spans, builder) => new LangSmithMapper(spans, builder),
});
