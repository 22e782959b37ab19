// Where a search's words, and an event's output, are on a terminal.
import { parseQuery } from '../../analysis/search/query.ts';
import type { EventKey } from '../../model/events.ts';
import type { Run } from '../../model/trace.ts';
import type { Mask } from '../masked-places.ts';
import { plainText } from '../plain-text.ts';
import { Snippets } from '../snippet.ts';
import { LARGEST, SCROLLBACK } from './emulator.ts';
import type { Picture } from './picture.ts';

/** In characters. What has more than this after it has left the scrollback. */
const REACH = SCROLLBACK * LARGEST.columns;
/** A spinner or a rule is on too many lines to tell one by. */
const WORD = /[\p{L}\p{N}]/u;

/** Finds the words of a filter; undefined if it has none. */
export function patternOf(filter: string): RegExp | undefined {
  const { words } = parseQuery(filter);
  return words.length > 0 ? new Snippets(words).pattern : undefined;
}

export function rowsMatching(picture: Picture, pattern: RegExp): number[] {
  return picture.rowsWhere((line) => line.search(pattern));
}

/** The lines of each output event from `key` on, as far as a terminal could still hold them. */
function linesFrom({ events }: Run, key: EventKey): string[][] {
  const printed: string[][] = [];
  let room = REACH;
  for (let at = events.length - 1; at >= key; at--) {
    const event = events[at];
    if (event?.kind !== 'output') continue;
    if (room <= 0) return [];
    printed.push(plainText(event.text.slice(-room)).split('\n'));
    room -= event.text.length;
  }
  return printed.reverse();
}

/**
 * The row of an output event's first line that matches or, without a pattern, that says anything. A line may be printed
 * many times, so it is counted from the end, which a terminal never drops.
 */
export function rowOfOutput(
  picture: Picture,
  run: Run,
  key: EventKey,
  pattern: RegExp | undefined,
  mask: Mask,
): number | undefined {
  if (run.events[key]?.kind !== 'output') return undefined;
  const printed = linesFrom(run, key);
  const first = printed[0]?.findIndex((line) => line.search(pattern ?? WORD) >= 0) ?? -1;
  const wanted = printed[0]?.[first]?.trim();
  if (wanted === undefined) return undefined;
  const { length } = printed
    .flat()
    .slice(first)
    .filter((line) => line.includes(wanted));
  const shown = mask(wanted);
  const rows = picture.rowsWhere((line) =>
    line.includes(shown) ? Math.max(0, pattern ? line.search(pattern) : 0) : -1,
  );
  return rows.at(-length);
}
