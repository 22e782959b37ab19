import type { ReactiveControllerHost } from 'lit';
import type { Steps } from '../../src/model/steps.ts';
import { differ } from './memo.ts';
import { SlicedTask } from './sliced-task.ts';

/** In milliseconds. A build that is quicker than this is never put off. */
const CHEAP = 8;
/** Building anew takes at most one part in this many of a page's time. */
const REST = 10;

/** For an outline that is too large to build in one task. */
export interface SlowBuild<Built> {
  steps: () => Steps<Built>;
  /** Growing would cost more than building anew now and then. */
  onlyAnew?: boolean;
}

interface Kept<Built> {
  outline: Built;
  inputs: readonly unknown[];
  /** NaN for a stand-in. */
  revision: unknown;
  canGrow: boolean;
  restsUntil: number;
}

/** Keeps an outline up with a growing run: by adding to it where it can, and else by building it anew now and then. */
export class Growing<Built extends { grow(): boolean }> {
  /** Rises whenever the outline has changed. */
  version = 0;
  readonly #host: ReactiveControllerHost;
  #last: Kept<Built> | undefined;
  readonly #task: SlicedTask;
  #taskInputs: readonly unknown[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#task = new SlicedTask(host);
  }

  /** Settles when the build that is under way has ended. */
  get building(): Promise<void> | undefined {
    return this.#task.done;
  }

  get isStandIn(): boolean {
    return Number.isNaN(this.#last?.revision);
  }

  /**
   * With `slow`, the earlier outline stays on show until the steps are done. If the first of the inputs has changed it
   * is of something else, and `build` makes a stand-in.
   */
  get(inputs: readonly unknown[], revision: unknown, build: () => Built, slow?: SlowBuild<Built>): Built {
    const last = this.#last;
    if (differ(inputs, this.#taskInputs)) this.#task.stop();
    if (last !== undefined && this.building !== undefined) return last.outline;
    if (last !== undefined && !differ(inputs, last.inputs) && this.#keepsUp(last, revision, slow)) return last.outline;
    if (slow === undefined) {
      const start = performance.now();
      return this.#keep(build(), inputs, revision, start);
    }
    const shown = last !== undefined && last.inputs[0] === inputs[0] ? last.outline : undefined;
    this.#task.start(this.#build(slow, (this.#taskInputs = inputs), revision));
    return shown ?? this.#keep(build(), inputs, NaN, performance.now());
  }

  #keepsUp(last: Kept<Built>, revision: unknown, slow: SlowBuild<Built> | undefined): boolean {
    if (revision === last.revision) return true;
    if (this.isStandIn) return false;
    if ((last.canGrow &&= !slow?.onlyAnew && last.outline.grow())) {
      last.revision = revision;
      this.version++;
      return true;
    }
    const wait = last.restsUntil - performance.now();
    clearTimeout(this.#timer);
    if (wait > 0) this.#timer = setTimeout(() => this.#host.requestUpdate(), wait);
    return wait > 0;
  }

  *#build({ steps }: SlowBuild<Built>, inputs: readonly unknown[], revision: unknown): Steps {
    const start = performance.now();
    this.#keep(yield* steps(), inputs, revision, start);
  }

  #keep(outline: Built, inputs: readonly unknown[], revision: unknown, start: number): Built {
    const cost = performance.now() - start;
    const restsUntil = cost < CHEAP ? 0 : start + REST * cost;
    this.#last = { outline, inputs, revision, canGrow: true, restsUntil };
    this.version++;
    return outline;
  }
}
