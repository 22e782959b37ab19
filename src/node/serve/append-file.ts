import { appendFileSync, closeSync, fstatSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { TraceError } from '../../model/error.ts';
import { isGzip } from '../../read/byte-decoder.ts';
import { reasonOf } from '../cli/messages.ts';
import { Switchboard, type Entry } from './entries.ts';

const OWNER_ONLY = 0o600;
const LINE_FEED = 10;

/** JSON Lines, with a marker wherever the log changes. Writes are synchronous. */
export class AppendFile {
  readonly #path: string;
  readonly #descriptor: number;
  #switchboard: Switchboard;
  /** The last line may be cut off, by a crash or a full disk, and must not take the next with it. */
  #isMidLine = false;

  /** A new file needs no marker for `usualSource`, and so stays plain while that is all it holds. */
  constructor(path: string, usualSource: string) {
    this.#path = path;
    try {
      this.#descriptor = openSync(path, 'a+', OWNER_ONLY);
    } catch (cause) {
      throw this.#explained(cause);
    }
    const { size } = fstatSync(this.#descriptor);
    this.#switchboard = new Switchboard(size === 0 ? usualSource : undefined);
    if (size === 0) return;
    this.#isMidLine = this.#bytesAt(size - 1)[0] !== LINE_FEED;
    if (!isGzip(this.#bytesAt(0))) return;
    this.close();
    throw new TraceError(`Cannot append to ${path}: it is compressed.`);
  }

  add(entries: readonly Entry[]): void {
    const lines = entries.flatMap((entry) => this.#switchboard.linesOf(entry));
    if (lines.length === 0) return;
    const { size } = fstatSync(this.#descriptor);
    try {
      appendFileSync(this.#descriptor, `${this.#isMidLine ? '\n' : ''}${lines.join('\n')}\n`);
      this.#isMidLine = false;
    } catch (cause) {
      this.#takeBackTo(size);
      this.#switchboard = new Switchboard();
      throw this.#explained(cause);
    }
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  /** What failed will be written again, and its first lines must not be there twice. */
  #takeBackTo(size: number): void {
    try {
      ftruncateSync(this.#descriptor, size);
    } catch {
      this.#isMidLine = true;
    }
  }

  #bytesAt(position: number): Uint8Array {
    const bytes = new Uint8Array(2);
    readSync(this.#descriptor, bytes, 0, bytes.length, position);
    return bytes;
  }

  #explained(cause: unknown): TraceError {
    return new TraceError(`Cannot append to ${this.#path}: ${reasonOf(cause)}.`, { cause });
  }
}
