/** How long reading may hold the main thread, and how often growth is drawn, in milliseconds. */
const SLICE = 30;
const REDRAW = 100;
/** Records in one flush, more than anyone could follow by eye. */
const BUSY = 20;

/** A page in the background has no frames to wait for. */
export function afterNextPaint(): Promise<void> {
  return new Promise((resume) => {
    requestAnimationFrame(() => setTimeout(resume));
    setTimeout(resume, REDRAW);
  });
}

/** Shares the main thread between reading and drawing. A burst of records is drawn once. */
export class Pacer {
  readonly #flush: () => void;
  readonly #signal: AbortSignal;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #yielded = performance.now();
  /** Records since the last flush, and whether that one had so many that drawing less often leaves time to read. */
  #records = 0;
  #isBusy = false;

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
    this.#flushIn(isPushed ? 0 : this.#isBusy ? 2 * REDRAW : REDRAW / 4);
  }

  async breathe(): Promise<void> {
    if (performance.now() - this.#yielded < SLICE) return;
    await new Promise((resume) => setTimeout(resume));
    this.#yielded = performance.now();
  }

  #flushIn(delay: number): void {
    if (this.#signal.aborted) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#isBusy = this.#records > BUSY;
      this.#records = 0;
      this.#flush();
    }, delay);
  }
}
