// What Linux tells of processes in /proc. Elsewhere every answer is empty.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { constants } from 'node:os';

/** For files that may go at any moment, as a process's do. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const textOf = (path: string): string | undefined => attempt(() => readFileSync(`/proc/${path}`, 'utf8'));
const namesIn = (path: string): string[] => attempt(() => readdirSync(`/proc/${path}`)) ?? [];

/** The fields after the program's name, which may itself hold spaces and brackets. */
function statusOf(pid: number): string[] {
  const text = textOf(`${pid}/stat`);
  return text?.slice(text.lastIndexOf(')') + 2).split(' ') ?? [];
}

export function isStopped(pid: number): boolean {
  return statusOf(pid)[0] === 'T';
}

/** Whether the process neither catches nor ignores a signal. */
export function leavesToSystem(pid: number, signal: NodeJS.Signals): boolean {
  const masks = textOf(`${pid}/status`)?.match(/(?<=^Sig(?:Ign|Cgt):\t)\w+/gm);
  const bit = 1n << BigInt(constants.signals[signal] - 1);
  return masks?.every((mask) => (BigInt(`0x${mask}`) & bit) === 0n) ?? false;
}

/** Whether the process has a terminal whose keys go to another job. */
export function isInBackground(pid = process.pid): boolean {
  const [, , group, , , foreground] = statusOf(pid);
  return foreground !== '-1' && foreground !== group;
}

export function listsChildren(): boolean {
  return textOf(`${process.pid}/task/${process.pid}/children`) !== undefined;
}

export function childrenOf(pid: number): number[] {
  return namesIn(`${pid}/task`).flatMap(
    (task) => textOf(`${pid}/task/${task}/children`)?.match(/\d+/g)?.map(Number) ?? [],
  );
}

/** Empty for a process that has ended. One that set its own title has a single word. */
export function wordsOf(pid: number): string[] {
  const text = textOf(`${pid}/cmdline`) ?? '';
  const words = text.split('\0');
  while (words.at(-1) === '') words.pop();
  return words;
}

export function folderOf(pid: number): string | undefined {
  return attempt(() => readlinkSync(`/proc/${pid}/cwd`));
}

export function filesOpenIn(pid: number): string[] {
  return namesIn(`${pid}/fd`).flatMap((fd) => attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? []);
}

/** Changes whenever any process on the machine starts. */
export function latestPid(): string | undefined {
  return textOf('loadavg')?.split(' ')[4];
}
