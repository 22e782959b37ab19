import { changedFiles } from '../../analysis/activity/changed-files.ts';
import type { FileEdit } from '../../analysis/activity/types.ts';
import type { EventKey, FileChangeEvent } from '../../model/events.ts';
import { addTo } from '../../model/maps.ts';
import type { Run } from '../../model/trace.ts';
import { isSecretPath } from '../../redact/secret-paths.ts';
import { compare, type DiffLine } from '../edits.ts';

/** What a run has done to one file, under all of its names. */
export interface FileEntry {
  path: string;
  /** The path that it had before the run, if that was another. */
  oldPath?: string;
  /** A `temporary` file was added and deleted again. */
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'temporary';
  withheld?: FileChangeEvent['withheld'];
  added: number;
  removed: number;
  edits: FileEdit[];
  /** The events of the edits, once each. */
  events: EventKey[];
  /** The file before its first edit and after its last, where the counts are of the difference between the two. */
  ends?: Ends;
}

export interface Ends {
  before?: string;
  after?: string;
}

interface History {
  /** Undefined for a file that the run added. */
  origin: string | undefined;
  edits: FileEdit[];
  isSecret: boolean;
}

type Counts = Pick<FileEntry, 'added' | 'removed'>;

function recorded(run: Run, edit: FileEdit | undefined): FileChangeEvent | undefined {
  const event = run.events[edit?.event ?? -1];
  return event?.kind === 'file_change' ? event : undefined;
}

/** The whole file on both sides of some edits, as far as a recording has it. */
export function endsOf(run: Run, edits: readonly FileEdit[]): Ends {
  const [first, last] = [recorded(run, edits[0]), recorded(run, edits.at(-1))];
  return {
    before: first?.change === 'added' ? '' : first?.before,
    after: last?.change === 'deleted' ? '' : last?.content,
  };
}

/** A replay asks again at every step. By the last change. */
const netCounts = new WeakMap<object, Counts & { before: string }>();

function netCountsOf(last: FileChangeEvent, before: string, after: string): Counts {
  let known = netCounts.get(last);
  if (known?.before !== before) {
    const lines = compare(before, after);
    const count = (wanted: DiffLine['type']): number => lines.filter(({ type }) => type === wanted).length;
    netCounts.set(last, (known = { before, added: count('added'), removed: count('removed') }));
  }
  return { added: known.added, removed: known.removed };
}

function historiesOf(edits: readonly FileEdit[]): Map<string, History> {
  const histories = new Map<string, History>();
  /** Where a secret file has been moved to. */
  const secret = new Set<string>();
  for (const edit of edits) {
    const { path, change, movedTo } = edit;
    const history = histories.get(path) ?? {
      origin: change === 'added' ? undefined : path,
      edits: [],
      isSecret: false,
    };
    history.isSecret ||= secret.has(path) || isSecretPath(path);
    if (movedTo !== undefined && history.isSecret) secret.add(movedTo);
    // A file that takes the place of another changes that one, and is itself gone.
    if (movedTo !== undefined && !histories.has(movedTo)) {
      histories.delete(path);
      histories.set(movedTo, history);
    } else {
      history.edits.push(edit);
      histories.set(path, history);
    }
  }
  return histories;
}

function entryFor(run: Run, path: string, { origin, edits, isSecret }: History): FileEntry {
  const isGone = edits.at(-1)?.change === 'deleted';
  const oldPath = origin === path ? undefined : origin;
  const stayed = oldPath === undefined ? 'modified' : 'renamed';
  const status = origin === undefined ? (isGone ? 'temporary' : 'added') : isGone ? 'deleted' : stayed;
  const events = [...new Set(edits.map(({ event }) => event))];
  const last = recorded(run, edits.at(-1));
  const isBinary = last?.diff?.includes('\nBinary files ') === true;
  const withheld = isSecret ? 'secret' : isBinary ? 'binary' : last?.withheld;
  const entry: FileEntry = { path, oldPath, status, withheld, added: 0, removed: 0, edits, events };
  if (withheld !== undefined) return entry;

  const { added = 0, removed = 0 } = changedFiles(edits.map((edit) => ({ ...edit, path })))[0] ?? {};
  const { before, after } = endsOf(run, edits);
  if (last !== undefined && edits.length > 1 && before !== undefined && after !== undefined) {
    const net = netCountsOf(last, before, after);
    // A comparison that gave up on a large change says less than the edits do.
    if (net.added + net.removed <= added + removed) return { ...entry, ...net, ends: { before, after } };
  }
  return { ...entry, added, removed };
}

/** Which events to go by. */
export interface Scope {
  happened(key: EventKey): boolean;
  matches(key: EventKey): boolean;
}

/** The files that have been changed so far, and that the filter lets through, by path. */
export class FileList {
  readonly files: FileEntry[];
  readonly added: number = 0;
  readonly removed: number = 0;
  /** With those that the filter hides. */
  readonly total: number;
  readonly #byEvent = new Map<EventKey, FileEntry[]>();

  constructor(run: Run, edits: readonly FileEdit[], scope: Scope) {
    const histories = historiesOf(edits.filter(({ event }) => scope.happened(event)));
    this.total = histories.size;
    this.files = [...histories]
      .filter(([, history]) => history.edits.some(({ event }) => scope.matches(event)))
      .sort(([left], [right]) => (left < right ? -1 : 1))
      .map(([path, history]) => entryFor(run, path, history));
    for (const file of this.files) {
      this.added += file.added;
      this.removed += file.removed;
      for (const key of file.events) addTo(this.#byEvent, key, file);
    }
  }

  /** The files that an event changed. */
  changedBy(key: EventKey | undefined): readonly FileEntry[] {
    return this.#byEvent.get(key ?? -1) ?? [];
  }

  /** The file to show: one that the selected event changed, and of those or of all, the one at `path` or with a diff. */
  fileFor(key: EventKey | undefined, path: string | undefined): FileEntry | undefined {
    const changed = this.changedBy(key);
    const candidates = changed.length > 0 ? changed : this.files;
    return (
      candidates.find((file) => file.path === path) ??
      candidates.find(({ added, removed }) => added + removed > 0) ??
      candidates[0]
    );
  }

  /** The findings about a file. Of an event that changed several, only those that name it. */
  findingsOn<Finding extends { message: string; evidence: string }>(
    { path, events }: FileEntry,
    at: (key: EventKey) => readonly Finding[],
  ): Finding[] {
    const name = path.slice(path.lastIndexOf('/') + 1);
    return events.flatMap((key) =>
      at(key).filter(
        ({ message, evidence }) => this.changedBy(key).length === 1 || (message + evidence).includes(name),
      ),
    );
  }
}
