import { asObject, type JsonObject } from '../../json/values.ts';
import { eachInSteps } from '../../model/each-in-steps.ts';
import { deleteWhere } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import { finish, type Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import { Copies } from './copies.ts';
import { isEarlyHeader } from './detect.ts';
import { lineageOf, type Lineage } from './lineage.ts';
import { Thread } from './thread.ts';

interface Rollout {
  lineage: Lineage;
  thread?: Thread;
  held: JsonObject[];
  /** In a live trace: it was shown before the thread that it comes from, and keeps its records to be read again. */
  isOrphan?: boolean;
  copies: Copies;
  repeated: number;
}

/** Sorts records into threads. One that comes from another waits for it, since the files come in any order. */
export class Rollouts {
  readonly #builder: TraceBuilder;
  readonly #byId = new Map<string | undefined, Rollout>();
  /** The threads that orphans come from. */
  readonly #awaited = new Set<string | undefined>();
  #waiting: Rollout[] = [];
  #current: Rollout | undefined;
  /** A fork copies its source's `session_meta` straight after its own. */
  #copyExpected: string | undefined;

  constructor(builder: TraceBuilder) {
    this.#builder = builder;
  }

  nextFile(): void {
    this.#current = this.#copyExpected = undefined;
  }

  pauseFile(): () => void {
    const [current, copyExpected] = [this.#current, this.#copyExpected];
    return () => {
      this.#current = current?.thread?.run.isDropped ? undefined : current;
      this.#copyExpected = copyExpected;
    };
  }

  prune(): void {
    deleteWhere(this.#byId, ({ thread }) => thread?.run.isDropped);
    if (this.#current?.thread?.run.isDropped) this.#current = undefined;
  }

  read(record: JsonObject): void {
    const { type } = record;
    const meta =
      type === 'session_meta' ? asObject(record.payload) : type === undefined && isEarlyHeader(record) && record;
    const lineage = meta ? lineageOf(meta) : undefined;
    if (lineage !== undefined && (lineage.id === undefined || lineage.id !== this.#copyExpected))
      (this.#current = this.#byId.get(lineage.id) ?? this.#add(lineage)).copies.startLog();
    this.#copyExpected = lineage?.source;
    (this.#current ??= this.#add(lineageOf({}))).copies.read(record);
  }

  end(): void {
    for (const rollout of this.#byId.values()) {
      rollout.copies.endLog();
      rollout.thread?.repeated(rollout.repeated);
    }
  }

  *flush(): Steps {
    for (const rollout of this.#waiting.splice(0)) {
      // A set, so that a cycle ends.
      const line = new Set([rollout]);
      for (const { lineage } of line) {
        const above = this.#byId.get(lineage.parent ?? lineage.source);
        if (above !== undefined && above.thread === undefined) line.add(above);
      }
      for (const each of [...line].reverse()) yield* this.#open(each);
      if (isDue()) yield;
    }
  }

  #add(lineage: Lineage): Rollout {
    const copies = new Copies(
      {
        read(record): void {
          if (rollout.thread === undefined || rollout.isOrphan) rollout.held.push(record);
          rollout.thread?.read(record);
        },
        repeated: (count) => (rollout.repeated += count),
      },
      true,
    );
    const rollout: Rollout = { lineage, held: [], copies, repeated: 0 };
    if (lineage.id !== undefined) this.#byId.set(lineage.id, rollout);
    if (this.#awaited.delete(lineage.id)) this.#recall(lineage.id);
    if (lineage.source === undefined || this.#byId.get(lineage.parent ?? lineage.source)?.thread)
      finish(this.#open(rollout));
    else this.#waiting.push(rollout);
    return rollout;
  }

  /** The thread that some orphans come from has come. Their runs go, and they wait again. */
  #recall(id: string | undefined): void {
    const orphans = [...this.#byId.values()].filter(({ isOrphan }) => isOrphan);
    const own = orphans.filter(({ lineage }) => (lineage.parent ?? lineage.source) === id);
    const runs = new Set(own.flatMap(({ thread }) => thread?.run.run ?? []));
    for (const orphan of orphans) {
      if (orphan.thread === undefined || !runs.has(orphan.thread.run.run)) continue;
      orphan.thread = undefined;
      this.#waiting.push(orphan);
    }
    this.#builder.retractRuns(runs);
  }

  *#open(rollout: Rollout): Steps {
    if (rollout.thread !== undefined) return;
    const { lineage } = rollout;
    const host = this.#byId.get(lineage.parent)?.thread ?? this.#builder.startRun('openai', lineage.id);
    const thread = (rollout.thread = new Thread(host, lineage, this.#byId.has(lineage.source)));
    const above = lineage.parent ?? lineage.source;
    const isMissing = above !== undefined && lineage.id !== undefined && !this.#byId.has(above);
    rollout.isOrphan = this.#builder.isLive && (isMissing || this.#byId.get(lineage.parent)?.isOrphan === true);
    if (rollout.isOrphan && isMissing) this.#awaited.add(above);
    yield* eachInSteps(rollout.isOrphan ? rollout.held : rollout.held.splice(0), (record) => thread.read(record));
  }
}
