import { finish, type Steps } from '../model/steps.ts';
import { ByteDecoder, isGzip, type DecoderParts } from './byte-decoder.ts';
import { Framer } from './framer.ts';
import { checkInputSize, MAX_RECORD_LENGTH } from './limits.ts';
import type { RecordSink } from './value-framer.ts';

export const REMEMBERED_START = 64;

/** Characters framed, or bytes decoded, in one step. */
const PIECE = 1 << 17;

/** A guess, for speed: a document is best parsed whole, and anything else a piece at a time. */
function seemsOneDocument(text: string): boolean {
  const firstBreak = Math.max(0, text.indexOf('\n'));
  return /^\s*[[{]/.test(text) && !/[\]}]\s*\n[[{]/.test(text.slice(Math.max(0, firstBreak - 2), firstBreak + PIECE));
}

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
    finish(this.writing(chunk));
  }

  *writing(chunk: string | Uint8Array): Steps {
    if (typeof chunk === 'string') for (const text of this.#textsOf(chunk)) yield* this.#frame(text);
    else
      for (let start = 0; start < chunk.length; start += PIECE)
        for (const text of this.#textsOf(chunk.subarray(start, start + PIECE))) yield* this.#frame(text);
  }

  writeWhole(input: string | Uint8Array): void {
    finish(this.writingWhole(input));
  }

  *writingWhole(input: string | Uint8Array): Steps {
    checkInputSize(input.length);
    // A stream may be under way, and keeps its own decoder.
    const streaming = this.#bytes;
    this.#bytes = undefined;
    try {
      if (input.length > MAX_RECORD_LENGTH || (typeof input !== 'string' && isGzip(input))) {
        yield* this.writing(input);
        return yield* this.ending();
      }
      for (const text of this.#textsOf(input)) {
        if (text.length <= PIECE || seemsOneDocument(text)) this.#framer.writeWhole(text);
        else {
          yield* this.#frame(text);
          this.#framer.end();
        }
      }
    } finally {
      this.#bytes = streaming;
    }
  }

  settle(): void {
    finish(this.#release());
    this.#framer.settle();
  }

  end(): void {
    finish(this.ending());
  }

  *ending(): Steps {
    yield* this.#release();
    if (this.#bytes?.isBrokenArchive) this.#sink.problem({ message: 'The gzip archive is cut off or damaged.' });
    this.#bytes = undefined;
    this.#framer.end();
  }

  *#release(): Steps {
    for (const text of this.#bytes?.release() ?? []) yield* this.#frame(text);
  }

  *#frame(text: string): Steps {
    if (text === '') yield;
    for (let start = 0; start < text.length; start += PIECE) {
      this.#framer.write(text.slice(start, start + PIECE));
      yield;
    }
  }

  *#textsOf(chunk: string | Uint8Array): Generator<string> {
    if (typeof chunk === 'string') this.#count(chunk.length);
    const texts =
      typeof chunk === 'string' ? [chunk] : (this.#bytes ??= new ByteDecoder(this.#count, this.#parts)).decode(chunk);
    for (const text of texts) {
      // Copied, since a slice would keep the whole text alive.
      if (this.start.length < REMEMBERED_START) this.start += [...text.slice(0, REMEMBERED_START)].join('');
      yield text;
    }
  }
}
