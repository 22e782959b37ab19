import type { ReactiveControllerHost } from 'lit';
import { Accountant, type Account } from '../../src/analysis/account.ts';
import type { Steps } from '../../src/model/steps.ts';
import type { Trace } from '../../src/model/trace.ts';
import { differ } from './memo.ts';
import { SlicedTask } from './sliced-task.ts';

/** Gives an element the account of its trace. That of a large one is worked out in slices, and lags a moment behind. */
export class AccountController {
  readonly #accountant = new Accountant();
  readonly #task: SlicedTask;
  #known: { account: Account; inputs: unknown[] } | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#task = new SlicedTask(host);
  }

  of(trace: Trace): Account | undefined {
    const { revision, runs, diagnostics } = trace;
    const inputs = [trace, revision, runs.length, runs.at(-1)?.records.length, diagnostics.length];
    if (differ(inputs, this.#known?.inputs ?? [])) this.#task.attempt(this.#count(trace, inputs));
    return this.#known?.inputs[0] === trace ? this.#known.account : undefined;
  }

  *#count(trace: Trace, inputs: unknown[]): Steps {
    this.#known = { account: yield* this.#accountant.count(trace), inputs };
  }
}
