import type { Activity, FileEdit } from '../../analysis/activity/index.ts';

export type ChangedFile = Pick<FileEdit, 'path' | 'change' | 'added' | 'removed' | 'movedTo'>;

function changeAfter(first: FileEdit['change'], next: FileEdit['change']): FileEdit['change'] {
  if (next === 'deleted') return next;
  return first === 'added' ? first : 'modified';
}

/** Each file once, with the lines of all its edits. */
export function changedFiles(activities: readonly Activity[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const { fileEdits } of activities) {
    for (const { path, change, added, removed, movedTo, cumulative } of fileEdits) {
      const earlier = files.get(path);
      const counted = cumulative ? undefined : earlier;
      files.set(path, {
        path,
        movedTo,
        change: earlier === undefined ? change : changeAfter(earlier.change, change),
        added: added + (counted?.added ?? 0),
        removed: removed + (counted?.removed ?? 0),
      });
    }
  }
  return [...files.values()];
}
