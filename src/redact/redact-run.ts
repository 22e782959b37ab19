import type { LooseRun } from '../analysis/runs.ts';
import { Redactor } from './redactor.ts';

export function redactRun<Subject extends LooseRun>(run: Subject): Subject {
  return new Redactor().run(run);
}
