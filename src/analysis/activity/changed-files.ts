import type { FileEdit } from './types.ts';

/** All of a run's edits of one file. */
export interface ChangedFile {
  path: string;
  /** From before the run to after it. A file that came and went is `deleted`. */
  change: FileEdit['change'];
  added: number;
  removed: number;
  edits: FileEdit[];
}

/** Edits by file, in the order in which the files were first changed. */
export function changedFiles(edits: readonly FileEdit[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const edit of edits) {
    const file = files.get(edit.path) ?? { path: edit.path, change: edit.change, added: 0, removed: 0, edits: [] };
    files.set(edit.path, file);
    file.edits.push(edit);
    file.added = edit.added + (edit.cumulative ? 0 : file.added);
    file.removed = edit.removed + (edit.cumulative ? 0 : file.removed);
    file.change = edit.change === 'deleted' ? 'deleted' : file.edits[0]?.change === 'added' ? 'added' : 'modified';
  }
  return [...files.values()];
}

/** A move deletes one path and adds another. Here it is the first alone, with the lines of both. */
export function withMovesAsOne(files: readonly ChangedFile[]): ChangedFile[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const file of files) {
    const target = byPath.get(file.edits.at(-1)?.movedTo ?? file.path);
    if (target === undefined || target.path === file.path || !byPath.has(file.path)) continue;
    byPath.set(file.path, { ...file, added: file.added + target.added, removed: file.removed + target.removed });
    byPath.delete(target.path);
  }
  return [...byPath.values()];
}
