import { ByteDecoder, isGzip, type DecoderParts } from './byte-decoder.ts';
import { Framer } from './framer.ts';
import { MAX_RECORD_LENGTH } from './limits.ts';
import type { RecordSink } from './value-framer.ts';

export const REMEMBERED_START = 64;

/** Turns one input's text or bytes into records. */
export class RecordSource {
  /** How the text begins, for saying what it is if it is no trace. */
  start = '';
  readonly #sink: RecordSink;
  readonly #count: (size: number) => void;
  readonly #framer: Framer;
  readonly #parts: DecoderParts;
  #bytes: ByteDecoder | undefined;

  /** `count` hears of the size of each piece, unpacked, before it is read, and may throw. */
  constructor(sink: RecordSink, count: (size: number) => void, parts: DecoderParts) {
    this.#sink = sink;
    this.#parts = parts;
    this.#count = count;
    this.#framer = new Framer(sink);
  }

  write(chunk: string | Uint8Array): void {
    for (const text of this.#textsOf(chunk)) this.#framer.write(text);
  }

  writeWhole(input: string | Uint8Array): void {
    // A stream may be under way, and keeps its own decoder.
    const streaming = this.#bytes;
    this.#bytes = undefined;
    try {
      if (input.length > MAX_RECORD_LENGTH || (typeof input !== 'string' && isGzip(input))) {
        this.write(input);
        this.end();
      } else for (const text of this.#textsOf(input)) this.#framer.writeWhole(text);
    } finally {
      this.#bytes = streaming;
    }
  }

  settle(): void {
    this.#framer.settle();
  }

  end(): void {
    if (this.#bytes?.isBrokenArchive) this.#sink.problem({ message: 'The gzip archive is cut off or damaged.' });
    this.#bytes = undefined;
    this.#framer.end();
  }

  *#textsOf(chunk: string | Uint8Array): Generator<string> {
    if (typeof chunk === 'string') this.#count(chunk.length);
    const texts =
      typeof chunk === 'string' ? [chunk] : (this.#bytes ??= new ByteDecoder(this.#count, this.#parts)).decode(chunk);
    for (const text of texts) {
      if (this.start.length < REMEMBERED_START) this.start += text.slice(0, REMEMBERED_START);
      yield text;
    }
  }
}
