import { labelOf, titleOf } from '../../view/labels.ts';
import type { Alignment, Pair } from './align.ts';
import { changesBetween, maskStep, seenAs, type Change, type Mask } from './changes.ts';
import type { Step } from './steps.ts';

/** A pair as it may be shown. */
export interface ShownPair extends Pair {
  changes: Change[];
}

export function showPair(pair: Pair, { fieldsOf }: Alignment, maskBefore: Mask, maskAfter: Mask): ShownPair {
  const before = pair.before && maskStep(pair.before, maskBefore);
  const after = pair.after && maskStep(pair.after, maskAfter);
  const changes =
    pair.type === 'changed' && pair.before && pair.after && before && after
      ? changesBetween(seenAs(pair.before, before, fieldsOf), seenAs(pair.after, after, fieldsOf))
      : [];
  return { type: pair.type, before, after, changes };
}

/** A step on one line. */
export interface StepSummary {
  title: string;
  label: string;
  /** The start of a call's result or error. */
  outcome?: string;
  isError?: true;
}

export function summaryOf({ event, result }: Step): StepSummary {
  const outcome = result === undefined ? undefined : labelOf(result);
  return {
    title: titleOf(event),
    label: labelOf(event),
    ...(outcome !== undefined && { outcome }),
    ...((result ?? event).isError === true && { isError: true }),
  };
}
