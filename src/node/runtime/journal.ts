// Writes lines at once while they are few, and in batches while they pour in. None waits beyond the end of its task,
// so a signal finds the trace on disk.
import { Buffer } from 'node:buffer';
import process from 'node:process';
import { appendTo, safeName, warn } from './folder.ts';
import { settings } from './settings.ts';

// Taken now, before a test can fake it.
// eslint-disable-next-line @typescript-eslint/unbound-method
export const { nextTick } = process;

const FILE_BATCH = 1 << 16;
const MAX_WAITING = 1 << 21;
const FLUSH_AFTER_MS = 100;
/** So many writes may follow each other at once. They are earned back at one a millisecond. */
const MAX_PROMPT_WRITES = 500;

export interface TraceFile {
  name: string;
  waiting: string;
}

class Journal {
  /** No further call is recorded. */
  isFull = false;
  /** The process is exiting, and no task will follow. */
  isEnding = false;
  readonly #files = new Map<string, TraceFile>();
  readonly #unwritten = new Set<TraceFile>();
  readonly #bytes = Buffer.allocUnsafeSlow(4 * FILE_BATCH);
  #waitingLength = 0;
  #waitingLines = 0;
  #written = 0;
  #hasFailed = false;
  #promptWrites = MAX_PROMPT_WRITES;
  #lastTime = 0;
  #dueAt = 0;
  #isTickDue = false;

  fileFor(fnId: string): TraceFile {
    const name = `${settings.groupsByFunction ? safeName(fnId) : 'trace'}.jsonl`;
    const file = this.#files.get(name) ?? { name, waiting: '' };
    this.#files.set(name, file);
    return file;
  }

  append(file: TraceFile, text: string, lines: number, time: number): void {
    if (file.waiting === '') this.#unwritten.add(file);
    file.waiting += text;
    this.#waitingLength += text.length;
    this.#waitingLines += lines;
    if (this.#isDue(time)) {
      this.#dueAt = time + FLUSH_AFTER_MS;
      return this.flush();
    }
    if (file.waiting.length > FILE_BATCH) this.#write(file);
    if (this.#isTickDue) return;
    nextTick(this.#afterTask);
    this.#isTickDue = true;
  }

  flush(): void {
    for (const file of this.#unwritten) this.#write(file);
    this.#waitingLines = 0;
  }

  #isDue(time: number): boolean {
    this.#promptWrites = Math.min(this.#promptWrites + time - this.#lastTime, MAX_PROMPT_WRITES);
    this.#lastTime = time;
    if (this.#promptWrites >= this.#unwritten.size) {
      this.#promptWrites -= this.#unwritten.size;
      return true;
    }
    return (
      this.isEnding ||
      time >= this.#dueAt ||
      this.#waitingLength > MAX_WAITING ||
      this.#waitingLines >= settings.maxWaitingLines
    );
  }

  readonly #afterTask = (): void => {
    this.#isTickDue = false;
    this.flush();
  };

  #write(file: TraceFile): void {
    const text = file.waiting;
    try {
      const fits = 3 * text.length <= this.#bytes.length;
      const bytes = fits ? this.#bytes.subarray(0, this.#bytes.write(text)) : Buffer.from(text);
      if (!this.#hasFailed) appendTo(settings.folder, file.name, bytes);
      this.#written += bytes.length;
    } catch (error) {
      // Out of stack: the lines wait for a shallower call.
      if (error instanceof RangeError) return;
      this.#hasFailed = this.isFull = true;
      warn(`Stopped recording, as ${settings.folder} cannot be written: ${(error as Error).message}`);
    }
    file.waiting = '';
    this.#waitingLength -= text.length;
    this.#unwritten.delete(file);
    if (this.isFull || this.#written < settings.maxBytes) return;
    this.isFull = true;
    warn(`Stopped recording at ${settings.maxBytes / 1e6} MB. Trace fewer files, or raise TRACEGLASS_MAX_MB.`);
  }
}

export const journal = new Journal();
