// Only plumbing that reads. `git status` and `git diff` would refresh the index and run the repository's filters.
import { execFile } from 'node:child_process';
import { TraceError } from '../../../model/error.ts';

const SUBMODULE = '160000';
const MAX_ANSWER = 1 << 30;

export interface Index {
  /** For each tracked path, the blob that holds what is in the working tree, where git knows the two to be alike. */
  files: Map<string, string | undefined>;
  submodules: string[];
}

const listOf = (answer: Buffer): string[] => answer.toString().split('\0').slice(0, -1);

/** `quiet` is an exit code that only means "none". */
function git(folder: string, args: string[], input = '', quiet?: number): Promise<Buffer> {
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', LC_ALL: 'C' };
  const options = { cwd: folder, env, encoding: 'buffer', maxBuffer: MAX_ANSWER } as const;
  return new Promise((resolve, reject) => {
    const child = execFile('git', ['-c', 'core.fsmonitor=false', ...args], options, (error, stdout, stderr) => {
      if (error === null || (quiet !== undefined && error.code === quiet)) return resolve(stdout);
      const reason = error.code === 'ENOENT' ? 'git could not be started' : stderr.toString().split('\n')[0];
      reject(new TraceError(reason?.replace(/^fatal: /, '') || `git ${args[0]} was stopped`));
    });
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** Throws outside a repository. `head` is null before the first commit. */
export async function findRepository(folder: string): Promise<{ root: string; head: string | null }> {
  const answer = await git(folder, ['rev-parse', '--show-toplevel', '--quiet', '--verify', 'HEAD'], '', 1);
  const [root = folder, head] = answer.toString().split('\n');
  return { root, head: head || null };
}

export async function readIndex(root: string): Promise<Index> {
  const [entries, touched] = await Promise.all([
    git(root, ['ls-files', '-z', '--stage', '-v']),
    git(root, ['diff-files', '-z', '--name-only', '--ignore-submodules']),
  ]);
  const dirty = new Set(listOf(touched));
  const index: Index = { files: new Map(), submodules: [] };
  for (const entry of listOf(entries)) {
    const tab = entry.indexOf('\t');
    const path = entry.slice(tab + 1);
    // Any tag but H is a conflict, or a file that git has been told not to look at.
    const [tag, mode, blob] = entry.slice(0, tab).split(' ');
    if (mode === SUBMODULE) index.submodules.push(path);
    else index.files.set(path, tag === 'H' && !dirty.has(path) ? blob : undefined);
  }
  return index;
}

/** Those of the paths that an ignore rule covers. */
export async function ignoredAmong(root: string, paths: readonly string[]): Promise<string[]> {
  // Without the dot, a name that starts with a colon would be read as a pattern.
  const input = paths.map((path) => `./${path}\0`).join('');
  const answer = await git(root, ['check-ignore', '-z', '--stdin', '--no-index'], input, 1);
  return listOf(answer).map((path) => path.slice(2));
}

/** Blobs that the repository no longer has are left out. */
export async function readBlobs(root: string, blobs: readonly string[]): Promise<Map<string, Buffer>> {
  const answer = await git(root, ['cat-file', '--batch'], `${blobs.join('\n')}\n`);
  const contents = new Map<string, Buffer>();
  for (let start = 0, end; (end = answer.indexOf('\n', start)) !== -1;) {
    const [blob = '', , size] = answer.toString('latin1', start, end).split(' ');
    start = end + 1;
    if (size === undefined) continue;
    contents.set(blob, answer.subarray(start, start + Number(size)));
    start += Number(size) + 1;
  }
  return contents;
}
