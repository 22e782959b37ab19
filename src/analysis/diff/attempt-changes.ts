import type { Attempt, Run } from '../../model/trace.ts';
import { asRetried } from './align.ts';
import { changesBetween, maskStep, type Change, type Mask, type Seen } from './changes.ts';
import { fieldsOf, type Field, type FieldName } from './fields.ts';
import { attemptSteps, type Step } from './steps.ts';

export interface AttemptChanges {
  changes: Change[];
  /** What both attempts have, unchanged. */
  unchanged: FieldName[];
}

const COMPARED: readonly FieldName[] = ['prompt', 'arguments', 'output', 'error'];

function summaryOf(steps: Step[]): Field[] {
  const fields = asRetried(steps.flatMap((step) => fieldsOf(step, true)));
  return COMPARED.flatMap((wanted) => fields.find(({ name }) => name === wanted) ?? []);
}

/** What changed from one attempt to another in prompt, arguments, output and error. */
export function changesOfAttempt(run: Run, earlier: Attempt, later: Attempt, mask: Mask): AttemptChanges {
  const see = (attempt: Attempt): Seen => {
    // What the model said about a failure is no output of the attempt.
    const steps = attemptSteps(run, attempt).filter(({ event }) => event.key !== attempt.repair || event.isError);
    return { raw: summaryOf(steps), shown: summaryOf(steps.map((step) => maskStep(step, mask))) };
  };
  const [before, after] = [see(earlier), see(later)];
  const isInLater = (field: FieldName): boolean => after.raw.some(({ name }) => name === field);
  // An attempt that is under way has not lost the output that it has yet to give.
  const changes = changesBetween(before, after).filter(({ field }) => later.status !== 'running' || isInLater(field));
  return {
    changes,
    unchanged: COMPARED.filter((name) => isInLater(name) && !changes.some(({ field }) => field === name)),
  };
}
