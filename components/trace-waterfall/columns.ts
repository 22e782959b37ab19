import type { Waterfall } from '../../src/view/waterfall.ts';

/** In pixels, as in the stylesheet. */
const FIGURE_WIDTH = 62;
const INDENT = 14;
const MARGINS = 34;
const MIN_NAME_TEXT = 180;

export interface Columns {
  name: number;
  track: number;
  /** The figures that the run has and the width has room for. */
  shown: ('duration' | 'self' | 'tokens')[];
  maxIndent: number;
}

export function columnsFor(width: number, { isTimed, hasTokens }: Waterfall): Columns {
  const shown: Columns['shown'] = [];
  // On a phone the names need the room, and the bars say how long.
  if (isTimed && width >= 420) shown.push('duration');
  if (isTimed && width >= 660) shown.push('self');
  if (hasTokens && width >= 560) shown.push('tokens');
  const free = width - MARGINS - shown.length * FIGURE_WIDTH;
  const name = Math.round(Math.min(520, free * (width < 420 ? 0.72 : free < 400 || !isTimed ? 0.62 : 0.5)));
  return { name, track: free - name, shown, maxIndent: Math.max(2, Math.floor((name - MIN_NAME_TEXT) / INDENT)) };
}
