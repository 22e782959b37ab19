import type { Steps } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import { Detector } from './detect.ts';
import type { AnyFormat, Format } from './format.ts';
import type { HeldFaults } from './held-faults.ts';
import type { Turns } from './open-readers.ts';
import { loadFormat, type Reading } from './reading.ts';
import { RecordRouter } from './record-router.ts';

interface HeldRecord {
  value: unknown;
  line: number | undefined;
}

/** How many records of no known format an endless input keeps, in case a later one explains them. */
const MAX_UNRECOGNISED = 10_000;

/** After so many records, live input keeps the format that it has. */
const MAX_DOUBTED = 1000;

/** Finds the format of one log, holding its records until then, and hands them to that format's reader. */
export class FormatChoice {
  format: Format | undefined;
  /** Chosen, and waiting for its reader to load. */
  awaited: AnyFormat | undefined;
  first: HeldRecord | undefined;
  /** Set on one of several logs that are open at once, when it has its reader. */
  turns: Turns | undefined;
  readonly #reading: Reading;
  readonly #faults: HeldFaults;
  readonly #name: string | undefined;
  readonly #takesTurns: boolean;
  readonly #detector: Detector;
  readonly #undetected: HeldRecord[] = [];
  #router: RecordRouter | undefined;
  /** Live input is shown before its format is sure. Until it is, this is what would have to be read again. */
  #doubt: { records: HeldRecord[]; runs: Set<Run> } | undefined;
  #isSure = false;

  constructor(reading: Reading, faults: HeldFaults, name: string | undefined, takesTurns: boolean) {
    this.#reading = reading;
    this.#faults = faults;
    this.#name = name;
    this.#takesTurns = takesTurns;
    this.#detector = new Detector(reading.formats);
  }

  /** The reader has accepted a record. */
  get hasRead(): boolean {
    return this.#router?.hasRead === true;
  }

  /** Its records so far point to a format. */
  get hasCandidate(): boolean {
    return this.first !== undefined && this.#best !== undefined;
  }

  /** The best format so far, if its reader has loaded. */
  get likelyFormat(): Format | undefined {
    const best = this.#best;
    return this.format ?? (best && this.#reading.loaded.get(best));
  }

  get #best(): AnyFormat | undefined {
    return this.awaited ?? this.#reading.forced ?? this.#detector.best;
  }

  /** Most records are read at once, and for those no steps are made. */
  take(value: unknown, line: number | undefined): Steps | undefined {
    return this.#router === undefined || this.#doubt !== undefined
      ? this.#weigh(value, line)
      : this.#route(value, line);
  }

  /** Takes the best format so far, if there is any and its reader has loaded. */
  *settle(): Steps {
    const { forced, builder, readers, loaded, parts } = this.#reading;
    if (this.#router !== undefined || this.first === undefined) return;
    const best = (this.awaited = this.#best);
    const format = (this.format = parts.RunBuilder && best && ('load' in best ? loaded.get(best) : best));
    if (format === undefined) return;
    if (forced === undefined) this.#faults.release();
    if (this.#name !== undefined || builder.trace.format === '') builder.trace.format = format.id;
    if (builder.isLive && !this.#isSure && forced === undefined) this.#doubt = { records: [], runs: new Set() };
    if (this.#takesTurns) this.turns = readers.openInTurns(format, this.#name ?? '');
    this.#router = new RecordRouter(
      format,
      this.turns ?? readers.open(format, this.#name),
      builder,
      (value, problem) => {
        // What has been reported cannot be taken back, so the choice stands.
        this.#doubt = undefined;
        if (this.hasRead) this.#faults.release();
        this.#faults.report(problem);
        this.#faults.decline(value);
      },
    );
    yield* builder.catchUp();
    for (const { value, line } of this.#undetected.splice(0)) {
      yield* this.#route(value, line) ?? [];
      yield;
    }
  }

  async loadReader(): Promise<void> {
    const best = this.#router === undefined ? this.#best : undefined;
    if (best === undefined || this.#reading.loaded.has(best)) return;
    await loadFormat(this.#reading, best);
    // More records may have come in the meantime, and point to another.
    await this.loadReader();
  }

  /** Takes a record while the format is unknown or in doubt. */
  *#weigh(value: unknown, line: number | undefined): Steps {
    if (this.#doubt !== undefined) yield* this.#reconsider(value, this.#doubt);
    if (this.#router !== undefined) return yield* this.#route(value, line) ?? [];
    this.first ??= { value, line };
    this.#undetected.push({ value, line });
    if (this.awaited !== undefined) return;
    if ((this.#isSure = this.#reading.forced !== undefined || this.#detector.weigh(value))) yield* this.settle();
    else if (this.#reading.isEndless && this.#undetected.length > 2 * MAX_UNRECOGNISED) {
      this.#undetected.splice(0, MAX_UNRECOGNISED);
      this.#faults.report({ message: `${MAX_UNRECOGNISED} records of no known format were dropped.` });
    }
  }

  #route(value: unknown, line: number | undefined): Steps | undefined {
    const earlier = this.#reading.builder.trace.runs.length;
    const rest = this.#router?.route(value, line);
    return rest === undefined ? void this.#routed(value, line, earlier) : this.#routeRest(rest, value, line, earlier);
  }

  *#routeRest(rest: Steps, value: unknown, line: number | undefined, earlier: number): Steps {
    yield* rest;
    this.#routed(value, line, earlier);
  }

  /** The trace had `earlier` runs before this record. */
  #routed(value: unknown, line: number | undefined, earlier: number): void {
    const { runs } = this.#reading.builder.trace;
    this.#doubt?.records.push({ value, line });
    if (this.#doubt !== undefined) for (const run of runs.slice(earlier)) this.#doubt.runs.add(run);
    if (this.#faults.isHolding && this.hasRead) this.#faults.release();
  }

  /** A prompt looks the same in several dialects, and only the reply may tell which it was. */
  *#reconsider(next: unknown, { records, runs }: { records: HeldRecord[]; runs: Set<Run> }): Steps {
    const { builder, readers, formatIds } = this.#reading;
    this.#isSure = this.#detector.weigh(next);
    const { best } = this.#detector;
    if (this.#isSure || records.length > MAX_DOUBTED || best?.id !== this.format?.id) this.#doubt = undefined;
    // A reader that has started no run yet holds records that cannot be taken back.
    if (best?.id === this.format?.id || runs.size === 0) return;
    this.turns?.close();
    builder.retractRuns(runs);
    readers.prune(this.format);
    if (formatIds.size <= 1) {
      formatIds.clear();
      builder.trace.format = '';
    }
    this.#router = this.turns = this.format = undefined;
    this.awaited = best;
    this.#undetected.push(...records);
    yield* this.settle();
  }
}
