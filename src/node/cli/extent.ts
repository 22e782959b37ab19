import { TraceError } from '../../model/error.ts';
import { checkInputSize, MAX_INPUT_SIZE, MAX_RECORD_LENGTH } from '../../read/limits.ts';

const LINE_FEED = 0x0a;

/** Measures bytes against the limits without parsing them, which finds an excess in a second instead of a minute. */
export class Extent {
  size = 0;
  #lineLength = 0;

  get isPastLimit(): boolean {
    return this.size > MAX_INPUT_SIZE || this.#lineLength > MAX_RECORD_LENGTH;
  }

  add(chunk: Uint8Array): void {
    // A Buffer searches natively.
    const lastBreak = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).lastIndexOf(LINE_FEED);
    this.#lineLength = lastBreak === -1 ? this.#lineLength + chunk.length : chunk.length - lastBreak - 1;
    this.size += chunk.length;
  }

  check(): void {
    checkInputSize(this.size);
    if (this.#lineLength <= MAX_RECORD_LENGTH) return;
    throw new TraceError(
      `A line is longer than the limit of ${MAX_RECORD_LENGTH / 1e6} MB. Save the log as JSON Lines, one record a line.`,
    );
  }
}
