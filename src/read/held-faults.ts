import type { FileBuilder } from './file-builder.ts';
import type { Problem } from './problem.ts';

/** No more than this are listed anyway. */
const MAX_HELD_PROBLEMS = 1001;

/** A named file's faults wait until it shows a trace: a README is one diagnostic, not one a line. */
export class HeldFaults {
  readonly #builder: FileBuilder;
  #held: { problems: Problem[]; declined: unknown[] } | undefined;

  constructor(builder: FileBuilder, holds: boolean) {
    this.#builder = builder;
    if (holds) this.#held = { problems: [], declined: [] };
  }

  get isHolding(): boolean {
    return this.#held !== undefined;
  }

  report(problem: Problem): void {
    if (this.#held === undefined) this.#builder.diagnose(problem);
    else if (this.#held.problems.length < MAX_HELD_PROBLEMS) this.#held.problems.push(problem);
    else {
      const last = this.#held.problems[MAX_HELD_PROBLEMS - 1] ?? problem;
      last.unreadable = (last.unreadable ?? 0) + (problem.unreadable ?? 0);
    }
  }

  /** A record that the reader did not understand. */
  decline(value: unknown): void {
    if (this.#held === undefined) this.#builder.unknown(value);
    else this.#held.declined.push(value);
  }

  release(): void {
    const { problems = [], declined = [] } = this.#held ?? {};
    this.#held = undefined;
    for (const problem of problems) this.#builder.diagnose(problem);
    for (const value of declined) this.#builder.unknown(value);
  }
}
