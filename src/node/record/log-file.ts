import { closeSync, fstatSync, ftruncateSync, mkdirSync, openSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from './proc.ts';

/** Bytes kept in memory while the disk takes none. */
const MAX_BACKLOG = 32 << 20;
const RETRY_DELAY = 500;
const COPY_SIZE = 1 << 20;

export interface Line {
  bytes: Buffer;
  isOutput: boolean;
}

export interface LogFileEvents {
  written(line: Line, offset: number): void;
  /** Called once for each spell of failure. */
  failed(error: unknown): void;
  /** Writing works again, and this many lines did not fit in memory meanwhile. */
  recovered(lost: number): void;
}

function writeWhole(fd: number, bytes: Buffer): void {
  for (let done = 0; done < bytes.length;) done += writeSync(fd, bytes, done);
}

/** An append-only file of whole lines. A line is with the system once `append` returns, so it outlives a `kill -9`. */
export class LogFile {
  readonly path: string;
  readonly #events: LogFileEvents;
  readonly #timer: NodeJS.Timeout;
  #fd: number;
  #size = 0;
  #backlog: Line[] = [];
  #backlogSize = 0;
  #lost = 0;
  /** Why the latest write failed, until one succeeds. */
  failure: unknown;

  /** Throws if the file cannot be made. */
  constructor(path: string, events: LogFileEvents) {
    this.path = path;
    this.#events = events;
    this.#fd = this.#create();
    this.#timer = setInterval(() => this.retry(), RETRY_DELAY).unref();
  }

  append(line: Line): void {
    // Output gives way first, since it is the bulk and says the least.
    if (this.#backlogSize > (line.isOutput ? MAX_BACKLOG / 2 : MAX_BACKLOG)) return void this.#lost++;
    this.#backlog.push(line);
    this.#backlogSize += line.bytes.length;
    if (this.failure === undefined) this.#writeBacklog();
  }

  /** Writes what the disk refused earlier, and brings the file back if the command has deleted it. */
  retry(): void {
    attempt(() => fstatSync(this.#fd).nlink === 0 && this.#restore());
    if (this.failure !== undefined) this.#writeBacklog();
  }

  read(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(this.#fd, bytes, 0, bytes.length, start));
  }

  close(): void {
    clearInterval(this.#timer);
    attempt(() => closeSync(this.#fd));
  }

  #create(): number {
    const folder = dirname(this.path);
    mkdirSync(dirname(folder), { recursive: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // The command's `git status`, `git add -A` and `git stash -u` must find nothing of ours.
    writeFileSync(join(folder, '.gitignore'), '*\n');
    return openSync(this.path, 'ax+');
  }

  #restore(): void {
    const fd = this.#create();
    try {
      for (let start = 0; start < this.#size; start += COPY_SIZE) writeWhole(fd, this.read(start, start + COPY_SIZE));
    } catch (error) {
      closeSync(fd);
      throw error;
    }
    closeSync(this.#fd);
    this.#fd = fd;
  }

  #writeBacklog(): void {
    const hadFailed = this.failure !== undefined;
    let count = 0;
    try {
      for (const line of this.#backlog) {
        writeWhole(this.#fd, line.bytes);
        this.#events.written(line, this.#size);
        this.#size += line.bytes.length;
        this.#backlogSize -= line.bytes.length;
        count++;
      }
      this.failure = undefined;
    } catch (error) {
      // Half a line would spoil the next one too.
      attempt(() => ftruncateSync(this.#fd, this.#size));
      this.failure = error;
    }
    this.#backlog = this.#backlog.slice(count);
    if (hadFailed === (this.failure !== undefined)) return;
    if (!hadFailed) return this.#events.failed(this.failure);
    const lost = this.#lost;
    this.#lost = 0;
    this.#events.recovered(lost);
  }
}
