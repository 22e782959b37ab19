import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { addTo } from '../../model/maps.ts';
import { childrenOf, latestPid, listsChildren, wordsOf } from './proc.ts';

export interface Process {
  pid: number;
  parent: number | undefined;
  words: string[];
}

export interface ProcessTree {
  /** The least milliseconds between looks. */
  pace: number;
  /** The process and all below it, parents first. Undefined if nothing can have changed. */
  look(): Promise<Process[] | undefined>;
}

/** A new process turns into its program a moment after it starts, and takes no new id for that. */
const LOOKS_AFTER_START = 3;

function walk(root: number, children: (pid: number) => number[], words: (pid: number) => string[]): Process[] {
  const found = new Map<number, Process>([[root, { pid: root, parent: undefined, words: words(root) }]]);
  for (const parent of found.keys())
    for (const pid of children(parent)) if (!found.has(pid)) found.set(pid, { pid, parent, words: words(pid) });
  return [...found.values()];
}

export function treeFromProc(root: number): ProcessTree {
  let latest: string | undefined;
  let looksLeft = 0;
  return {
    pace: 20,
    look(): Promise<Process[] | undefined> {
      const now = latestPid();
      if (now === undefined || now !== latest) looksLeft = LOOKS_AFTER_START;
      latest = now;
      return Promise.resolve(looksLeft-- > 0 ? walk(root, childrenOf, wordsOf) : undefined);
    },
  };
}

/** `ps` joins a command's words, so one that holds a space comes back as several. */
export function treeFromPs(root: number): ProcessTree {
  return {
    pace: 500,
    async look(): Promise<Process[]> {
      const { stdout } = await promisify(execFile)('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { maxBuffer: 64 << 20 });
      const children = new Map<number, number[]>();
      const words = new Map<number, string[]>();
      for (const line of stdout.split('\n')) {
        const [pid, parent, ...rest] = line.trim().split(/\s+/);
        addTo(children, Number(parent), Number(pid));
        words.set(Number(pid), rest.at(-1) === '<defunct>' ? [] : rest);
      }
      return walk(
        root,
        (pid) => children.get(pid) ?? [],
        (pid) => words.get(pid) ?? [],
      );
    },
  };
}

export function processTreeOf(root: number): ProcessTree | undefined {
  if (process.platform === 'win32') return undefined;
  return listsChildren() ? treeFromProc(root) : treeFromPs(root);
}
