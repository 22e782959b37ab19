import type { Waterfall } from '../../src/view/waterfall.ts';

/** In pixels, as in the stylesheet. */
const FIGURE_WIDTH = 62;
const INDENT = 14;
const MARGINS = 34;
const MIN_NAME_TEXT = 180;
const SIDE_BY_SIDE_FROM = 480;

export interface Columns {
  name: number;
  track: number;
  /** The figures that the run has and the width has room for. */
  shown: ('duration' | 'self' | 'tokens')[];
  maxIndent: number;
}

export function columnsFor(width: number, { isTimed, hasTokens }: Waterfall): Columns {
  const shown: Columns['shown'] = [];
  if (isTimed) shown.push('duration');
  if (isTimed && width >= 660) shown.push('self');
  if (hasTokens && width >= 560) shown.push('tokens');
  const free = width - MARGINS - shown.length * FIGURE_WIDTH;
  const isStacked = width < SIDE_BY_SIDE_FROM;
  const name = isStacked ? free : Math.round(Math.min(520, free * (free < 400 || !isTimed ? 0.62 : 0.5)));
  const track = isStacked ? width - MARGINS : free - name;
  return { name, track, shown, maxIndent: Math.max(2, Math.floor((name - MIN_NAME_TEXT) / INDENT)) };
}
