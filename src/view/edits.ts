import { diffArrays } from 'diff';
import { asList, asString, isObject, type JsonObject } from '../json/values.ts';
import type { FileChangeEvent } from '../model/events.ts';

export interface DiffLine {
  /** `heading` names a file or a hunk. */
  type: 'added' | 'removed' | 'same' | 'heading';
  text: string;
}

/** Past this many changed lines, finding the common ones costs more than it shows. */
const MAX_EDIT_LENGTH = 500;
export const PATCH_START = /^(?:\*\*\* Begin Patch|diff --git |--- .*\r?\n\+\+\+ |@@ -\d)/m;
const PATCH_HEADING = /^(?:@@|\*\*\* (?:Add|Update|Delete|Move)|diff --git |\\ No newline)/;
const PATCH_NOISE = /^(?:\*\*\* (?:Begin|End)|index [\da-f]+\.\.)/;
const REPLACEMENT_KEYS = [
  ['old_string', 'new_string'],
  ['old_str', 'new_str'],
  ['oldString', 'newString'],
  ['oldText', 'newText'],
  ['old_text', 'new_text'],
] as const;

export function linesOf(text: string, type: DiffLine['type']): DiffLine[] {
  return text === ''
    ? []
    : text
        .replace(/\r?\n$/, '')
        .split('\n')
        .map((line) => ({ type, text: line }));
}

function compareLines(before: string[], after: string[]): DiffLine[] {
  const typed = (lines: string[], type: DiffLine['type']): DiffLine[] => lines.map((text) => ({ type, text }));
  const mayShare = before.length > 0 && after.length > 0 && before.length + after.length > 2;
  const changes = mayShare ? diffArrays(before, after, { maxEditLength: MAX_EDIT_LENGTH }) : undefined;
  if (changes === undefined) return [...typed(before, 'removed'), ...typed(after, 'added')];
  return changes.flatMap(({ value, added, removed }) => typed(value, added ? 'added' : removed ? 'removed' : 'same'));
}

/** Every line of both texts. Most edits change one stretch, so the lines around it are set aside first. */
export function compare(before: string, after: string): DiffLine[] {
  const earlier = linesOf(before, 'same');
  const later = linesOf(after, 'same');
  const shortest = Math.min(earlier.length, later.length);
  let head = 0;
  while (head < shortest && earlier[head]?.text === later[head]?.text) head++;
  let tail = 0;
  while (head + tail < shortest && earlier.at(-1 - tail)?.text === later.at(-1 - tail)?.text) tail++;
  const middleOf = (lines: DiffLine[]): string[] => lines.slice(head, lines.length - tail).map(({ text }) => text);
  const changed = compareLines(middleOf(earlier), middleOf(later));
  return earlier.slice(0, head).concat(changed, earlier.slice(earlier.length - tail));
}

/** A unified diff, or the patch format of `apply_patch`. */
export function patchLines(patch: string): DiffLine[] {
  const lines = patch.trimEnd().split('\n');
  return lines.flatMap((line, index): DiffLine[] => {
    // Alone, either of these could be a changed line that starts with two signs of its own.
    const namesOldFile = line.startsWith('--- ') && lines[index + 1]?.startsWith('+++ ') === true;
    const namesNewFile = line.startsWith('+++ ') && lines[index - 1]?.startsWith('--- ') === true;
    if (
      PATCH_NOISE.test(line) ||
      namesOldFile ||
      (namesNewFile && lines.slice(Math.max(0, index - 4), index).some((each) => each.startsWith('diff --git')))
    )
      return [];
    if (namesNewFile || PATCH_HEADING.test(line))
      return [{ type: 'heading', text: line.replace(/^(?:\*\*\*|\+\+\+|diff --git \S+) (?:b\/)?/, '') }];
    const type = line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : 'same';
    return [{ type, text: /^[ +-]/.test(line) ? line.slice(1) : line }];
  });
}

function replacementIn(args: JsonObject): DiffLine[] | undefined {
  const keys = REPLACEMENT_KEYS.find(([, after]) => typeof args[after] === 'string');
  return keys && compare(asString(args[keys[0]]) ?? '', asString(args[keys[1]]) ?? '');
}

function findEdit(args: unknown): DiffLine[] | undefined {
  if (!isObject(args)) return typeof args === 'string' && PATCH_START.test(args) ? patchLines(args) : undefined;
  const command = asList(args.command);
  const patch = asString(
    args.patch ?? args.diff ?? args.input ?? (command[0] === 'apply_patch' ? command[1] : undefined),
  );
  if (patch !== undefined && PATCH_START.test(patch)) return patchLines(patch);

  const edits = asList(args.edits).map((edit) => (isObject(edit) ? replacementIn(edit) : undefined));
  if (edits.length > 0 && edits.every((edit) => edit !== undefined)) {
    return edits.flatMap((lines, index) => [{ type: 'heading' as const, text: `Edit ${index + 1}` }, ...lines]);
  }
  const written =
    (args.file_path ?? args.filePath ?? args.path) === undefined ? undefined : asString(args.content ?? args.file_text);
  return replacementIn(args) ?? (written === undefined ? undefined : linesOf(written, 'added'));
}

/** Views ask again at every redraw. */
const known = new WeakMap<object, DiffLine[] | undefined>();

function remembered(key: unknown, compute: () => DiffLine[] | undefined): DiffLine[] | undefined {
  if (typeof key !== 'object' || key === null) return compute();
  if (!known.has(key)) known.set(key, compute());
  return known.get(key);
}

/** What a call's arguments would change in a file, if they are an edit, a patch or a file to write. */
export function editOf(args: unknown): DiffLine[] | undefined {
  return remembered(args, () => findEdit(args));
}

/** Without a heading that only repeats the event's path. */
export function changeOf(event: FileChangeEvent): DiffLine[] {
  const { diff, content = '', change, path } = event;
  const isNews = ({ type, text }: DiffLine, index: number): boolean => index > 0 || type !== 'heading' || text !== path;
  return (
    remembered(event, () =>
      diff ? patchLines(diff).filter(isNews) : linesOf(content, change === 'added' ? 'added' : 'same'),
    ) ?? []
  );
}
