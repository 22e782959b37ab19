import { TraceError } from '../model/error.ts';
import type { Steps } from '../model/steps.ts';
import type { BuilderParts } from '../model/trace-assembly.ts';
import type { Run } from '../model/trace.ts';
import type { DecoderParts } from './byte-decoder.ts';
import { Detector } from './detect.ts';
import type { FileBuilder } from './file-builder.ts';
import type { AnyFormat, Format } from './format.ts';
import { HeldFaults } from './held-faults.ts';
import { Interleaved } from './interleaved.ts';
import { checkInputSize } from './limits.ts';
import { isMarker, type Marker } from './markers.ts';
import type { OpenReaders, Turns } from './open-readers.ts';
import type { Problem } from './problem.ts';
import { RecordRouter } from './record-router.ts';
import { RecordSource } from './record-source.ts';
import { describeFinding } from './unreadable.ts';

/** What the files of one trace share. */
export interface Reading {
  builder: FileBuilder;
  parts: BuilderParts & DecoderParts;
  formatIds: Set<string>;
  /** The input has no end in sight, so its memory is bounded by dropping runs and not by refusing it. */
  isEndless?: boolean;
  keepsFirstRecords?: boolean;
  readers: OpenReaders;
  formats: readonly AnyFormat[];
  forced: AnyFormat | undefined;
  loaded: Map<AnyFormat, Format>;
}

interface HeldRecord {
  value: unknown;
  line: number | undefined;
}

/** How many records of no known format an endless input keeps, in case a later one explains them. */
const MAX_UNRECOGNISED = 10_000;

/** After so many records, live input keeps the format that it has. */
const MAX_DOUBTED = 1000;

/** Enough for a screenful of rows. */
const FIRST_RECORDS = 64;

/** One input: finds its format, and hands its records to that format's reader. */
export class InputFile {
  readonly name: string | undefined;
  readonly #source: RecordSource;
  readonly firstRun: number;
  /** Only where the reading asks for them. */
  readonly firstRecords: unknown[] = [];
  format: Format | undefined;
  /** The rest of it will not come, so a last record that is cut off is no fault of the file. */
  isCutShort = false;
  /** Unpacked, and with the earlier files. */
  size: number;
  /** Set on one of several logs that are open at once, when it has its reader. */
  turns: Turns | undefined;
  readonly #takesTurns: boolean;
  #logs: Interleaved | undefined;
  readonly #reading: Reading;
  readonly #detector: Detector;
  readonly #undetected: HeldRecord[] = [];
  #router: RecordRouter | undefined;
  /** Chosen, and waiting for its reader to load. */
  #awaited: AnyFormat | undefined;
  /** Live input is shown before its format is sure. Until it is, this is what would have to be read again. */
  #doubt: { records: HeldRecord[]; runs: Set<Run> } | undefined;
  #isSure = false;
  #first: HeldRecord | undefined;
  #firstProblem: Problem | undefined;
  readonly #faults: HeldFaults;
  /** What is left of a record that takes long to read, and all that has come since. */
  readonly #backlog: (() => Steps | undefined)[] = [];

