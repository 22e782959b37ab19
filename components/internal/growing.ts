import type { ReactiveControllerHost } from 'lit';
import { differ } from './memo.ts';

/** In milliseconds. A build that is quicker than this is never put off. */
const CHEAP = 8;
/** Building anew takes at most one part in this many of a page's time. */
const REST = 10;

/** Keeps an outline up with a growing run: by adding to it where it can, and else by building it anew now and then. */
export class Growing<Built extends { grow(): boolean }> {
  /** Rises whenever the outline has changed. */
  version = 0;
  readonly #host: ReactiveControllerHost;
  #last: { inputs: readonly unknown[]; revision: number; outline: Built; restsUntil: number } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  get(inputs: readonly unknown[], revision: number, build: () => Built): Built {
    const last = this.#last;
    if (last !== undefined && !differ(inputs, last.inputs)) {
      if (revision === last.revision) return last.outline;
      if (last.outline.grow()) {
        last.revision = revision;
        this.version++;
        return last.outline;
      }
      const wait = last.restsUntil - performance.now();
      if (wait > 0) {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#host.requestUpdate(), wait);
        return last.outline;
      }
    }
    const start = performance.now();
    const outline = build();
    const cost = performance.now() - start;
    this.#last = { inputs, revision, outline, restsUntil: cost < CHEAP ? 0 : start + REST * cost };
    this.version++;
    return outline;
  }
}
