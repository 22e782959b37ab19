import { posix } from 'node:path';
import { setImmediate as yieldToOutput, setTimeout as sleep } from 'node:timers/promises';
import { FileStates, type Change } from './file-states.ts';
import { FolderWatch } from './folder-watch.ts';
import { statOf } from './versions.ts';
import { parentOf, type Entry, type WorkTree } from './work-tree.ts';

/** Milliseconds for a write to finish, so that a file is not caught empty. */
const SETTLING_TIME = 40;
/** The share of the time spent on sweeps: as a safety net, and where they are the only way to see some changes. */
const DUTY = 1 / 100;
const DUTY_UNWATCHED = 1 / 25;
const SHORTEST_PAUSE = 1000;
/** Files between two chances for the terminal to be served. */
const STAT_SLICE = 1000;
const READ_SLICE = 100;
/** A file that has changed this often, such as a log, is read no faster than this many bytes a millisecond. */
const BUSY_AFTER = 20;
const BUSY_RATE = 100;

export interface ChangeSink {
  changed(changes: Change[]): void;
  failed(error: unknown): void;
}

function isBelow(path: string, folders: ReadonlySet<string>): boolean {
  for (let at = path; at !== '';) if (folders.has((at = parentOf(at)))) return true;
  return false;
}

/** Finds the files that change: at once when the system tells of it, and by a slow sweep in case it does not. */
export class FileWatcher {
  readonly states: FileStates;
  readonly tree: WorkTree;
  readonly #watch: FolderWatch;
  readonly #busy = new Map<string, { count: number; until: number }>();
  #touched = new Set<string>();
  #sink: ChangeSink | undefined;
  #work = Promise.resolve();
  #touchTimer: NodeJS.Timeout | undefined;
  #sweepTimer: NodeJS.Timeout | undefined;
  #sweepTime: number;
  #isEnding = false;

  private constructor(tree: WorkTree, watch: FolderWatch, files: string[], start: number) {
    this.tree = tree;
    this.#watch = watch;
    this.states = new FileStates(tree, files);
    this.#sweepTime = performance.now() - start;
  }

  /** Takes the files as they are now for the starting point, whether or not git has them. */
  static async open(tree: WorkTree): Promise<FileWatcher> {
    const start = performance.now();
    const watch = new FolderWatch(tree.root);
    return new FileWatcher(tree, watch, await tree.filesBelow([''], (folder) => watch.add(folder)), start);
  }

  start(sink: ChangeSink): void {
    this.#sink = sink;
    this.#watch.onTouch = (path) => this.#touch(path);
    this.tree.onGitFailure = (error) => sink.failed(error);
    this.#planSweep();
  }

  /** Resolves once the files that have been touched so far are reported. */
  async catchUp(): Promise<void> {
    // The system may have news that has not been heard yet.
    await yieldToOutput();
    if (this.#touchTimer !== undefined) await sleep(SETTLING_TIME);
    await this.#work;
  }

  /** Reports whatever has not been reported yet. */
  async end(): Promise<void> {
    this.#isEnding = true;
    clearTimeout(this.#touchTimer);
    clearTimeout(this.#sweepTimer);
    this.#enqueue(() => this.#look(['']));
    await this.#work;
    this.#watch.close();
  }

  #touch(path: string): void {
    if (this.tree.isExcluded(path)) return;
    this.#touched.add(path);
    if (this.#isEnding) return;
    this.#touchTimer ??= setTimeout(() => {
      this.#enqueue(() => {
        this.#touchTimer = undefined;
        return this.#look([]);
      });
    }, SETTLING_TIME).unref();
  }

  #planSweep(): void {
    if (this.#isEnding) return;
    const pause = Math.max(SHORTEST_PAUSE, this.#sweepTime / (this.#watch.isComplete ? DUTY : DUTY_UNWATCHED));
    this.#sweepTimer = setTimeout(() => {
      this.#enqueue(() => {
        const start = performance.now();
        return this.#look(['']).finally(() => {
          // One slow sweep, which met many changes or a busy machine, must not put off the next for long.
          this.#sweepTime = Math.min(2 * this.#sweepTime, performance.now() - start);
          this.#planSweep();
        });
      });
    }, pause).unref();
  }

  #enqueue(job: () => Promise<void>): void {
    this.#work = this.#work.then(job).catch((error: unknown) => this.#sink?.failed(error));
  }

  /** Reads the touched paths, and whatever is stale below them or below `roots`. */
  async #look(roots: string[]): Promise<void> {
    const touched = this.#touched;
    this.#touched = new Set();
    const paths = new Set<string>();
    const present: Entry[] = [];
    for (const path of touched) {
      const info = statOf(this.tree.absolute(path));
      if (this.states.versionOf(path) !== undefined) paths.add(path);
      else if (info === undefined && path.includes('\ufffd'))
        this.#sink?.failed(`A change to ${path} is not recorded, since its name is not UTF-8.`);
      // A folder that moves or goes takes its files with it, and the system tells of none of them.
      if (this.#watch.has(path)) roots.push(path);
      // What is in a folder not yet met is found by way of that folder, which may be ignored.
      if (info !== undefined && this.#watch.has(parentOf(path))) present.push({ path, isFolder: info.isDirectory() });
    }
    await this.#findNew(present, roots, paths);
    const below = new Set(roots);
    const known = below.size === 0 ? [] : this.states.paths.filter((path) => below.has('') || isBelow(path, below));
    for (const [index, path] of known.entries()) {
      if (index % STAT_SLICE === STAT_SLICE - 1) await yieldToOutput();
      if (this.states.isStale(path)) paths.add(path);
    }
    await this.#report([...paths].filter((path) => this.#isDue(path)));
  }

  async #findNew(present: Entry[], roots: string[], paths: Set<string>): Promise<void> {
    const folders = new Set(roots.filter((path) => statOf(this.tree.absolute(path))?.isDirectory()));
    for (const { path, isFolder } of await this.tree.select(present)) (isFolder ? folders : paths).add(path);
    const outermost = [...folders].filter((path) => !isBelow(path, folders));
    for (const path of await this.tree.filesBelow(outermost, (folder) => this.#watch.add(folder)))
      if (this.states.versionOf(path) === undefined) paths.add(path);
  }

  #isDue(path: string): boolean {
    const busy = this.#busy.get(path);
    if (this.#isEnding || busy === undefined || busy.count < BUSY_AFTER || busy.until <= Date.now()) return true;
    this.#touch(path);
    return false;
  }

  async #report(paths: string[]): Promise<void> {
    // The two halves of a move share a name, and so mostly a slice.
    if (paths.length > READ_SLICE) paths.sort((left, right) => (posix.basename(left) < posix.basename(right) ? -1 : 1));
    for (let start = 0; start < paths.length; start += READ_SLICE) {
      const changes = await this.states.update(paths.slice(start, start + READ_SLICE));
      for (const { path, after } of changes) {
        const count = (this.#busy.get(path)?.count ?? 0) + 1;
        this.#busy.set(path, { count, until: Date.now() + (after?.size ?? 0) / BUSY_RATE });
      }
      if (changes.length > 0) this.#sink?.changed(changes);
      await yieldToOutput();
    }
  }
}
