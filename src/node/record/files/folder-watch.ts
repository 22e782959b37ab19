import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { isSystemError } from '../../cli/messages.ts';
import { identityOf } from './versions.ts';

/** Here the system watches a whole tree cheaply. On Linux, Node would watch every file, ignored ones too. */
const IS_RECURSIVE = process.platform === 'darwin' || process.platform === 'win32';

/** Hears from the system of paths that may have changed. */
export class FolderWatch {
  readonly #root: string;
  readonly #watchers = new Map<string, { watcher?: FSWatcher; identity?: string }>();
  onTouch: (path: string) => void = () => undefined;
  /** False once the system has refused to watch a folder, as it does at its limit. */
  isComplete = true;

  constructor(root: string) {
    this.#root = root;
  }

  has(folder: string): boolean {
    return this.#watchers.has(folder);
  }

  add(folder: string): void {
    if (IS_RECURSIVE && folder !== '') return void this.#watchers.set(folder, {});
    const path = join(this.#root, folder);
    // A watch stays with the folder that it was set on, which may since have been replaced.
    const identity = identityOf(path);
    const earlier = this.#watchers.get(folder);
    if (earlier !== undefined && earlier.identity === identity) return;
    earlier?.watcher?.close();
    try {
      const watcher = watch(path, { persistent: false, recursive: IS_RECURSIVE }, (_event, name) => {
        const inside = (IS_RECURSIVE ? name?.replaceAll('\\', '/') : name) ?? '';
        this.onTouch([folder, inside].filter(Boolean).join('/'));
      });
      this.#watchers.set(folder, { watcher: watcher.on('error', () => (this.isComplete = false)), identity });
    } catch (error) {
      this.#watchers.set(folder, {});
      if (!isSystemError(error) || !['ENOENT', 'EACCES'].includes(error.code ?? '')) this.isComplete = false;
    }
  }

  close(): void {
    for (const { watcher } of this.#watchers.values()) watcher?.close();
  }
}
