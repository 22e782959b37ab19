import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { addTo } from '../../../model/maps.ts';
import { isSecretPath } from '../../../redact/secret-paths.ts';
import { attempt } from '../proc.ts';
import { ignoredAmong, readIndex } from './git.ts';

export interface Entry {
  path: string;
  isFolder: boolean;
}

/** Where git has a file's contents. */
export interface Blob {
  repository: string;
  id: string;
}

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

const prefixOf = (folder: string): string => (folder === '' ? '' : `${folder}/`);

/** Which files of a repository and its submodules count. Paths are from the root, which is the empty path. */
export class WorkTree {
  readonly root: string;
  /** The files that were as git has them when the session began. */
  readonly blobs = new Map<string, Blob>();
  /** Outermost first. */
  readonly #repositories = [''];
  /** Git is asked once about each path, so a file does not seem to come or go when an ignore rule changes. */
  readonly #counts = new Map<string, boolean>();
  /** Once git has failed, as when the command removes the repository, new files count unless their folder is ignored. */
  onGitFailure: (error: unknown) => void = (error) => {
    throw error;
  };

  private constructor(root: string) {
    this.root = root;
  }

  static async open(root: string): Promise<WorkTree> {
    const tree = new WorkTree(root);
    for (const folder of tree.#repositories) await tree.#readIndex(folder);
    return tree;
  }

  absolute(path: string): string {
    return join(this.root, path);
  }

  exclude(path: string): void {
    this.#counts.set(path, false);
  }

  isExcluded(path: string): boolean {
    for (let at = path; at !== ''; at = parentOf(at)) if (this.#counts.get(at) === false) return true;
    return false;
  }

  /** Those of the entries that count: what is tracked or not ignored, and files of secrets even if they are ignored. */
  async select(entries: Entry[]): Promise<Entry[]> {
    const questions = new Map<string, string[]>();
    for (const { path, isFolder } of entries) {
      if (this.#counts.has(path)) continue;
      // A repository that is only kept here is not part of this one.
      const isForeign = posix.basename(path) === '.git' || (isFolder && existsSync(this.absolute(`${path}/.git`)));
      if (isForeign || (!isFolder && isSecretPath(path))) this.#counts.set(path, !isForeign);
      else addTo(questions, this.#repositories.findLast((each) => path.startsWith(`${each}/`)) ?? '', path);
    }
    for (const [repository, paths] of questions) {
      const prefix = prefixOf(repository);
      const inside = paths.map((path) => path.slice(prefix.length));
      const ignored = new Set((await ignoredAmong(this.absolute(repository), inside).catch(this.onGitFailure)) ?? []);
      for (const path of inside) this.#counts.set(prefix + path, !ignored.has(path));
    }
    return entries.filter(({ path }) => this.#counts.get(path));
  }

  /** The files that count below some folders. `entering` is called with each folder before it is read. */
  async filesBelow(roots: string[], entering: (folder: string) => void): Promise<string[]> {
    const files: string[] = [];
    for (let folders = roots; folders.length > 0;) {
      const entries = folders.flatMap((folder) => {
        entering(folder);
        const found = attempt(() => readdirSync(this.absolute(folder), { withFileTypes: true })) ?? [];
        return found.map((each) => ({ path: prefixOf(folder) + each.name, isFolder: each.isDirectory() }));
      });
      folders = [];
      for (const { path, isFolder } of await this.select(entries)) (isFolder ? folders : files).push(path);
    }
    return files;
  }

  async #readIndex(folder: string): Promise<void> {
    const repository = this.absolute(folder);
    const prefix = prefixOf(folder);
    const { files, submodules } = await readIndex(repository);
    for (const [path, id] of files) {
      this.#include(prefix + path);
      if (id !== undefined) this.blobs.set(prefix + path, { repository, id });
    }
    for (const path of submodules.map((each) => prefix + each)) {
      if (existsSync(this.absolute(`${path}/.git`))) {
        this.#include(path);
        this.#repositories.push(path);
      } else this.exclude(path);
    }
  }

  #include(path: string): void {
    for (let at = path; at !== '' && !this.#counts.has(at); at = parentOf(at)) this.#counts.set(at, true);
  }
}
