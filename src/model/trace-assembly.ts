import { addTo } from './maps.ts';
import { labelOf } from './records.ts';
import type { RunBuilder } from './run-builder.ts';
import { finish, type Steps } from './steps.ts';
import type { Diagnostic, Run, Trace } from './trace.ts';

/** Past this many, one last diagnostic counts the rest. */
const MAX_DIAGNOSTICS = 1000;

/** While a stream is open, a longer run is not read again: the page would stall. */
export const MAX_REREAD_RECORDS = 20_000;

/** A page fetches the builder of runs along with its first reader, so it is passed in and may come late. */
export interface BuilderParts {
  RunBuilder?: typeof RunBuilder;
}

/** All that a `TraceBuilder` does. */
export class TraceAssembly {
  readonly trace: Trace = { format: '', runs: [], diagnostics: [], wrappers: [], revision: 0 };
  /** The input is shown as it comes. A reader that had to guess may then read a run again, once it knows better. */
  isLive = false;
  /** The flush under way is the last: the input has ended. */
  isEnding = false;
  /** How many times runs have left the trace or been replaced. */
  removals = 0;
  readonly #parts: BuilderParts;
  readonly #timesIdUsed = new Map<string, number>();
  readonly #markChanged = (run: RunBuilder): void => void this.#changed.push(run);
  /** The records that `unknown` put in each run, which its reader knows nothing of. */
  readonly #strays = new Map<RunBuilder, unknown[]>();
  #builders: RunBuilder[] = [];
  #runCount = 0;
  #changed: RunBuilder[] = [];
  #unknownBeforeFirstRun: unknown[] = [];
  readonly #unlisted = new WeakSet<Diagnostic>();
  #unlistedDiagnostics = 0;

  constructor(parts: BuilderParts) {
    this.#parts = parts;
  }

  startRun(provider: string, id = `run-${this.#runCount + 1}`): RunBuilder {
    const builder = this.#newRun(this.#uniqueId(id), provider);
    this.#list(builder);
    this.#runCount++;
    if (this.#unknownBeforeFirstRun.length > 0)
      for (const record of this.#unknownBeforeFirstRun.splice(0)) this.unknown(record);
    return builder;
  }

  /**
   * For work that grows with the input, as the last act of a reader's `read`, `flush` or `end`. It is done after the call
   * has returned and before any reader is called again, and by a page in slices. Inside such work, it is done at once.
   */
  perform(steps: Steps): void {
    finish(steps);
  }

  /** Puts a new run in the place of `old`, for `read` to fill from the same records. */
  rereadRun(old: RunBuilder, read: (run: RunBuilder) => void): void {
    const { runs } = this.trace;
    const builder = this.#newRun(old.run.id, old.run.provider);
    runs[runs.lastIndexOf(old.run)] = builder.run;
    this.#builders[this.#builders.lastIndexOf(old)] = builder;
    this.removals++;
    read(builder);
    for (const record of this.#strays.get(old) ?? []) this.#addStray(builder, record);
    this.#strays.delete(old);
  }

  /** Takes runs out of the trace. One that its reader goes on with comes back. */
  dropRuns(dropped: ReadonlySet<Run>): void {
    const { runs } = this.trace;
    for (const run of runs.splice(0))
      if (dropped.has(run)) this.#timesIdUsed.delete(run.id);
      else runs.push(run);
    for (const builder of this.#builders) {
      builder.isDropped = dropped.has(builder.run);
      if (builder.isDropped) this.#strays.delete(builder);
    }
    this.#builders = this.#builders.filter(({ isDropped }) => !isDropped);
    this.#changed = this.#changed.filter(({ isDropped }) => !isDropped);
    this.removals++;
  }

  /** Takes back runs that were misread, whose records are about to be read again. */
  retractRuns(runs: ReadonlySet<Run>): void {
    this.dropRuns(runs);
    this.#runCount -= runs.size;
  }

  /** Adds a run that is already whole. */
  adoptRun(run: Run): void {
    this.#runCount++;
    const id = this.#uniqueId(run.id);
    this.trace.runs.push(id === run.id ? run : { ...run, id });
  }

  /** Keeps a record that belongs to no run as an unknown event of the latest one. */
  unknown(record: unknown): void {
    const latest = this.#builders.at(-1);
    if (latest === undefined) this.#unknownBeforeFirstRun.push(record);
    else this.#addStray(latest, record);
  }

  diagnose(diagnostic: Diagnostic): void {
    const { diagnostics } = this.trace;
    if (diagnostics.length < MAX_DIAGNOSTICS && this.#unlistedDiagnostics === 0) diagnostics.push(diagnostic);
    else this.#countUnlisted(diagnostic, true);
  }

  /** Takes back a diagnostic that later records have answered. */
  withdraw(diagnostic: Diagnostic): void {
    const { diagnostics } = this.trace;
    if (this.#unlisted.has(diagnostic)) return this.#countUnlisted(diagnostic, false);
    const index = diagnostics.indexOf(diagnostic);
    if (index >= 0) diagnostics.splice(index, 1);
  }

  /** Makes what has been added so far consistent, at a cost that follows what changed. */
  commit(inputEnded: boolean): void {
    finish(this.committing(inputEnded));
  }

  *committing(inputEnded: boolean): Steps {
    const changed = this.#changed;
    this.#changed = [];
    for (const builder of changed) {
      if (!builder.isDropped) continue;
      builder.isDropped = false;
      builder.run.id = this.#uniqueId(builder.run.id);
      this.#list(builder);
    }
    let settled = 0;
    for (const run of inputEnded ? this.#builders : changed) {
      run.settle(inputEnded);
      if (++settled % 1024 === 0) yield;
    }
    this.trace.revision++;
  }

  #newRun(id: string, provider: string): RunBuilder {
    if (this.#parts.RunBuilder === undefined) throw new Error('A run was started before its reader had loaded.');
    return new this.#parts.RunBuilder(id, provider, this.#markChanged);
  }

  #list(builder: RunBuilder): void {
    this.trace.runs.push(builder.run);
    this.#builders.push(builder);
  }

  #addStray(builder: RunBuilder, record: unknown): void {
    builder.begin(record);
    builder.unknown(labelOf(record), record);
    addTo(this.#strays, builder, record);
  }

  #countUnlisted(diagnostic: Diagnostic, isAdded: boolean): void {
    const { diagnostics } = this.trace;
    if (this.#unlistedDiagnostics > 0) diagnostics.pop();
    if (isAdded) this.#unlisted.add(diagnostic);
    this.#unlistedDiagnostics += isAdded ? 1 : -1;
    if (this.#unlistedDiagnostics > 0)
      diagnostics.push({ message: `${this.#unlistedDiagnostics} more problems are not listed.` });
  }

  #uniqueId(wanted: string): string {
    let id = wanted;
    for (let uses = this.#timesIdUsed.get(id); uses !== undefined; uses = this.#timesIdUsed.get(id)) {
      this.#timesIdUsed.set(id, uses + 1);
      id = `${id}-${uses + 1}`;
    }
    this.#timesIdUsed.set(id, 1);
    return id;
  }
}
