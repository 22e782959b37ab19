import { structuredPatch } from 'diff';
import { CONTEXT, hunkText, oneHunk } from '../../model/hunks.ts';

/** Finding the fewest changes takes time by their square. Past this many, all between the first and last is replaced. */
const MAX_EDIT_LENGTH = 1000;

/** The hunks that turn one text into another. Undefined if the two are alike, or either is unknown. */
export function unifiedDiff(before: string | undefined, after: string | undefined): string | undefined {
  if (before === undefined || after === undefined || before === after) return undefined;
  const options = { context: CONTEXT, maxEditLength: MAX_EDIT_LENGTH };
  const patch = before && after ? structuredPatch('', '', before, after, '', '', options)?.hunks : undefined;
  return (patch ?? [oneHunk(before, after)]).map(hunkText).join('');
}
