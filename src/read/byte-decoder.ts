import { TraceError } from '../model/error.ts';
import type { GzipStream } from './gzip.ts';
import { MAX_RECORD_LENGTH } from './limits.ts';

export const GZIP_MAGIC = [0x1f, 0x8b] as const;

/** A page fetches the decompressor only once it has seen an archive, so it is passed in and may come late. */
export interface DecoderParts {
  GzipStream?: typeof GzipStream;
}

export function isGzip(bytes: Uint8Array): boolean {
  return GZIP_MAGIC.every((byte, index) => bytes[index] === byte);
}

// A decoder's own streaming mode is several times slower, so each piece is decoded by itself, up to a whole character.
const OPENING = new TextDecoder('utf-8', { fatal: true });
const FURTHER = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

function joined(first: ArrayLike<number>, second: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}

/** The length of UTF-8 without a last character that is cut off. */
function wholeLength(bytes: Uint8Array): number {
  for (let present = 1; present <= 3; present++) {
    const byte = bytes[bytes.length - present] ?? 0;
    // The first byte of a character has as many leading ones as the character has bytes; the others have one.
    const leadingOnes = Math.clz32(~byte << 24);
    if (leadingOnes !== 1) return bytes.length - (leadingOnes > present && leadingOnes <= 4 ? present : 0);
  }
  return bytes.length;
}

/** Turns one stream of bytes, gzipped or not and cut anywhere, into text. */
export class ByteDecoder {
  #decoder = OPENING;
  /** The start of a character whose other bytes have not come. */
  #carried: Uint8Array | undefined;
  readonly #count: (bytes: number) => void;
  readonly #parts: DecoderParts;
  #gzip: GzipStream | undefined;
  #state: 'unread' | 'half of the magic' | 'known' = 'unread';

  /** `count` hears of the unpacked bytes before they are decoded, and may throw. */
  constructor(count: (bytes: number) => void, parts: DecoderParts) {
    this.#count = count;
    this.#parts = parts;
  }

  /** What has come is an archive that is cut off or damaged. */
  get isBrokenArchive(): boolean {
    return this.#gzip?.isWhole === false;
  }

  *decode(chunk: Uint8Array): Generator<string> {
    const bytes = this.#state === 'known' ? chunk : this.#sniff(chunk);
    if (this.#gzip === undefined) this.#count(bytes.length);
    yield* this.#textsOf(this.#gzip?.unpack(bytes) ?? [bytes]);
  }

  /** The text that an archive has been holding back. */
  release(): Generator<string> {
    return this.#textsOf(this.#gzip?.release() ?? []);
  }

  /** An empty text marks a place to pause. */
  *#textsOf(pieces: Iterable<Uint8Array>): Generator<string> {
    for (const plain of pieces) {
      if (plain.length === 0 && this.#gzip !== undefined) yield '';
      // The text of more bytes than this would not fit in one string.
      for (let start = 0; start < plain.length; start += MAX_RECORD_LENGTH)
        yield this.#textOf(plain.subarray(start, start + MAX_RECORD_LENGTH));
    }
  }

  #sniff(chunk: Uint8Array): Uint8Array {
    const bytes = this.#state === 'half of the magic' ? joined([GZIP_MAGIC[0]], chunk) : chunk;
    if (bytes.length === 1 && bytes[0] === GZIP_MAGIC[0]) {
      this.#state = 'half of the magic';
      return bytes.subarray(1);
    }
    if (bytes.length > 0) this.#state = 'known';
    if (isGzip(bytes) && this.#parts.GzipStream !== undefined) this.#gzip = new this.#parts.GzipStream(this.#count);
    return bytes;
  }

  /** What is carried at the end is dropped: half a character can only end a line that is cut off, and reported, anyway. */
  #textOf(piece: Uint8Array): string {
    const bytes = this.#carried === undefined ? piece : joined(this.#carried, piece);
    const end = wholeLength(bytes);
    const decoder = this.#decoder;
    this.#carried = end < bytes.length ? Uint8Array.from(bytes.subarray(end)) : undefined;
    if (end > 0) this.#decoder = FURTHER;
    try {
      return decoder.decode(bytes.subarray(0, end));
    } catch (cause) {
      const advice = 'Save it as UTF-8, or unpack it if it is compressed with anything but gzip.';
      throw new TraceError(`The input is not UTF-8 text. ${advice}`, { cause });
    }
  }
}
