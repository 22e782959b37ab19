import { closeSync, openSync, readSync } from 'node:fs';
import { tryParseJson } from '../../../json/parse.ts';
import { isObject, type JsonObject } from '../../../json/values.ts';
import { attempt } from '../proc.ts';

const READ_SIZE = 1 << 18;
const LINE_FEED = 0x0a;

/** Reads the records of a JSON Lines file that another program is still writing. */
export class LogTail {
  readonly #path: string;
  #offset = 0;
  #unfinished: Buffer[] = [];

  constructor(path: string) {
    this.#path = path;
  }

  /** The records whose lines have been completed since the last call. */
  *read(): Generator<JsonObject> {
    const fd = attempt(() => openSync(this.#path, 'r'));
    if (fd === undefined) return;
    try {
      for (;;) {
        const buffer = Buffer.allocUnsafe(READ_SIZE);
        const bytes = buffer.subarray(0, readSync(fd, buffer, 0, READ_SIZE, this.#offset));
        if (bytes.length === 0) return;
        this.#offset += bytes.length;
        const whole = bytes.lastIndexOf(LINE_FEED) + 1;
        const text =
          whole === 0 ? '' : Buffer.concat([...this.#unfinished.splice(0), bytes.subarray(0, whole)]).toString();
        this.#unfinished.push(bytes.subarray(whole));
        yield* text.split('\n').filter(Boolean).map(tryParseJson).filter(isObject);
      }
    } finally {
      closeSync(fd);
    }
  }
}
