import type { TemplateResult } from 'lit';
import { Check, CircleDashed, CircleDot, TriangleAlert, X, type IconNode } from 'lucide';
import type { Run } from '../../src/model/trace.ts';
import { standingLabel, standingOf, type Standing } from '../../src/view/standing.ts';
import { badge } from './marks.ts';

export const STATUS_ICONS: Record<Standing, IconNode> = {
  success: Check,
  warning: TriangleAlert,
  error: X,
  running: CircleDot,
  incomplete: CircleDashed,
};

export function statusBadge(run: Run): TemplateResult {
  const standing = standingOf(run);
  return badge(standing, standingLabel(run), STATUS_ICONS[standing]);
}
