import type { ReactiveControllerHost } from 'lit';
import { counterpartOf } from '../../src/model/counterpart.ts';
import { finish } from '../../src/model/steps.ts';
import type { Run } from '../../src/model/trace.ts';
import { MAX_AT_ONCE } from '../../src/view/batches.ts';
import { findTimeline, lagOf, type Timeline } from '../../src/view/replay/timeline.ts';
import { SlicedTask } from '../internal/sliced-task.ts';
import type { TraceStore } from '../internal/store.ts';

/** In milliseconds: long enough for the views to paint a new run first. */
const AFTER_FIRST_PAINT = 60;

/** Gives a player its run's timeline once the views have been drawn, and keeps the cursor on its step as the run grows. */
export class TimelineController {
  readonly #host: ReactiveControllerHost;
  readonly #task: SlicedTask;
  #timeline: Timeline | undefined;
  #isWaiting = false;
  #readyFor: Run | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#task = new SlicedTask(host);
  }

  /** Undefined at first, unless the reader is waiting for it. */
  of(store: TraceStore, run: Run, isUrgent: boolean): Timeline | undefined {
    const { activity, trace } = store.loader;
    if (isUrgent) this.#readyFor = run;
    if (run !== this.#readyFor) {
      this.#task.stop();
      if (activity !== 'loading') this.#updateAfter(AFTER_FIRST_PAINT, run);
      return undefined;
    }
    const earlier = this.#timeline;
    const steps = findTimeline(run, trace?.revision ?? 0);
    const timeline = isUrgent || run.events.length <= MAX_AT_ONCE ? finish(steps) : this.#task.attempt(steps);
    if (timeline === undefined) return earlier?.run === run ? earlier : undefined;
    this.#timeline = timeline;
    if (earlier?.run.id === run.id && earlier !== timeline) queueMicrotask(() => keepCursor(store, earlier, timeline));
    const lag = lagOf(run);
    if (lag !== undefined) this.#updateAfter(lag, run);
    return timeline;
  }

  #updateAfter(delay: number, run: Run): void {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    setTimeout(() => {
      this.#isWaiting = false;
      this.#readyFor = run;
      this.#host.requestUpdate();
    }, delay);
  }
}

/** A span that arrives late puts steps before the cursor, and may have the run read again. */
function keepCursor(store: TraceStore, earlier: Timeline, timeline: Timeline): void {
  const { cursor = 0, run, event } = store.view;
  const step = earlier.stepAt(cursor);
  // Another player on the same store may have seen to it.
  if (step === undefined || store.findRun(run) !== timeline.run || timeline.stepAt(cursor)?.key === event) return;
  const key = earlier.run === timeline.run ? step.key : counterpartOf(step.key, earlier.run, timeline.run);
  if (key === undefined) return;
  const isSpanEnd = step.stage > 0 && timeline.run.events[key]?.kind === 'span';
  store.update({ cursor: isSpanEnd ? timeline.endOf(key) : timeline.beginOf(key) + step.stage });
}
