import type { EventKey, FileChangeEvent } from '../../model/events.ts';
import { compare, linesOf, type DiffLine } from '../../view/edits.ts';
import { hunksOf, type FileAction } from './file-actions.ts';
import { dependencyChangesIn } from './manifest-diffs.ts';
import type { ActivityParsers, DependencyChange, FileEdit, FileRead, PackageChange } from './types.ts';

const NUMBERED_LINE = /^ {0,9}\d+(?:→|\t)(.*)/gm;
const NO_LINES: readonly DiffLine[] = [];

/** A file as a tool listed it, less the line numbers and the remarks around them. */
function contentOf(listing: string): string {
  if (!/^(?:.*\n)? {0,9}1(?:→|\t)/.test(listing)) return listing;
  return Array.from(listing.matchAll(NUMBERED_LINE), ([, line = '']) => `${line}\n`).join('');
}

function editFrom(path: string, change: FileEdit['change'], diff: readonly DiffLine[], event: EventKey): FileEdit {
  let added = 0;
  let removed = 0;
  for (const { type } of diff) {
    if (type === 'added') added++;
    else if (type === 'removed') removed++;
  }
  return { path, change, diff, added, removed, event };
}

/** Follows files through a run. What was last seen of a file tells what a later write or deletion took away. */
export class FileHistory {
  readonly reads: FileRead[] = [];
  readonly #derived: FileEdit[] = [];
  readonly #recorded: FileEdit[] = [];
  readonly #changesBetween: ActivityParsers['dependencyChangesBetween'];
  readonly #onDependency: (change: DependencyChange) => void;
  /** The files known to exist, each with a way to its whole content while that is known. */
  readonly #known = new Map<string, (() => string) | undefined>();

  constructor(
    changesBetween: ActivityParsers['dependencyChangesBetween'],
    onDependency: (change: DependencyChange) => void,
  ) {
    this.#changesBetween = changesBetween;
    this.#onDependency = onDependency;
  }

  /** Where the log records changes as such, the calls that made them would only count them again. */
  editsExcept(isWatched: (path: string) => boolean): FileEdit[] {
    const recordedPaths = new Set(this.#recorded.map(({ path }) => path));
    return this.#derived
      .filter(({ path }) => !recordedPaths.has(path) && !isWatched(path))
      .concat(this.#recorded)
      .sort((left, right) => left.event - right.event);
  }

  record({ change, diff, before, content, note, key }: FileChangeEvent, path: string, oldPath?: string): void {
    const earlier = change === 'added' ? '' : before;
    const later = change === 'deleted' ? '' : content;
    const isWhole = earlier !== undefined && later !== undefined;
    const lines = diff ? hunksOf(diff) : isWhole ? compare(earlier, later) : NO_LINES;
    const edit = editFrom(path, oldPath === undefined ? change : 'added', lines, key);
    if (note?.startsWith('includes the earlier')) edit.cumulative = true;
    if (oldPath !== undefined) this.#recorded.push({ ...editFrom(oldPath, 'deleted', NO_LINES, key), movedTo: path });
    this.#recorded.push(edit);
    const exact = isWhole ? this.#changesBetween(path, earlier, later) : undefined;
    this.#noteDependencies(exact ?? dependencyChangesIn(path, lines), key);
  }

  /** `action` has its paths in their one spelling. */
  apply(action: FileAction, event: EventKey): void {
    const { path } = action;
    const known = this.#known;
    switch (action.type) {
      case 'read': {
        const { listing } = action;
        known.set(path, listing ? () => contentOf(listing) : known.get(path));
        return void this.reads.push({ path, event });
      }
      case 'write':
        return this.#write(path, action.content, action.isNew ?? !known.has(path), event);
      case 'edit': {
        const edit = this.#add(path, action.change ?? 'modified', action.diff ?? NO_LINES, event);
        // A file that was just created empty is shown with one line.
        if (action.removedUnseen && known.get(path)?.() !== '') edit.removed += action.removedUnseen;
        known.set(path, undefined);
        return this.#noteDependencies(dependencyChangesIn(path, edit.diff), event);
      }
      case 'delete':
        this.#add(path, 'deleted', action.diff ?? linesOf(known.get(path)?.() ?? '', 'removed'), event);
        return void known.delete(path);
      case 'move':
        this.#add(path, 'deleted', NO_LINES, event).movedTo = action.to;
        this.#add(action.to, known.has(action.to) ? 'modified' : 'added', NO_LINES, event);
        known.set(action.to, known.get(path));
        known.delete(path);
    }
  }

  #write(path: string, content: string | undefined, isNew: boolean, event: EventKey): void {
    const before = isNew ? '' : this.#known.get(path)?.();
    this.#add(
      path,
      isNew ? 'added' : 'modified',
      content === undefined ? NO_LINES : compare(before ?? '', content),
      event,
    );
    this.#known.set(path, content === undefined ? undefined : () => content);
    if (before !== undefined && content !== undefined)
      this.#noteDependencies(this.#changesBetween(path, before, content) ?? [], event);
  }

  #add(path: string, change: FileEdit['change'], diff: readonly DiffLine[], event: EventKey): FileEdit {
    const edit = editFrom(path, change, diff, event);
    this.#derived.push(edit);
    return edit;
  }

  #noteDependencies(changes: readonly PackageChange[], event: EventKey): void {
    for (const change of changes) this.#onDependency({ ...change, event });
  }
}
