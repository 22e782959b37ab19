import { readdirSync, statSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { FileFinder } from '../cli/find-files.ts';
import type { Entry } from './entries.ts';
import { FileLog, type LogOptions } from './file-log.ts';
import { identityOf, Tail } from './tail.ts';

/** Claude Code rewrites this note as its sub-agent goes on. Reading it again takes nothing back. */
const AGENT_NOTE = /[\\/]agent-[^\\/]+\.meta\.json$/;

export interface Found {
  path: string;
  info: Stats;
}

/** The files that the paths stand for just now, by their identities. */
export function scan(paths: readonly string[]): Map<string, Found> {
  const finder = new FileFinder();
  for (const path of paths) {
    try {
      finder.add(path);
    } catch {
      // It is between being removed and written again.
    }
  }
  return new Map(
    finder.files.flatMap(({ path, info }) => (info?.isFile() ? [[identityOf(info, path), { path, info }]] : [])),
  );
}

/** Where a file has gone that was moved aside in its folder. */
function rotatedTo(identity: string, { path }: Tail): string | undefined {
  try {
    const siblings = readdirSync(dirname(path)).map((name) => join(dirname(path), name));
    return siblings.find((each) => {
      const info = statSync(each, { throwIfNoEntry: false });
      return info !== undefined && identityOf(info, each) === identity;
    });
  } catch {
    return undefined;
  }
}

/** Reads the files under some paths, and then what has been added to them each time it is asked. */
export class FolderWatch {
  readonly #paths: readonly string[];
  readonly #options: LogOptions;
  readonly #emit: (entry: Entry) => void;
  readonly #afterChunk: () => Promise<void>;
  /** By the identity of the file, so that one that is renamed is not read twice. */
  readonly #tails = new Map<string, Tail>();
  /** By path: those that have been removed, and may come back. */
  readonly #removed = new Map<string, Tail>();
  /** How long the last look at the folders took, in milliseconds. */
  scanTime = 0;

  constructor(
    paths: readonly string[],
    options: LogOptions,
    emit: (entry: Entry) => void,
    afterChunk: () => Promise<void>,
  ) {
    this.#paths = paths;
    this.#options = options;
    this.#emit = emit;
    this.#afterChunk = afterChunk;
  }

  /** Returns false if something that was read has been rewritten, so that all must be read afresh. */
  async catchUp(): Promise<boolean> {
    const start = performance.now();
    const found = scan(this.#paths);
    this.scanTime = performance.now() - start;
    for (const [identity, tail] of this.#tails) if (!found.has(identity)) await this.#lose(identity, tail);
    // Known files go first, so that the end of a rotated log comes before the start of its successor.
    for (const identity of new Set([...this.#tails.keys(), ...found.keys()])) {
      const file = found.get(identity);
      if (file !== undefined && !(await this.#read(identity, file))) return false;
    }
    return true;
  }

  async #lose(identity: string, tail: Tail): Promise<void> {
    this.#tails.delete(identity);
    // One document that is moved aside is a backup, and its successor holds it all again.
    const moved = tail.log.records > 1 ? rotatedTo(identity, tail) : undefined;
    if (moved === undefined) return void (tail.log.holdsTrace && this.#removed.set(tail.path, tail));
    tail.path = moved;
    await tail.catchUp(this.#afterChunk);
    tail.log.settle();
  }

  async #read(identity: string, { path, info }: Found): Promise<boolean> {
    const [known, replaced] = [this.#tails.get(identity), this.#removed.get(path)];
    if (known !== undefined && replaced !== undefined) return false;
    this.#removed.delete(path);
    const tail = known ?? replaced ?? this.#newTail(path);
    tail.path = path;
    this.#tails.set(identity, tail);
    if (!tail.isBehind(info)) return true;
    if (await tail.catchUp(this.#afterChunk)) tail.log.settle();
    else if (tail.log.holdsTrace && !AGENT_NOTE.test(path)) return false;
    // Nothing of it is on show, so it alone starts again.
    else this.#tails.delete(identity);
    return true;
  }

  #newTail(path: string): Tail {
    return new Tail(path, new FileLog(path, this.#options, this.#emit));
  }
}
