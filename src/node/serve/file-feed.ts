import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { TraceError } from '../../model/error.ts';
import { checkInputSize } from '../../read/limits.ts';
import { reasonOf } from '../cli/messages.ts';
import { FileLog, type LogOptions } from './file-log.ts';
import { FolderWatch, scan } from './folder-watch.ts';
import type { Outlet } from './outlet.ts';
import { Tail } from './tail.ts';

/** Files are polled, which works on every file system. In milliseconds; a large folder is looked at less often. */
const INTERVAL = 100;
const IDLE_SHARE = 20;
/** How many intervals a file that is being rewritten is given to settle. */
const MAX_SETTLING = 10;

function checkPath(path: string): void {
  let isReadable: boolean;
  try {
    const info = statSync(path);
    isReadable = info.isFile() || info.isDirectory();
  } catch (cause) {
    throw new TraceError(`Cannot read ${path}: ${reasonOf(cause)}.`, { cause });
  }
  if (!isReadable) throw new TraceError(`${path} is neither a file nor a folder. Send a stream to "traceglass serve".`);
}

/** Refuses, before a browser is opened, what could only end in an error there. What is followed may be empty so far. */
export async function checkPaths(paths: readonly string[], options: LogOptions, follows: boolean): Promise<void> {
  paths.forEach(checkPath);
  if (follows) return;
  let finding: string | undefined;
  for (const { path, info } of scan(paths).values()) {
    const log = new FileLog(path, options, () => undefined);
    await new Tail(path, log).catchUp(() => Promise.resolve(void (log.isAbandoned ||= log.holdsTrace)));
    if (!log.holdsTrace) log.end();
    if (log.holdsTrace) return checkInputSize(info.size);
    finding ??= `${path}: No trace could be read. ${log.finding}`;
  }
  throw new TraceError(finding ?? `There are no files in ${paths.join(', ')}. Add --follow to wait for some.`);
}

export async function sendFiles(paths: readonly string[], options: LogOptions, outlet: Outlet): Promise<void> {
  for (const { path } of scan(paths).values()) {
    const log = new FileLog(path, options, (entry) => outlet.add(entry));
    await new Tail(path, log).catchUp(() => outlet.send());
    log.end();
  }
}

/** A program that rewrites a file empties it first, and the viewer should not blink. */
async function untilSettled(paths: readonly string[], signal: AbortSignal): Promise<void> {
  let before = '';
  for (let turn = 0; turn < MAX_SETTLING; turn++) {
    const files = [...scan(paths).values()];
    const now = files.map(({ info }) => `${info.size} ${info.mtimeMs}`).join();
    if (now === before && files.some(({ info }) => info.size > 0)) return;
    before = now;
    await setTimeout(INTERVAL, undefined, { signal });
  }
}

/** Each viewer reads the files for itself, so the server holds no more than a chunk for each. */
export async function followFiles(paths: readonly string[], options: LogOptions, outlet: Outlet): Promise<never> {
  const { signal } = outlet;
  for (;;) {
    outlet.mark({ $traceglass: 'start' });
    const watch = new FolderWatch(
      paths,
      options,
      (entry) => outlet.add(entry),
      () => outlet.send(),
    );
    await watch.catchUp();
    outlet.mark({ $traceglass: 'ready' });
    do {
      await outlet.send();
      await setTimeout(Math.max(INTERVAL, IDLE_SHARE * watch.scanTime), undefined, { signal });
    } while (await watch.catchUp());
    await untilSettled(paths, signal);
  }
}
