import { Gunzip } from 'fflate';
import { crc32 } from './crc32.ts';

/** Deflate expands a thousandfold at most, so no step unpacks much before the size limit is checked again. */
const STEP = 1 << 13;

/** A header, an empty block and a trailer. */
const SHORTEST_MEMBER = 20;
const TRAILER = 8;

/** Unpacks a gzip stream of one or more members. Damage ends the output, and `isWhole` tells of it. */
export class Inflater {
  /** Cleared once the output is only being measured. */
  isChecked = true;
  /** The packed bytes that have been worked through. */
  consumed = 0;
  readonly #gunzip = new Gunzip((bytes) => {
    this.#memberSize += bytes.length;
    if (this.isChecked) this.#memberChecksum = crc32(bytes, this.#memberChecksum);
    this.#unpacked.push(bytes);
  });
  readonly #unpacked: Uint8Array[] = [];
  #memberStart = 0;
  #memberSize = 0;
  #memberChecksum = 0;
  /** The latest bytes, in which a whole member states its checksum and size. */
  readonly #trailer = new Uint8Array(TRAILER);
  #damaged = false;

  constructor() {
    this.#gunzip.onmember = (offset): void => {
      this.#memberStart = offset;
      this.#memberSize = this.#memberChecksum = 0;
    };
  }

  *unpack(bytes: Uint8Array): Generator<Uint8Array> {
    const latest = bytes.subarray(-TRAILER);
    this.#trailer.copyWithin(0, latest.length).set(latest, TRAILER - latest.length);
    for (let start = 0; start < bytes.length && !this.#damaged; start += STEP) {
      const piece = bytes.subarray(start, start + STEP);
      this.consumed += piece.length;
      try {
        // A copy, since the library holds on to what it is given.
        this.#gunzip.push(new Uint8Array(piece));
      } catch {
        this.#damaged = true;
      }
      yield* this.#unpacked.splice(0);
    }
  }

  get isWhole(): boolean {
    const hasTrailer = this.consumed - this.#memberStart >= SHORTEST_MEMBER;
    const stated = new DataView(this.#trailer.buffer);
    const isAsStated =
      stated.getUint32(0, true) === this.#memberChecksum && stated.getUint32(4, true) === this.#memberSize;
    return !this.#damaged && hasTrailer && isAsStated;
  }
}
