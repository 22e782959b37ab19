import type { Run } from '../../model/trace.ts';
import { excerpt, runTitle } from '../../view/labels.ts';
import { formatMoment } from '../../view/format-moment.ts';
import type { Side } from './steps.ts';

export interface Choice {
  text: string;
  side: Side;
  isPresent: boolean;
}

/** A log's runs, and its name if it is not the reader's own. */
export type NamedRuns = readonly [runs: readonly Run[], source?: string];

/** How many choices a menu has on each side of the present one. */
const REACH = 100;

function around<Item>(items: readonly Item[], present: Item | undefined): [item: Item, number: number][] {
  const start = Math.max(0, (present === undefined ? 0 : items.indexOf(present)) - REACH);
  return items.slice(start, start + 2 * REACH).map((item, offset) => [item, start + offset + 1]);
}

/** `nameOf` and the sources give masked text. */
export function runMenu(side: Side, logs: readonly NamedRuns[], nameOf: (run: Run) => string): Choice[] {
  return logs.flatMap(([runs, source]) => {
    const prefix = source === undefined ? '' : `${source.slice(source.lastIndexOf('/') + 1) || 'Second log'}: `;
    const listed = around(runs, side.run);
    const titleOf = (run: Run): string => {
      // Runs of one task have the same name, and differ in when they began.
      const start = listed.some(([other]) => other !== run && other.name === run.name) && formatMoment(run.origin);
      return (start ? `${start} · ` : '') + runTitle({ id: run.id, name: nameOf(run) });
    };
    return listed.map(([run, number]) => ({
      text: excerpt(`${prefix}${runs.length > 1 ? `${number}. ` : ''}${titleOf(run)}`),
      side: { run },
      isPresent: run === side.run,
    }));
  });
}

/** Empty for a run without attempts. */
export function attemptMenu({ run, attempt: present }: Side, mask: (text: string) => string): Choice[] {
  const attempts = around(run.attempts, present).map(([attempt]) => ({
    text: excerpt(`Attempt ${attempt.number}${attempt.inferred ? `: ${mask(attempt.subject)}` : ''}`),
    side: { run, attempt },
    isPresent: attempt === present,
  }));
  return attempts.length > 0
    ? [{ text: 'Whole run', side: { run }, isPresent: present === undefined }, ...attempts]
    : [];
}
