// The run's own scratch space, which holds nobody's work.
import { folderOf, isTemporary, isWithin, joinPath, locate } from '../activity/paths.ts';
import { hasOption, operandsOf, setOf } from '../activity/shell/words.ts';
import type { Activity, Invocation, ShellCommand } from '../activity/types.ts';

const TEMPORARY_VARIABLE = /\b(\w{1,64})="?(?:\$\(|`)mktemp\b/g;
const VARIABLE = /^\$\{?(\w+)\}?(?:\/|$)/;
const MKDIR_OPTIONS = setOf('-m');
/** Beyond this length a path is not traced back to its folders. */
const LONGEST_PATH = 512;

export class Scratch {
  readonly #cwd: string | undefined;
  /** Each folder that the run made, with the event from which it is the run's own. */
  readonly #folders = new Map<string, number>();

  constructor({ cwd, commands }: Activity) {
    this.#cwd = cwd;
    for (const command of commands) {
      if (command.status === 'refused') continue;
      for (const invocation of command.invocations)
        if (invocation.program === 'mkdir') this.#noteFolders(command, invocation);
    }
  }

  /** Whether a file lies in a temporary folder that the run made, away from the project. */
  holds(path: string): boolean {
    return this.#cwd !== undefined && isTemporary(path) && this.#isOwn(path, Infinity);
  }

  /** Tells, for the programs of one command line, those that remove only the run's own folders. */
  tidying(command: ShellCommand): (invocation: Invocation) => boolean {
    // Another line may use the same name for anything.
    const temporaries = new Set(Array.from(command.line.matchAll(TEMPORARY_VARIABLE), ([, name]) => name));
    return (invocation) => {
      if (invocation.program !== 'rm' && invocation.program !== 'rimraf') return false;
      const targets = operandsOf(invocation.args);
      const isDisposable = (target: string): boolean => {
        if (target.includes('..')) return false;
        if (temporaries.has(VARIABLE.exec(target)?.[1] ?? '')) return true;
        return this.#isOwn(this.#pathOf(command, invocation, target), command.event);
      };
      return targets.length > 0 && targets.every(isDisposable);
    };
  }

  #pathOf(command: ShellCommand, { folder }: Invocation, path: string): string {
    return locate(this.#cwd, joinPath(joinPath(command.folder, folder), path));
  }

  #noteFolders(command: ShellCommand, invocation: Invocation): void {
    // Without `-p` it fails on a folder that is there already.
    const isNew = command.status === 'succeeded' && !hasOption(invocation.args, 'p', 'parents');
    for (const operand of operandsOf(invocation.args, MKDIR_OPTIONS)) {
      const path = this.#pathOf(command, invocation, operand);
      // A temporary folder is commonly cleared before it is made, too.
      if (isTemporary(folderOf(path)) && !isWithin(path, this.#cwd ?? '')) this.#folders.set(path, -1);
      else if (isNew && !this.#folders.has(path)) this.#folders.set(path, command.event);
    }
  }

  #isOwn(path: string, event: number): boolean {
    if (this.#folders.size === 0 || path.length > LONGEST_PATH) return false;
    for (let folder = path; folder !== ''; folder = folderOf(folder))
      if ((this.#folders.get(folder) ?? Infinity) < event) return true;
    return false;
  }
}

/** The activity less the changes in the run's own temporary folders, where it may experiment as it likes. */
export function withoutScratch(activity: Activity): Pick<Activity, 'fileEdits' | 'dependencyChanges'> {
  const { fileEdits, dependencyChanges } = activity;
  let scratch: Scratch | undefined;
  const matters = (path: string): boolean => !isTemporary(path) || !(scratch ??= new Scratch(activity)).holds(path);
  return {
    fileEdits: fileEdits.filter(({ path }) => matters(path)),
    dependencyChanges: dependencyChanges.filter(({ manifestPath }) => matters(manifestPath)),
  };
}
