import { readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { isSkippedFile, SKIPPED_FOLDERS } from '../../read/folders.ts';
import { inNameOrder } from '../../read/name-order.ts';

const SESSION_ENDING = /\.jsonl(?:\.gz)?$/;

export interface FoundFile {
  path: string;
  /** Absent for an entry that could not be looked at, with `error` to say why. */
  info?: Stats;
  error?: unknown;
}

/** Lists the files that paths stand for, each once under whatever name, so links can form no loop. */
export class FileFinder {
  readonly files: FoundFile[] = [];
  readonly #seen = new Set<string>();

  /** Throws if there is nothing at the path. */
  add(path: string): void {
    const info = statSync(path);
    if (info.isDirectory()) return this.#addFolder(path, () => true);
    if (!this.#isNew(path)) return;
    this.files.push({ path, info });
    // Claude Code keeps a session's sub-agents in a folder named after it, beside notes that are no logs.
    const subAgents = join(path.replace(SESSION_ENDING, ''), 'subagents');
    if (SESSION_ENDING.test(path) && look(subAgents).info?.isDirectory())
      this.#addFolder(subAgents, (file) => SESSION_ENDING.test(file));
  }

  /** A folder's files come before its folders, and so a session before its sub-agents. */
  #addFolder(root: string, wanted: (path: string) => boolean): void {
    const pending = [root];
    for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
      const folders: string[] = [];
      for (const name of this.#namesIn(folder)) {
        const found = look(join(folder, name));
        if (found.info?.isDirectory()) folders.push(found.path);
        // Reading a pipe or a device might never end.
        else if (wanted(found.path) && (found.info === undefined || (found.info.isFile() && this.#isNew(found.path))))
          this.files.push(found);
      }
      for (const path of folders.reverse()) pending.push(path);
    }
  }

  #namesIn(folder: string): string[] {
    try {
      const names = this.#isNew(folder)
        ? readdirSync(folder).filter((name) => !SKIPPED_FOLDERS.includes(name) && !isSkippedFile(name))
        : [];
      return inNameOrder(names, (name) => name);
    } catch (error) {
      this.files.push({ path: folder, error });
      return [];
    }
  }

  #isNew(path: string): boolean {
    // File numbers may be too large for a double, and some file systems have none.
    const { dev, ino } = statSync(path, { bigint: true });
    const identity = ino === 0n ? realpathSync(path) : `${dev}:${ino}`;
    return this.#seen.size < this.#seen.add(identity).size;
  }
}

function look(path: string): FoundFile {
  try {
    return { path, info: statSync(path) };
  } catch (error) {
    return { path, error };
  }
}
