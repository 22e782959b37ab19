import { addTo } from '../../../model/maps.ts';
import { isSecretPath } from '../../../redact/secret-paths.ts';
import { readBlobs } from './git.ts';
import {
  checkedOut,
  isFile,
  MAX_FILE_SIZE,
  readSmall,
  readVersion,
  stampOf,
  statOf,
  type Version,
} from './versions.ts';
import type { WorkTree } from './work-tree.ts';

/** Bytes held in memory of the files that git does not have. Past this, only their hashes are. */
const MAX_HELD = 64 << 20;
/** Bytes read at the start. Past this, files are known by their size and times alone. */
const MAX_READ_AT_START = 256 << 20;

export interface Change {
  path: string;
  /** Undefined where there was, or is, no file. */
  before: Version | undefined;
  after: Version | undefined;
}

interface State extends Version {
  stamp: string;
}

/** What each file last held: in git's objects if it was clean at the start, and otherwise in memory, never on disk. */
export class FileStates {
  readonly #tree: WorkTree;
  readonly #states = new Map<string, State>();
  #held = 0;

  constructor(tree: WorkTree, paths: readonly string[]) {
    this.#tree = tree;
    let read = 0;
    for (const path of paths) {
      const absolute = tree.absolute(path);
      const info = statOf(absolute);
      if (!isFile(info)) continue;
      const isWanted = isSecretPath(path) || (!tree.blobs.has(path) && read < MAX_READ_AT_START);
      const version = isWanted ? readSmall(absolute, info) : { size: info.size };
      read += version.bytes?.length ?? 0;
      this.#set(path, { ...version, stamp: stampOf(info) });
    }
  }

  get paths(): string[] {
    return [...this.#states.keys()];
  }

  versionOf(path: string): Version | undefined {
    return this.#states.get(path);
  }

  /** Whether a file may have changed, going by its size and times. */
  isStale(path: string): boolean {
    const info = statOf(this.#tree.absolute(path));
    return (isFile(info) ? stampOf(info) : undefined) !== this.#states.get(path)?.stamp;
  }

  /** Reads the files again, and returns those whose contents are not what they were. */
  async update(paths: readonly string[]): Promise<Change[]> {
    await this.#fetchOriginals(paths);
    const changes: Change[] = [];
    for (const path of paths) {
      const absolute = this.#tree.absolute(path);
      const info = statOf(absolute);
      const before = this.#states.get(path);
      const after = isFile(info) ? { ...(await readVersion(absolute, info)), stamp: stampOf(info) } : undefined;
      // Deleted between the look and the read.
      if (after !== undefined && after.hash === undefined && statOf(absolute) === undefined) continue;
      const hasHashes = before?.hash !== undefined && after?.hash !== undefined;
      if (hasHashes ? before.hash !== after.hash : before?.stamp !== after?.stamp)
        changes.push({ path, before, after });
      this.#set(path, after);
    }
    return changes;
  }

  #set(path: string, state: State | undefined): void {
    this.#held -= this.#states.get(path)?.bytes?.length ?? 0;
    if (state === undefined) return void this.#states.delete(path);
    const fits = this.#held + (state.bytes?.length ?? 0) <= MAX_HELD;
    if (fits) this.#held += state.bytes?.length ?? 0;
    this.#states.set(path, fits ? state : { ...state, bytes: undefined });
  }

  async #fetchOriginals(paths: readonly string[]): Promise<void> {
    const wanted = new Map<string, [state: State, id: string][]>();
    for (const path of paths) {
      const blob = this.#tree.blobs.get(path);
      const state = this.#states.get(path);
      this.#tree.blobs.delete(path);
      if (blob !== undefined && state !== undefined && state.hash === undefined && state.size <= MAX_FILE_SIZE)
        addTo(wanted, blob.repository, [state, blob.id]);
    }
    for (const [repository, states] of wanted) {
      const ids = states.map(([, id]) => id);
      const blobs = await readBlobs(repository, ids).catch(this.#tree.onGitFailure);
      for (const [state, id] of states) {
        Object.assign(state, checkedOut(blobs?.get(id), state.size));
        this.#held += state.bytes?.length ?? 0;
      }
    }
  }
}
