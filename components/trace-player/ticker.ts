import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** In milliseconds. A page that was hidden or busy takes up where it left off. */
const LONGEST_FRAME = 250;

/** While it runs, tells of each frame and of the time since the last. */
export class Ticker implements ReactiveController {
  readonly #host: ReactiveControllerHost;
  readonly #onFrame: (elapsed: number) => void;
  #frame: number | undefined;

  constructor(host: ReactiveControllerHost, onFrame: (elapsed: number) => void) {
    this.#host = host;
    this.#onFrame = onFrame;
    host.addController(this);
  }

  get isRunning(): boolean {
    return this.#frame !== undefined;
  }

  start(): void {
    this.stop();
    this.#request(undefined);
  }

  stop(): void {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#frame = undefined;
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.stop();
  }

  #request(before: number | undefined): void {
    this.#frame = requestAnimationFrame((now) => {
      this.#request(now);
      this.#onFrame(Math.min(LONGEST_FRAME, now - (before ?? now)));
    });
  }
}
