import type { Waterfall } from '../../src/view/waterfall.ts';

/** In pixels, as in the stylesheet. */
const FIGURE_WIDTH = 70;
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

export function columnsFor(width: number, waterfall: Waterfall): Columns {
  const { isTimed, hasTokens } = waterfall;
  const first = waterfall.eventAt(0);
  // A traced function's name comes with its arguments and result.
  const hasValues = first?.kind === 'span' && first.type === 'function';
  const shown: Columns['shown'] = [];
  if (isTimed) shown.push('duration');
  if (isTimed && width >= 660) shown.push('self');
  if (hasTokens && width >= 560) shown.push('tokens');
  const free = width - MARGINS - shown.length * FIGURE_WIDTH;
  const isStacked = width < SIDE_BY_SIDE_FROM;
  const share = hasValues ? Math.min(760, 0.7 * free) : Math.min(520, free * (free < 400 || !isTimed ? 0.62 : 0.5));
  const name = isStacked ? free : Math.round(share);
  const track = isStacked ? width - MARGINS : free - name;
  return { name, track, shown, maxIndent: Math.max(2, Math.floor((name - MIN_NAME_TEXT) / INDENT)) };
}
