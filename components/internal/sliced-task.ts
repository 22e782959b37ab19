import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Steps } from '../../src/model/steps.ts';
import { inSlices } from './in-slices.ts';
import { afterNextPaint } from './pacer.ts';

/** Long work for an element, which starts once that has painted, redraws it when done, and stops if it is removed. */
export class SlicedTask implements ReactiveController {
  /** Set while the work is under way. */
  done: Promise<void> | undefined;
  readonly #host: ReactiveControllerHost;
  #abort: AbortController | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  hostDisconnected(): void {
    this.stop();
  }

  start(steps: Steps<unknown>): void {
    this.stop();
    this.done = this.#perform(steps, (this.#abort = new AbortController()).signal);
  }

  /** Unless work is under way: takes the first step now, and the others, if there are any, in slices. */
  attempt<Result>(steps: Steps<Result>): Result | undefined {
    if (this.done !== undefined) return undefined;
    const { done, value } = steps.next();
    if (!done) this.start(steps);
    return value;
  }

  stop(): void {
    this.#abort?.abort();
    this.done = undefined;
  }

  async #perform(steps: Steps<unknown>, signal: AbortSignal): Promise<void> {
    await afterNextPaint();
    try {
      signal.throwIfAborted();
      await inSlices(steps, signal);
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
    if (signal.aborted) return;
    this.done = undefined;
    this.#host.requestUpdate();
  }
}
