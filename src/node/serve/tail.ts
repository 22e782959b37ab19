import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { isSystemError, reasonOf } from '../cli/messages.ts';
import type { FileLog } from './file-log.ts';

const CHUNK_SIZE = 1 << 18;
/** So many bytes at each end of what has been read are compared, to tell growth from rewriting. */
const EDGE = 1024;

export function identityOf({ dev, ino }: Stats, path: string): string {
  // Some file systems have no file numbers, and some have numbers too large for a double.
  return ino > 0 && Number.isSafeInteger(ino) ? `${dev}:${ino}` : path;
}

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** Reads one file as it grows, and notices when what it has read is no longer there. */
export class Tail {
  readonly log: FileLog;
  path: string;
  #offset = 0;
  #seen: { identity: string; size: number; mtimeMs: number } | undefined;
  readonly #hash = createHash('sha256');
  #head: Buffer = Buffer.alloc(0);
  #end: Buffer = Buffer.alloc(0);

  constructor(path: string, log: FileLog) {
    this.path = path;
    this.log = log;
  }

  isBehind(info: Stats): boolean {
    const seen = this.#seen;
    return seen?.size !== info.size || seen.mtimeMs !== info.mtimeMs || seen.identity !== identityOf(info, this.path);
  }

  /** Reads on to the end, awaiting `afterChunk` as it goes. Returns false, and reads nothing, if the file was rewritten. */
  async catchUp(afterChunk: () => Promise<void>): Promise<boolean> {
    let file: FileHandle | undefined;
    try {
      file = await open(this.path);
      const info = await file.stat();
      const { size, mtimeMs } = info;
      const identity = identityOf(info, this.path);
      if (!(await this.#holdsWhatWasRead(file, size, identity))) return false;
      this.#seen = { identity, size, mtimeMs };
      while (this.#offset < size && !this.log.isAbandoned) {
        const bytes = await bytesAt(file, this.#offset, Math.min(CHUNK_SIZE, size - this.#offset));
        if (bytes.length === 0) break;
        this.#take(bytes);
        await afterChunk();
      }
    } catch (error) {
      if (!isSystemError(error)) throw error;
      // A file that has just been moved is found again by the next look at its folder.
      if (error.code !== 'ENOENT' && !this.log.isAbandoned) this.log.abandon(`It cannot be read: ${reasonOf(error)}.`);
    } finally {
      await file?.close();
    }
    return true;
  }

  #take(bytes: Buffer): void {
    if (this.#offset < EDGE) this.#head = Buffer.concat([this.#head, bytes.subarray(0, EDGE - this.#offset)]);
    this.#end = Buffer.concat([this.#end, bytes.subarray(-EDGE)]).subarray(-EDGE);
    this.#offset += bytes.length;
    this.#hash.update(bytes);
    this.log.write(bytes);
  }

  async #holdsWhatWasRead(file: FileHandle, size: number, identity: string): Promise<boolean> {
    const offset = this.#offset;
    if (offset === 0) return true;
    if (size < offset || !(await bytesAt(file, 0, this.#head.length)).equals(this.#head)) return false;
    if (!(await bytesAt(file, offset - this.#end.length, this.#end.length)).equals(this.#end)) return false;
    if (size > offset && identity === this.#seen?.identity) return true;
    // It was replaced, or written without growing, so the change may be anywhere.
    const hash = createHash('sha256');
    for (let at = 0; at < offset; at += CHUNK_SIZE)
      hash.update(await bytesAt(file, at, Math.min(CHUNK_SIZE, offset - at)));
    return hash.digest().equals(this.#hash.copy().digest());
  }
}
