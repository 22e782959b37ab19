import { maskedPlaces, type Mask } from '../masked-places.ts';
import { Backlog } from './backlog.ts';
import { Emulator, type Size } from './emulator.ts';
import { isBefore, type Place, type Tape } from './tape.ts';

/** In characters: how much is given to the emulator at once, and how much is looked through between two pauses. */
const PORTION = 131_072;
const STRIDE = 8 * PORTION;

/** The masked form of the first `length` characters. A credential that this cuts is left out. */
function maskedStart(text: string, length: number, mask: Mask): string {
  const masked = mask(text);
  let end = length;
  for (const place of maskedPlaces(text, masked)) {
    if (place.start >= length) break;
    end += place.end <= length ? place.label.length - (place.end - place.start) : place.start - length;
  }
  return masked.slice(0, end);
}

const isSame = (left: Size, right: Size | undefined): boolean =>
  left.columns === right?.columns && left.rows === right.rows;

/** One pass of a tape through an emulator. It only goes forwards. */
export class Playback {
  readonly emulator = new Emulator();
  /** How far it has read. */
  place: Place = { index: 0, offset: 0 };
  readonly #tape: Tape;
  readonly #mask: Mask;
  readonly #backlog = new Backlog();
  /** The start of the slice that holds `place`, and as much of that slice as the emulator has had, masked. */
  #sliceStart = this.place;
  #written = '';
  #isSpoilt = false;

  constructor(tape: Tape, mask: Mask) {
    this.#tape = tape;
    this.#mask = mask;
  }

  canReach(target: Place): boolean {
    return !this.#isSpoilt && !isBefore(target, this.place);
  }

  /** Does a short stretch of the way, and returns whether the emulator now shows the target. */
  async advance(target: Place): Promise<boolean> {
    const { emulator } = this;
    for (let read = 0; read < STRIDE;) {
      const start = this.#sliceStart;
      const { text, size, next } = this.#tape.sliceAt(start);
      if (size !== undefined && !isSame(size, emulator.size) && (isBefore(start, target) || !emulator.size)) {
        await this.#flush();
        emulator.resize(size);
      }
      const isLast = next === undefined || isBefore(target, next);
      if (isLast || this.#written !== '') {
        const length = isLast ? target.offset - start.offset : text.length;
        await this.#writeUpTo(maskedStart(text, length, this.#mask));
        if (isLast) {
          this.place = target;
          return !this.#isSpoilt;
        }
      } else this.#backlog.add(text);
      this.place = this.#sliceStart = next;
      this.#written = '';
      read += text.length + 1;
      if (this.#backlog.isDue(PORTION)) {
        await this.#flush();
        return false;
      }
    }
    await emulator.write('');
    return false;
  }

  async #writeUpTo(masked: string): Promise<void> {
    // What a live run printed may turn out to be the start of a credential.
    this.#isSpoilt ||= !masked.startsWith(this.#written);
    if (!this.#isSpoilt) await this.#flush(masked.slice(this.#written.length));
    this.#written = masked;
  }

  async #flush(more = ''): Promise<void> {
    let portion = '';
    for (const text of this.#backlog.take()) {
      portion += this.#mask(text);
      if (portion.length < PORTION) continue;
      await this.emulator.write(portion);
      portion = '';
    }
    await this.emulator.write(portion + more);
  }
}
