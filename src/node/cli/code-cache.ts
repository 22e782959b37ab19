// Compiling the program takes longer than a short command's own work, and Node 20 keeps no cache of compiled code.
import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { Script } from 'node:vm';

const KEPT_MILLISECONDS = 30 * 24 * 3600 * 1000;
const WRITABLE_BY_OTHERS = 0o022;

function cacheFolder(): string | undefined {
  const { NODE_DISABLE_COMPILE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const root = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, '.cache'));
  return root && isAbsolute(root) && !NODE_DISABLE_COMPILE_CACHE ? join(root, 'traceglass') : undefined;
}

/** What is read here will be run, so it counts only if no other user can have written it. */
function readOwn(path: string): Buffer | undefined {
  try {
    const descriptor = openSync(path, 'r');
    try {
      const { uid, mode } = fstatSync(descriptor);
      const isOwn = process.getuid === undefined || (uid === process.getuid() && !(mode & WRITABLE_BY_OTHERS));
      return isOwn ? readFileSync(descriptor) : undefined;
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return undefined;
  }
}

/** Compiled code in the user's cache folder. Without the folder, everything works as it does the first time. */
export class CodeCache {
  readonly #folder = cacheFolder();
  readonly #variant: string;
  readonly #unsaved = new Map<string, Script>();

  /** Only the functions that have run are saved, so each way of using the program has a `variant`. */
  constructor(variant: string) {
    // V8 refuses code that was compiled under other flags.
    const flags = process.execArgv.join('').replace(/\W/g, '').slice(0, 80);
    this.#variant = `${variant}.${process.version}-${process.arch}${flags}`;
  }

  /** `key` must change with the source, of which V8 checks only the length. */
  compile(source: string, filename: string, key: string): Script {
    const path = this.#folder && join(this.#folder, `${key}.${this.#variant}`);
    const cachedData = path ? readOwn(path) : undefined;
    const script = new Script(source, { filename, cachedData });
    if (path && script.cachedDataRejected !== false) this.#unsaved.set(path, script);
    return script;
  }

  save(): void {
    const folder = this.#folder;
    if (folder === undefined || this.#unsaved.size === 0) return;
    try {
      // Under sudo, a home folder is not to be left with files that its owner cannot remove.
      if (process.env.SUDO_UID !== undefined) return;
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      for (const [path, script] of this.#unsaved) {
        const draft = `${path}.${process.pid}`;
        writeFileSync(draft, script.createCachedData(), { flag: 'wx', mode: 0o600, flush: true });
        renameSync(draft, path);
      }
      for (const path of readdirSync(folder).map((name) => join(folder, name)))
        if (Date.now() - statSync(path).mtimeMs > KEPT_MILLISECONDS) rmSync(path);
    } catch {
      return;
    }
  }
}
