import type { Run } from '../../model/trace.ts';
import type { Mask } from '../masked-places.ts';
import type { Moment } from '../replay/moment.ts';
import { Picture } from './picture.ts';
import { Playback } from './playback.ts';
import { isBefore, Tape, type Place } from './tape.ts';

/** In milliseconds: work that takes longer tells of its progress, this often. */
const PATIENCE = 200;

/** A run's terminal at any moment. Going forwards feeds only what is new; going back starts again. */
export class TerminalReplay {
  /** The last one that was finished, or a stage on a long way forwards. */
  picture: Picture | undefined;
  /** From 0 to 1, while the picture has been behind for a noticeable time. */
  progress: number | undefined;
  failure: unknown;
  readonly #tape: Tape;
  readonly #mask: Mask;
  readonly #onChange: () => void;
  #playback: Playback | undefined;
  #shown: Playback | undefined;
  #target: Place | undefined;
  #work: Promise<void> | undefined;

  constructor(run: Run, mask: Mask, onChange: () => void) {
    this.#tape = new Tape(run);
    this.#mask = mask;
    this.#onChange = onChange;
  }

  /** Heads for a moment or, without one, for the end of the output so far. The promise is absent if it is there. */
  seek(moment?: Moment): Promise<void> | undefined {
    const target = this.#tape.endAt(moment);
    const before = this.#target;
    if (before !== undefined && !isBefore(before, target) && !isBefore(target, before)) return this.#work;
    this.#target = target;
    return (this.#work ??= this.#catchUp());
  }

  /** Gives up the work in hand. */
  stop(): void {
    this.#target = undefined;
  }

  async #catchUp(): Promise<void> {
    let toldAt = Date.now();
    try {
      for (let target = this.#target; target !== undefined; target = this.#target) {
        if (!this.#playback?.canReach(target)) this.#playback = new Playback(this.#tape, this.#mask);
        const playback = this.#playback;
        const hasArrived = await playback.advance(target);
        if (!hasArrived && Date.now() - toldAt < PATIENCE) continue;
        toldAt = Date.now();
        if (hasArrived) this.#shown = playback;
        if (this.#shown === playback) this.picture = new Picture(playback.emulator, this.#mask);
        this.progress = hasArrived
          ? undefined
          : this.#tape.lengthTo(playback.place) / (this.#tape.lengthTo(target) || 1);
        if (hasArrived && target === this.#target) break;
        this.#onChange();
      }
    } catch (error) {
      this.failure = error;
    }
    this.#work = undefined;
    this.#onChange();
  }
}
