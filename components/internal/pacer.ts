/** How often growth is drawn, in milliseconds. */
const REDRAW = 100;
/** Records in one flush: more than anyone could follow by eye, and so many that drawing would crowd out reading. */
const BUSY = 20;
const FLOOD = 100;

/** A drawing costs as much as reading a thousand records, however few of them it shows. */
function waitAfter(records: number): number {
  return records > FLOOD ? 5 * REDRAW : records > BUSY ? 2 * REDRAW : REDRAW / 4;
}

/** A page in the background has no frames to wait for. */
export function afterNextPaint(): Promise<void> {
  return new Promise((resume) => {
    requestAnimationFrame(() => setTimeout(resume));
    setTimeout(resume, REDRAW);
  });
}

/** Decides when growth is drawn. A burst of records is drawn once. */
export class Pacer {
  readonly #flush: () => void;
  readonly #signal: AbortSignal;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Records since the last flush, and how long the next one waits. */
  #records = 0;
  #wait = waitAfter(0);

  constructor(flush: () => void, signal: AbortSignal) {
    this.#flush = flush;
    this.#signal = signal;
    signal.addEventListener('abort', () => clearTimeout(this.#timer));
  }

  afterChunk(): void {
    this.#flushIn(REDRAW);
  }

  afterRecord(isPushed: boolean): void {
    this.#records++;
    this.#flushIn(isPushed ? 0 : this.#wait);
  }

  /** A flood that has ended is drawn without waiting out its turn. */
  #flushIn(delay: number): void {
    if (this.#signal.aborted || this.#timer !== undefined) return;
    const due = performance.now() + delay;
    const look = (seen: number): void => {
      if (this.#records > seen && performance.now() < due) {
        this.#timer = setTimeout(look, REDRAW, this.#records);
        return;
      }
      this.#timer = undefined;
      this.#wait = waitAfter(this.#records);
      this.#records = 0;
      this.#flush();
    };
    this.#timer = delay > REDRAW ? setTimeout(look, REDRAW, this.#records) : setTimeout(look, delay, Infinity);
  }
}
