import type { EventKey } from '../model/events.ts';
import { finish } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { isSpan } from './dialogue.ts';
import { SYSTEM_PROMPT_KEY } from './labels.ts';
import { interleave } from './reading-order.ts';
import { censusOf } from './run-census.ts';
import { spanOrder } from './tree-order.ts';

/** A run's events in the order in which one steps through them: spans as in their tree, then the rest as in a diagram. */
export class StepOrder {
  readonly #keys: EventKey[];

  constructor(run: Run) {
    const spans = run.events.filter(isSpan);
    const others = run.events.filter((event) => !isSpan(event));
    const inTurn = finish(interleave(others, censusOf(run)));
    this.#keys = Array.from(spanOrder(spans).nodes, (node) => spans[node]?.key ?? 0).concat(
      run.system ? SYSTEM_PROMPT_KEY : [],
      inTurn.map(({ key }) => key),
    );
  }

  /** The nearest that `shows` lets through. Undefined stands for the run itself, which comes before its first event. */
  beside(key: EventKey | undefined, step: 1 | -1, shows: (key: EventKey) => boolean): EventKey | undefined {
    let position = this.#keys.indexOf(key ?? NaN);
    let found: EventKey | undefined;
    do found = this.#keys[(position += step)];
    while (found !== undefined && !shows(found));
    return found;
  }
}