  constructor(reading: Reading, name?: string, earlierSize = 0, takesTurns = false) {
    this.#takesTurns = takesTurns;
    this.name = name;
    this.size = earlierSize;
    this.firstRun = reading.builder.trace.runs.length;
    this.#reading = reading;
    this.#detector = new Detector(reading.formats);
    this.#faults = new HeldFaults(reading.builder, name !== undefined);
    this.#source = new RecordSource(
      {
        record: (value, line) => this.#take(value, line),
        problem: (problem) => this.fault(problem),
      },
      (size) => {
        if (!reading.isEndless) checkInputSize((this.size += size));
      },
      reading.parts,
    );
  }

  get holdsTrace(): boolean {
    return this.#router?.hasRead === true || this.#logs !== undefined;
  }

  get isEmpty(): boolean {
    return this.#first === undefined && this.#firstProblem === undefined;
  }

  /** Its records so far point to a format. */
  get hasCandidate(): boolean {
    return this.#first !== undefined && this.#best !== undefined;
  }

  /** The best format so far, if its reader has loaded. */
  get likelyFormat(): Format | undefined {
    const best = this.#best;
    return this.format ?? (best && this.#reading.loaded.get(best));
  }

  get #best(): AnyFormat | undefined {
    return this.#awaited ?? this.#reading.forced ?? this.#detector.best;
  }

  /** Says what the file holds instead of a trace. */
  get finding(): string {
    if (this.#logs?.finding !== undefined) return this.#logs.finding;
    const { forced } = this.#reading;
    const problem = this.#router === undefined || this.#first === undefined ? this.#firstProblem : undefined;
    const wanted = forced === undefined ? 'trace' : `${forced.id} trace`;
    return `No ${wanted} could be read. ${describeFinding(this.#first, problem, this.#source.start)}`;
  }

  /** Part of the input could not be made into records. */
  fault(problem: Problem): void {
    if (this.isCutShort) return;
    if (this.#backlog.length > 0) this.#backlog.push(() => void this.#noteFault(problem));
    else this.#noteFault(problem);
  }

  /** The next piece of a stream. */
  write(chunk: string | Uint8Array): Steps {
    return this.#feed(this.#source.writing(chunk));
  }

  /** Something complete in itself: a text, its bytes, or a parsed value. */
  add(input: unknown): Steps {
    const isRaw = typeof input === 'string' || input instanceof Uint8Array;
    return isRaw ? this.#feed(this.#source.writingWhole(input)) : this.read(input);
  }

  *read(record: unknown): Steps {
    const rest = this.#takeNow(record, undefined);
    if (rest !== undefined) yield* rest;
  }

  end(): Steps {
    return this.#feed(this.#source.ending());
  }

  /** The records before a fault are read all the same. */
  *#feed(framing: Steps): Steps {
    try {
      for (const pause of framing) {
        yield pause;
        yield* this.#catchUp();
      }
    } finally {
      yield* this.#catchUp();
    }
  }

  #take(value: unknown, line: number): void {
    if (this.#backlog.length > 0) return void this.#backlog.push(() => this.#takeNow(value, line));
    const rest = this.#takeNow(value, line);
    if (rest !== undefined) this.#backlog.push(() => rest);
  }

  *#catchUp(): Steps {
    let done = 0;
    for (const work of this.#backlog.splice(0)) {
      const rest = work();
      if (rest !== undefined) yield* rest;
      if (++done % 64 === 0) yield;
    }
  }

  /** An export names the formats that it was made from. */
  noteFormat(): void {
    const { builder, formatIds } = this.#reading;
    if (this.holdsTrace) for (const id of builder.trace.format.split(', ')) if (id !== '') formatIds.add(id);
    if (formatIds.size > 0) builder.trace.format = [...formatIds].join(', ');
  }

  endLogs(): void {
    this.#logs?.end();
    if (this.#logs !== undefined) this.#reading.builder.enterFile(this.name);
  }

  /** Settles on the best format so far, if there is any. */
  *choose(): Steps {
    yield* this.#chooseOwn();
    this.#logs?.choose();
  }

  /** Loads the readers that the records so far point to. */
  async loadReader(): Promise<void> {
    await this.#loadOwnReader();
    if (this.#logs !== undefined) await this.#logs.loadReaders();
  }

  /** Goes on with the formats that were chosen before their readers had loaded. */
  *takeLoadedReaders(): Steps {
    if (this.#awaited !== undefined) yield* this.#chooseOwn();
    if (this.#logs === undefined) return;
    this.noteFormat();
    this.#logs.takeLoadedReaders();
  }

  #noteFault(problem: Problem): void {
    this.#firstProblem ??= problem;
    this.#faults.report(problem);
  }

  /** Most records are read at once, and for those no steps are made. */
  #takeNow(value: unknown, line: number | undefined): Steps | undefined {
    if (isMarker(value)) return this.#mark(value);
    if (this.#logs?.current !== undefined) return void this.#logs.take(value);
    if (this.#reading.keepsFirstRecords && this.firstRecords.length < FIRST_RECORDS) this.firstRecords.push(value);
    return this.#router === undefined || this.#doubt !== undefined
      ? this.#weigh(value, line)
      : this.#route(value, line);
  }

  *#mark(marker: Marker): Steps {
    if (this.#logs === undefined) {
      this.#reading.builder.isLive = true;
      yield* this.#chooseOwn();
      this.#faults.release();
      this.noteFormat();
      this.#logs = new Interleaved(this.#reading, (name) => new InputFile(this.#reading, name, 0, true));
    }
    this.#logs.mark(marker);
  }

  /** Takes a record while the format is unknown or in doubt. */
  *#weigh(value: unknown, line: number | undefined): Steps {
    if (this.#doubt !== undefined) yield* this.#reconsider(value, this.#doubt);
    if (this.#router !== undefined) return yield* this.#route(value, line) ?? [];
    this.#first ??= { value, line };
    this.#undetected.push({ value, line });
    if (this.#awaited !== undefined) return;
    if ((this.#isSure = this.#reading.forced !== undefined || this.#detector.weigh(value))) yield* this.#chooseOwn();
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
    if (this.#faults.isHolding && this.holdsTrace) this.#faults.release();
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
    this.#awaited = best;
    this.#undetected.push(...records);
    yield* this.#chooseOwn();
  }

  *#chooseOwn(): Steps {
    const { forced, builder, readers, loaded, parts } = this.#reading;
    if (this.#router !== undefined || this.#first === undefined) return;
    const best = (this.#awaited = this.#best);
    const format = (this.format = parts.RunBuilder && best && ('load' in best ? loaded.get(best) : best));
    if (format === undefined) return;
    if (forced === undefined) this.#faults.release();
    if (this.name !== undefined || builder.trace.format === '') builder.trace.format = format.id;
    if (builder.isLive && !this.#isSure && forced === undefined) this.#doubt = { records: [], runs: new Set() };
    if (this.#takesTurns) this.turns = readers.openInTurns(format, this.name ?? '');
    this.#router = new RecordRouter(
      format,
      this.turns ?? readers.open(format, this.name),
      builder,
      (value, problem) => {
        // What has been reported cannot be taken back, so the choice stands.
        this.#doubt = undefined;
        if (this.holdsTrace) this.#faults.release();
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

  async #loadOwnReader(): Promise<void> {
    const { loaded, parts } = this.#reading;
    const best = this.#router === undefined ? this.#best : undefined;
    if (best === undefined || loaded.has(best)) return;
    const [format, { RunBuilder }] = await Promise.all([
      'load' in best ? best.load() : best,
      import('../model/run-builder.ts'),
    ]).catch((cause: unknown) => {
      throw new TraceError(`The reader for the ${best.id} format could not be loaded.`, { cause });
    });
    parts.RunBuilder ??= RunBuilder;
    if (!loaded.has(best))
      loaded.set(best, {
        id: best.id,
        detect: (record) => best.detect(record),
        createReader: (builder) => format.createReader(builder),
        opening: format.opening?.bind(format),
      });
    // More records may have come in the meantime, and point to another.
    await this.#loadOwnReader();
  }
}
