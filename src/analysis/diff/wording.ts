import { formatInteger, plural } from '../../view/quantities.ts';
import type { Alignment } from './align.ts';
import type { Change } from './changes.ts';

/** "arguments.items[2]", with what else must be said of the change. */
export function captionOf({ field, path, masked, more }: Change): string {
  const place = field + (path === '' || path.startsWith('[') ? '' : '.') + path;
  return place + (masked ? ' (a masked value changed)' : more ? ' (later changes are not listed)' : '');
}

/** "2 changed, 1 added, 14 the same". */
export function verdictOf(counts: Alignment['counts'], isSame: boolean): string {
  const parts = (['changed', 'removed', 'added', 'same'] as const)
    .filter((type) => counts[type] > 0)
    .map((type) => `${formatInteger(counts[type])} ${type === 'same' ? 'the same' : type}`);
  if (counts.changed + counts.removed + counts.added > 0) return parts.join(', ');
  return `${isSame ? 'No differences' : 'Only the outcome differs'} in ${plural(counts.same, 'step')}`;
}

/** Empty where everything was compared. */
export function leftOutNote([before, after]: Alignment['leftOut']): string {
  const parts = [before > 0 && `${plural(before, 'event')} of A`, after > 0 && `${plural(after, 'event')} of B`];
  const listed = parts.filter(Boolean).join(' and ');
  return listed && `Not compared: ${listed}, of kinds that the other log does not record.`;
}
