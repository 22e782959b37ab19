import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Activity } from '../../src/analysis/activity/types.ts';
import type { Examination } from '../../src/analysis/findings/examine.ts';
import type { Loop, RawFinding } from '../../src/analysis/findings/types.ts';
import { eachInSteps } from '../../src/model/each-in-steps.ts';
import { messageOf } from '../../src/model/error.ts';
import type { EventKey } from '../../src/model/events.ts';
import { addTo } from '../../src/model/maps.ts';
import type { Steps } from '../../src/model/steps.ts';
import type { Run } from '../../src/model/trace.ts';
import { inSlices, isSliceOver, nextSlice, SLICE, startSlice } from './in-slices.ts';
import { isLoading } from './trace-controller.ts';

/** In milliseconds. */
const LONGEST_IDLE_WAIT = 200;
const SHORTEST_REST = 400;
/** A growing run is examined anew, but only for about a fortieth of the time. */
const REST_PER_WORK = 39;
const NONE: readonly RawFinding[] = [];

/** A run's findings, neither masked nor shortened: `present` does both. */
export interface RunFindings {
  /** By severity, and then in the order of events. */
  list: readonly RawFinding[];
  /** The findings that concern an event, the gravest first. */
  at(key: EventKey): readonly RawFinding[];
  /** In order. */
  loops: readonly Loop[];
  activity: Activity;
}

function* indexed({ findings: list, activity }: Examination): Steps<RunFindings> {
  const byEvent = new Map<EventKey, RawFinding[]>();
  const loops: Loop[] = [];
  for (const finding of list) {
    if (finding.loop !== undefined) loops.push(finding.loop);
    yield* eachInSteps(finding.events, (key) => addTo(byEvent, key, finding));
  }
  loops.sort((left, right) => left.first - right.first);
  return { list, loops, activity, at: (key) => byEvent.get(key) ?? NONE };
}

const versionOf = ({ events, records, status }: Run): string => `${events.length} ${records.length} ${status}`;

const sleep = (milliseconds: number): Promise<unknown> => new Promise((resume) => setTimeout(resume, milliseconds));

/** Safari has no idle callbacks. */
const idle = (): Promise<unknown> =>
  'requestIdleCallback' in window
    ? new Promise((resume) => requestIdleCallback(resume, { timeout: LONGEST_IDLE_WAIT }))
    : sleep(LONGEST_IDLE_WAIT / 4);

/** The work on one run, shared by the elements that show it. It stops when none is waiting. */
class Examiner {
  result: RunFindings | undefined;
  failure: string | undefined;
  readonly waiting = new Set<ReactiveControllerHost>();
  #version: string | undefined;
  #isBusy = false;
  #restsUntil = 0;

  want(run: Run, host: ReactiveControllerHost): void {
    if (this.#version === versionOf(run)) return;
    this.waiting.add(host);
    if (!this.#isBusy) void this.#refresh(run);
  }

  async #refresh(run: Run): Promise<void> {
    this.#isBusy = true;
    if (this.#restsUntil > performance.now()) await sleep(this.#restsUntil - performance.now());
    // The rules are not even fetched until the first rows have been painted.
    await idle();
    const version = versionOf(run);
    try {
      const examination = this.waiting.size > 0 ? await this.#examine(run) : undefined;
      if (examination !== undefined)
        [this.result, this.failure, this.#version] = [await inSlices(indexed(examination)), undefined, version];
    } catch (error) {
      [this.failure, this.#version] = [messageOf(error), version];
    }
    this.#isBusy = false;
    for (const host of this.waiting) host.requestUpdate();
    this.waiting.clear();
  }

  async #examine(run: Run): Promise<Examination | undefined> {
    const { examineRun } = await import('../../src/lazy/findings.ts');
    let slices = 1;
    startSlice();
    const rest = async (): Promise<boolean> => {
      await nextSlice();
      slices++;
      return this.waiting.size > 0;
    };
    const examination = await examineRun(run, () => (isSliceOver() ? rest() : undefined));
    this.#restsUntil = performance.now() + Math.max(SHORTEST_REST, REST_PER_WORK * SLICE * slices);
    return examination;
  }
}

const examiners = new WeakMap<Run, Examiner>();

/** Gives an element the findings of a run. They come a moment after the rest, and follow a growing run at intervals. */
export class FindingsController implements ReactiveController {
  readonly #host: ReactiveControllerHost;
  #examiner: Examiner | undefined;
  #isRemoved = false;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  /** Why the run last asked for has none, as when the page lacks the file with the rules. */
  get failure(): string | undefined {
    return this.#examiner?.failure;
  }

  /** Undefined until they are there. `run` is the run itself, and not a lens's copy. */
  of(run: Run): RunFindings | undefined {
    const examiner = examiners.get(run) ?? new Examiner();
    examiners.set(run, examiner);
    if (examiner !== this.#examiner) this.#examiner?.waiting.delete(this.#host);
    this.#examiner = examiner;
    // A file is examined once, when it is all there.
    if (!this.#isRemoved && !isLoading(this.#host)) examiner.want(run, this.#host);
    return examiner.result;
  }

  hostConnected(): void {
    if (this.#isRemoved) this.#host.requestUpdate();
    this.#isRemoved = false;
  }

  hostDisconnected(): void {
    this.#isRemoved = true;
    this.#examiner?.waiting.delete(this.#host);
    this.#examiner = undefined;
  }
}
