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

/** Turns one stream of bytes, gzipped or not and cut anywhere, into text. */
export class ByteDecoder {
  readonly #decoder = new TextDecoder('utf-8', { fatal: true });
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
    for (const plain of this.#gzip?.unpack(bytes) ?? [bytes]) {
      this.#count(plain.length);
      // The text of more bytes than this would not fit in one string.
      for (let start = 0; start < plain.length; start += MAX_RECORD_LENGTH)
        yield this.#textOf(plain.subarray(start, start + MAX_RECORD_LENGTH));
    }
  }

  #sniff(chunk: Uint8Array): Uint8Array {
    let bytes = chunk;
    if (this.#state === 'half of the magic') {
      bytes = new Uint8Array(1 + chunk.length).fill(GZIP_MAGIC[0], 0, 1);
      bytes.set(chunk, 1);
    }
    if (bytes.length === 1 && bytes[0] === GZIP_MAGIC[0]) {
      this.#state = 'half of the magic';
      return bytes.subarray(1);
    }
    if (bytes.length > 0) this.#state = 'known';
    if (isGzip(bytes) && this.#parts.GzipStream !== undefined) this.#gzip = new this.#parts.GzipStream();
    return bytes;
  }

  /** The decoder is never flushed: half a character can only end a line that is cut off, and reported, anyway. */
  #textOf(bytes: Uint8Array): string {
    try {
      return this.#decoder.decode(bytes, { stream: true });
    } catch (cause) {
      const advice = 'Save it as UTF-8, or unpack it if it is compressed with anything but gzip.';
      throw new TraceError(`The input is not UTF-8 text. ${advice}`, { cause });
    }
  }
}
