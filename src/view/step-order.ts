import type { EventKey } from '../model/events.ts';
import type { Run } from '../model/trace.ts';
import { isSpan } from './dialogue.ts';
import { SYSTEM_PROMPT_KEY } from './labels.ts';
import { censusOf } from './run-census.ts';
import { spanOrder } from './tree-order.ts';

/** A run's events in the order in which one steps through them: spans as in their tree, then the rest as they came. */
export class StepOrder {
  readonly #run: Run;
  /** The keys of the spans, in order. */
  readonly #spans: Int32Array;

  constructor(run: Run) {
    const spans = censusOf(run).spans > 0 ? run.events.filter(isSpan) : [];
    this.#run = run;
    this.#spans = spanOrder(spans).nodes.map((node) => spans[node]?.key ?? 0);
  }

  /** Undefined stands for the run itself, which comes before its first event. */
  beside(key: EventKey | undefined, step: 1 | -1): EventKey | undefined {
    const spans = this.#spans;
    if (key !== undefined && this.#run.events[key]?.kind !== 'span')
      return this.#otherFrom(key + step, step) ?? (step < 0 ? spans.at(-1) : undefined);
    const position = (key === undefined ? -1 : spans.indexOf(key)) + step;
    return position === spans.length ? this.#otherFrom(SYSTEM_PROMPT_KEY, 1) : spans[position];
  }

  /** The nearest that is no span, from a key on. */
  #otherFrom(start: EventKey, step: 1 | -1): EventKey | undefined {
    const { events, system } = this.#run;
    for (let key = start; key >= SYSTEM_PROMPT_KEY && key < events.length; key += step)
      if (key === SYSTEM_PROMPT_KEY ? system : events[key]?.kind !== 'span') return key;
    return undefined;
  }
}
