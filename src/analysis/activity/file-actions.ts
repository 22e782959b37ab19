import { linesOf, PATCH_START, patchLines, type DiffLine } from '../../view/edits.ts';
import type { FileEdit } from './types.ts';

/** What one call or program does to one file, with the path as it was written. */
export type FileAction =
  | { type: 'read'; path: string; /** The output that holds the whole file. */ listing?: string }
  | { type: 'write'; path: string; content?: string; /** If the tool said. */ isNew?: boolean }
  | {
      type: 'edit';
      path: string;
      change?: FileEdit['change'];
      diff?: readonly DiffLine[];
      /** Lines that went, where the log has their numbers and not their text. */
      removedUnseen?: number;
    }
  | { type: 'delete'; path: string; diff?: readonly DiffLine[] }
  | { type: 'move'; path: string; to: string };

export const appended = (path: string, text = ''): FileAction => ({ type: 'edit', path, diff: linesOf(text, 'added') });

const OWN_FILE_START = /^(?=\*\*\* (?:Add|Update|Delete) File: )/m;
const GIT_FILE_START = /^(?=diff --git )/m;
const PLAIN_FILE_START = /^(?=--- .*\r?\n\+\+\+ )/m;

/** The lines of one file's patch, less the headings that name the file. */
export function hunksOf(patch: string): DiffLine[] {
  const start = patch.search(/^@@/m);
  if (start !== -1) return patchLines(patch.slice(start));
  return patchLines(patch).filter(({ type }) => type === 'added' || type === 'removed');
}

/** One file of the patch format of `apply_patch`. */
function ownSection(section: string): FileAction[] {
  const [heading, verb, path] = /^\*\*\* (Add|Update|Delete) File: (.+)\r?\n?/.exec(section) ?? [];
  if (heading === undefined || path === undefined) return [];
  const [moved = '', to] = /^\*\*\* Move to: (.+)\r?\n?/.exec(section.slice(heading.length)) ?? [];
  const body = section.slice(heading.length + moved.length).split(/^\*\*\* End Patch/m, 1)[0] ?? '';
  if (verb === 'Delete') return [{ type: 'delete', path }];
  if (verb === 'Add') return [{ type: 'write', path, content: body.replace(/^\+/gm, ''), isNew: true }];
  const edit: FileAction = { type: 'edit', path: to ?? path, diff: patchLines(body) };
  return to === undefined ? [edit] : [{ type: 'move', path, to }, edit];
}

function unifiedSection(section: string): FileAction[] {
  const head = section.split(/^@@/m, 1)[0] ?? '';
  const named = (pattern: RegExp): string | undefined => pattern.exec(head)?.[1];
  const gitName = head.startsWith('diff --git ') ? named(/ b\/(.+)/) : undefined;
  const before = named(/^rename from (.+)/m) ?? named(/^--- (?:a\/)?([^\t\r\n]+)/m) ?? gitName;
  const after = named(/^\+\+\+ (?:b\/)?([^\t\r\n]+)/m) ?? gitName;
  if (before === undefined || after === undefined) return [];
  const diff = hunksOf(section);
  if (after === '/dev/null' || /^deleted file/m.test(head)) return [{ type: 'delete', path: before, diff }];
  const change = before === '/dev/null' || /^new file/m.test(head) ? 'added' : 'modified';
  const edit: FileAction = { type: 'edit', path: after, change, diff };
  return /^rename from /m.test(head) ? [{ type: 'move', path: before, to: after }, edit] : [edit];
}

/** What a patch of any number of files does. Text that is no patch does nothing. */
export function patchActions(patch: string): FileAction[] {
  if (!PATCH_START.test(patch)) return [];
  if (OWN_FILE_START.test(patch)) return patch.split(OWN_FILE_START).flatMap(ownSection);
  return patch.split(GIT_FILE_START.test(patch) ? GIT_FILE_START : PLAIN_FILE_START).flatMap(unifiedSection);
}
