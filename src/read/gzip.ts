import { Inflater } from './inflater.ts';
import { MAX_INPUT_SIZE } from './limits.ts';

/** Logs pack some tenfold. An archive that does far better may be a few megabytes that expand past any limit. */
const SUSPECT_RATIO = 50;
const HARMLESS_SIZE = 4_000_000;
/** An archive with more bytes than this cannot keep up that ratio without passing the limit. */
const MAX_KEPT = MAX_INPUT_SIZE / SUSPECT_RATIO;
const NOTHING = new Uint8Array();

/**
 * Unpacks a gzip stream. The rest of a suspect one is first only measured, and unpacked again once its size is known,
 * so that one that is too large is refused before it has filled the memory.
 */
export class GzipStream {
  readonly #count: (bytes: number) => void;
  #inflater = new Inflater();
  /** The archive so far, while it may have to be unpacked again. */
  #kept: Uint8Array[] | undefined = [];
  #given = 0;

  /** `count` hears once of all unpacked bytes, and may throw. */
  constructor(count: (bytes: number) => void) {
    this.#count = count;
  }

  get isWhole(): boolean {
    return this.#inflater.isWhole;
  }

  /** Gives empty pieces while it only measures. */
  *unpack(bytes: Uint8Array): Generator<Uint8Array> {
    if (this.#inflater.consumed > MAX_KEPT) {
      yield* this.release();
      this.#kept = undefined;
    }
    const inflater = this.#inflater;
    this.#kept?.push(new Uint8Array(bytes));
    for (const plain of inflater.unpack(bytes)) {
      this.#count(plain.length);
      const isSuspect = this.#given > Math.max(HARMLESS_SIZE, SUSPECT_RATIO * inflater.consumed);
      if (isSuspect && this.#kept !== undefined) inflater.isChecked = false;
      if (inflater.isChecked) this.#given += plain.length;
      yield inflater.isChecked ? plain : NOTHING;
    }
  }

  /** Gives what has only been measured. Nothing is held back after that. */
  *release(): Generator<Uint8Array> {
    const kept = this.#kept;
    if (kept === undefined || this.#inflater.isChecked) return;
    this.#kept = undefined;
    this.#inflater = new Inflater();
    let skipped = 0;
    for (const bytes of kept) {
      for (const plain of this.#inflater.unpack(bytes)) {
        yield plain.subarray(Math.max(0, this.#given - skipped));
        skipped += plain.length;
      }
    }
  }
}
