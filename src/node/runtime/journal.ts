// Holds lines back and writes them in batches.
import { Buffer } from 'node:buffer';
import timers from 'node:timers';
import { appendTo, safeName, warn } from './folder.ts';
import { settings } from './settings.ts';
import { ShutdownWatch } from './shutdown.ts';

const { setTimeout } = timers;

const FILE_BATCH = 1 << 16;
const MAX_WAITING = 1 << 21;
const FLUSH_AFTER_MS = 100;
/** Listeners run only between tasks. After this long in one task they go, so that Ctrl-C still ends an endless loop. */
const BUSY_AFTER_MS = 2000;

export interface TraceFile {
  name: string;
  waiting: string;
}

class Journal {
  /** No further call is recorded. */
  isFull = false;
  readonly #files = new Map<string, TraceFile>();
  readonly #unwritten = new Set<TraceFile>();
  readonly #bytes = Buffer.allocUnsafeSlow(4 * FILE_BATCH);
  #waitingLength = 0;
  #waitingLines = 0;
  #written = 0;
  #watch: ShutdownWatch | undefined;
  #isEnding = false;
  #hasFailed = false;
  #timerSetAt: number | undefined;
  #dueAt = 0;

  fileFor(fnId: string): TraceFile {
    this.#watch ??= new ShutdownWatch(() => {
      this.#isEnding = true;
      this.flush();
    });
    const name = `${settings.groupsByFunction ? safeName(fnId) : 'trace'}.jsonl`;
    const file = this.#files.get(name) ?? { name, waiting: '' };
    this.#files.set(name, file);
    return file;
  }

  append(file: TraceFile, text: string, lines: number, time: number): void {
    if (time >= this.#dueAt) this.#keepTime(time);
    if (file.waiting === '') this.#unwritten.add(file);
    file.waiting += text;
    this.#waitingLength += text.length;
    this.#waitingLines += lines;
    if (this.#isEnding || this.#waitingLength > MAX_WAITING || this.#waitingLines >= settings.maxWaitingLines)
      this.flush();
    else if (file.waiting.length > FILE_BATCH) this.#write(file);
  }

  flush(): void {
    for (const file of this.#unwritten) this.#write(file);
    this.#waitingLines = 0;
  }

  #keepTime(time: number): void {
    if (this.#timerSetAt === undefined) {
      setTimeout(this.#onTimer, FLUSH_AFTER_MS).unref();
      this.#timerSetAt = time;
    } else {
      this.flush();
      if (time - this.#timerSetAt > BUSY_AFTER_MS) this.#watch?.stopListening();
    }
    this.#dueAt = time + FLUSH_AFTER_MS;
  }

  /** The program is alive and between tasks, whatever signal it has had. */
  readonly #onTimer = (): void => {
    this.flush();
    this.#timerSetAt = undefined;
    this.#dueAt = 0;
    this.#isEnding = false;
    this.#watch?.listen();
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
