import type { PairType } from './align.ts';

/** A row, or `count` equal rows from `index` on that are folded into one. */
export interface FoldedRow {
  index: number;
  count?: number;
}

/** Folds what is more than `context` rows from any difference. `isOpen` is asked of each fold's first row. */
export function foldRows(
  rows: readonly { type: PairType }[],
  context: number,
  isOpen: (index: number, count: number) => boolean = () => false,
): FoldedRow[] {
  const folded: FoldedRow[] = [];
  for (let index = 0; index < rows.length;) {
    let end = index;
    while (rows[end]?.type === 'same') end++;
    const first = index === 0 ? 0 : index + context;
    const count = (end === rows.length ? end : end - context) - first;
    // A fold takes as much room as the one row that it would hide.
    if (count > 1 && !isOpen(first, count)) {
      while (index < first) folded.push({ index: index++ });
      folded.push({ index, count });
      index += count;
    }
    while (index <= end && index < rows.length) folded.push({ index: index++ });
  }
  return folded;
}
