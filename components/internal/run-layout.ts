import type { ReactiveControllerHost } from 'lit';
import type { TraceEvent } from '../../src/model/events.ts';
import { finish, type Steps } from '../../src/model/steps.ts';
import type { Run } from '../../src/model/trace.ts';
import { MAX_AT_ONCE } from '../../src/view/batches.ts';
import { sketchOf } from '../../src/view/sketch.ts';
import { Growing } from './growing.ts';
import type { TraceLoader } from './loader.ts';

export interface LayoutPlan<Built> {
  /** Lays out the whole run or, given some of its events, a sketch. */
  steps: (some?: readonly TraceEvent[]) => Steps<Built>;
  /** What else the outline is built anew for. */
  inputs?: readonly unknown[];
  /** The view shows spans rather than what was lifted from them. */
  ofSpans?: boolean;
}

interface LayoutHost extends ReactiveControllerHost {
  readonly selectedEvent: TraceEvent | undefined;
}

/** A view's outline of a run. A long run is laid out in slices, behind a sketch of what will be on screen. */
export class RunLayout<Built extends { grow(): boolean }> {
  readonly #host: LayoutHost;
  readonly #outline: Growing<Built>;
  #last: { run: Run; loader: TraceLoader } | undefined;
  #isSketchMidway = false;

  constructor(host: LayoutHost) {
    this.#host = host;
    this.#outline = new Growing(host);
  }

  /** Rises whenever the outline has changed. */
  get version(): number {
    return this.#outline.version;
  }

  get building(): Promise<void> | undefined {
    return this.#outline.building;
  }

  get isSketch(): boolean {
    return this.#outline.isStandIn;
  }

  /** The rows are those of a sketch, and will not keep their numbers. */
  get isMidway(): boolean {
    return this.isSketch && this.#isSketchMidway;
  }

  of(run: Run, loader: TraceLoader, { steps, inputs = [], ofSpans = false }: LayoutPlan<Built>): Built {
    const { activity, trace } = loader;
    const { length } = run.events;
    const isLoading = activity === 'loading';
    // One that grew while a file came in is laid out again as a whole.
    const all = [run, isLoading, ...inputs];
    const revision = `${trace?.revision} ${length}`;
    const isAtOnce = length <= MAX_AT_ONCE || this.#isReadAgain(run, loader);
    this.#last = { run, loader };
    if (isAtOnce) return this.#outline.get(all, revision, () => finish(steps()));
    const sketch = (): Built => {
      const focus = this.#host.selectedEvent?.key ?? (activity === 'live' ? length - 1 : undefined);
      this.#isSketchMidway = focus !== undefined;
      return finish(steps(sketchOf(run, focus, ofSpans)));
    };
    return this.#outline.get(all, revision, sketch, { steps, onlyAnew: isLoading });
  }

  /** A live reader replaces only runs that are quick to read, and a sketch would lose the place of whoever is looking. */
  #isReadAgain(run: Run, loader: TraceLoader): boolean {
    const before = this.#last?.loader === loader ? this.#last.run : run;
    return before !== run && before.id === run.id && run.events.length < 2 * before.events.length;
  }
}
