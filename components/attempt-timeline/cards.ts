import { addTo } from '../../src/model/maps.ts';
import type { Attempt } from '../../src/model/trace.ts';
import type { AttemptRow } from '../../src/view/attempt-rows.ts';

/** Divides evenly among two, three or four cards. */
const GRID_COLUMNS = 12;
export const MAX_CARDS = 4;

/** Grid lines, as custom properties. */
export type Cell = Record<'top' | 'bottom' | 'left' | 'right', number>;

/**
 * Places rows in a grid in which the attempts of a group stand side by side, as cards of equal height that end with
 * their changes. Undefined if a group has more attempts than there is `room` for.
 */
export function placeAsCards(rows: readonly AttemptRow[], room: number): Cell[] | undefined {
  const groups = new Map<number, Attempt[]>();
  for (const { type, attempt } of rows) if (type === 'attempt') addTo(groups, attempt.group, attempt);
  if ([...groups.values()].some(({ length }) => length > room)) return undefined;
  const eventsOf = (attempt: Attempt): number =>
    rows.filter((row) => row.type === 'event' && row.attempt === attempt).length;
  const cards = new Map<Attempt | undefined, Cell & { next: number }>();
  let line = 1;
  return rows.map((row, index) => {
    if (row.type === 'attempt' && !cards.has(row.attempt)) {
      const attempts = groups.get(row.attempt.group) ?? [];
      const width = GRID_COLUMNS / attempts.length;
      const bottom = line + 2 + Math.max(...attempts.map(eventsOf));
      for (const [place, attempt] of attempts.entries())
        cards.set(attempt, { top: line, next: line, bottom, left: 1 + place * width, right: 1 + (place + 1) * width });
      line = bottom;
    }
    const card = row.type === 'group' ? undefined : cards.get(row.attempt);
    if (card === undefined) return { top: line, bottom: ++line, left: 1, right: GRID_COLUMNS + 1 };
    const { left, right, next: top } = card;
    if (row.type === 'wait') return { top: card.top, bottom: card.bottom, left, right };
    card.next = endsCard(rows, index) ? card.bottom : rows[index + 1]?.type === 'changes' ? card.bottom - 1 : top + 1;
    return { top, bottom: card.next, left, right };
  });
}

export function endsCard(rows: readonly AttemptRow[], index: number): boolean {
  const next = rows[index + 1];
  return next?.type === 'wait' || next?.attempt !== rows[index]?.attempt;
}
