import type { RunBuilder } from '../model/run-builder.ts';
import { finish, type Steps } from '../model/steps.ts';
import { TraceAssembly } from '../model/trace-assembly.ts';
import type { Problem } from './problem.ts';

/** A builder that knows which file is being read, so that no format's reader has to, and keeps their long work. */
export class FileBuilder extends TraceAssembly {
  #file: string | undefined;
  /** Unknown records wait for a run of their own file, rather than join the previous file's. */
  #strays: unknown[] | undefined;
  #unlistedUnreadable = 0;
  readonly #owed: Steps[] = [];
  #isPerforming = false;

  /** A reader has left work, which `catchUp` must do before any reader is called again. */
  get isBehind(): boolean {
    return this.#owed.length > 0;
  }

  override perform(steps: Steps): void {
    if (this.#isPerforming) finish(steps);
    else this.#owed.push(steps);
  }

  *catchUp(): Steps {
    this.#isPerforming = true;
    try {
      for (const steps of this.#owed.splice(0)) yield* steps;
    } finally {
      this.#isPerforming = false;
    }
  }

  enterFile(name: string | undefined): void {
    this.#placeStrays();
    this.#file = name;
    if (name !== undefined) this.#strays = [];
  }

  override startRun(provider: string, id?: string): RunBuilder {
    const run = super.startRun(provider, id);
    this.#placeStrays();
    return run;
  }

  override unknown(record: unknown): void {
    if (this.#strays === undefined) super.unknown(record);
    else this.#strays.push(record);
  }

  override diagnose(problem: Problem): void {
    const named = this.#file === undefined ? problem : { ...problem, message: `${this.#file}: ${problem.message}` };
    super.diagnose(named);
    // The diagnostic that counts the unlisted ones also counts what they skipped.
    const last: Problem | undefined = this.trace.diagnostics.at(-1);
    if (last !== undefined && last !== named) last.unreadable = this.#unlistedUnreadable += problem.unreadable ?? 0;
  }

  #placeStrays(): void {
    const strays = this.#strays;
    this.#strays = undefined;
    if (strays !== undefined) for (const record of strays) super.unknown(record);
  }
}
