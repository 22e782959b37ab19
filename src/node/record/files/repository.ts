import { realpathSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { messageOf } from '../../../model/error.ts';
import type { SessionLog } from '../session-log.ts';
import { secretsOfEnvFile } from './env-secrets.ts';
import { FileWatcher } from './file-watcher.ts';
import { findRepository } from './git.ts';
import { SnapshotWriter } from './snapshot-writer.ts';
import { WorkTree } from './work-tree.ts';

/** The git repository that a session is in. */
export class Repository {
  readonly root: string;
  readonly head: string | null;
  readonly #watcher: FileWatcher;

  private constructor(root: string, head: string | null, watcher: FileWatcher) {
    this.root = root;
    this.head = head;
    this.#watcher = watcher;
  }

  /** Notes how the files stand, or says why their changes cannot be recorded. */
  static async open(folder: string): Promise<Repository | string> {
    try {
      const { root, head } = await findRepository(folder);
      return new Repository(root, head, await FileWatcher.open(await WorkTree.open(root)));
    } catch (error) {
      const reason = messageOf(error).replace(/^not a git repository.*/, 'this folder is not in a git repository');
      return `Changes to files and dependencies are not recorded: ${reason}.`;
    }
  }

  /** What must not be stored of the `.env` files, should a command print it. */
  get secretValues(): string[] {
    const { states, tree } = this.#watcher;
    return states.paths.flatMap((path) => secretsOfEnvFile(tree.absolute(path), states.versionOf(path)));
  }

  /** `before` is called ahead of each batch of changes. */
  record(log: SessionLog, before: () => void): void {
    const writer = new SnapshotWriter(log, this.#watcher);
    const { tree } = this.#watcher;
    const known = new Set(this.secretValues);
    tree.exclude(relative(this.root, realpathSync(log.folder)).replaceAll(sep, '/'));
    this.#watcher.start({
      changed(changes): void {
        const secrets = changes.flatMap(({ path, after }) => secretsOfEnvFile(tree.absolute(path), after));
        log.learn(secrets.filter((secret) => !known.has(secret)));
        for (const secret of secrets) known.add(secret);
        before();
        writer.write(changes);
      },
      failed: (error) => log.error('SnapshotError', error),
    });
  }

  catchUp(): Promise<void> {
    return this.#watcher.catchUp();
  }

  end(): Promise<void> {
    return this.#watcher.end();
  }
}
