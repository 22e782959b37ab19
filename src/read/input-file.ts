import type { Steps } from '../model/steps.ts';
import { FormatChoice } from './format-choice.ts';
import { HeldFaults } from './held-faults.ts';
import { Interleaved } from './interleaved.ts';
import { checkInputSize } from './limits.ts';
import { isMarker, type Marker } from './markers.ts';
import type { Problem } from './problem.ts';
import type { Reading } from './reading.ts';
import { RecordSource } from './record-source.ts';
import { describeFinding } from './unreadable.ts';

/** Enough for a screenful of rows. */
const FIRST_RECORDS = 64;

/** One input: passes its records on in order, to its own format or, after a marker, to the logs inside it. */
export class InputFile {
  readonly name: string | undefined;
  readonly #source: RecordSource;
  readonly firstRun: number;
  /** Only where the reading asks for them. */
  readonly firstRecords: unknown[] = [];
  readonly choice: FormatChoice;
  /** The rest of it will not come, so a last record that is cut off is no fault of the file. */
  isCutShort = false;
  /** Unpacked, and with the earlier files. */
  size: number;
  #logs: Interleaved | undefined;
  readonly #reading: Reading;
  #firstProblem: Problem | undefined;
  readonly #faults: HeldFaults;
  /** What is left of a record that takes long to read, and all that has come since. */
  readonly #backlog: (() => Steps | undefined)[] = [];

  constructor(reading: Reading, name?: string, earlierSize = 0, takesTurns = false) {
    this.name = name;
    this.size = earlierSize;
    this.firstRun = reading.builder.trace.runs.length;
    this.#reading = reading;
    this.#faults = new HeldFaults(reading.builder, name !== undefined);
    this.choice = new FormatChoice(reading, this.#faults, name, takesTurns);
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
    return this.choice.hasRead || this.#logs !== undefined;
  }

  get isEmpty(): boolean {
    return this.choice.first === undefined && this.#firstProblem === undefined;
  }

  /** Says what the file holds instead of a trace. */
  get finding(): string {
    if (this.#logs?.finding !== undefined) return this.#logs.finding;
    const { forced } = this.#reading;
    const { format, first } = this.choice;
    const problem = format === undefined || first === undefined ? this.#firstProblem : undefined;
    const wanted = forced === undefined ? 'trace' : `${forced.id} trace`;
    return `No ${wanted} could be read. ${describeFinding(first, problem, this.#source.start)}`;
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
    yield* this.choice.settle();
    this.#logs?.choose();
  }

  /** Loads the readers that the records so far point to. */
  async loadReader(): Promise<void> {
    await this.choice.loadReader();
    if (this.#logs !== undefined) await this.#logs.loadReaders();
  }

  /** Goes on with the formats that were chosen before their readers had loaded. */
  *takeLoadedReaders(): Steps {
    if (this.choice.awaited !== undefined) yield* this.choice.settle();
    if (this.#logs === undefined) return;
    this.noteFormat();
    this.#logs.takeLoadedReaders();
  }

  #noteFault(problem: Problem): void {
    this.#firstProblem ??= problem;
    this.#faults.report(problem);
  }

  #takeNow(value: unknown, line: number | undefined): Steps | undefined {
    if (isMarker(value)) return this.#mark(value);
    if (this.#logs?.current !== undefined) return void this.#logs.take(value);
    if (this.#reading.keepsFirstRecords && this.firstRecords.length < FIRST_RECORDS) this.firstRecords.push(value);
    return this.choice.take(value, line);
  }

  *#mark(marker: Marker): Steps {
    if (this.#logs === undefined) {
      this.#reading.builder.isLive = true;
      yield* this.choice.settle();
      this.#faults.release();
      this.noteFormat();
      this.#logs = new Interleaved(this.#reading, (name) => new InputFile(this.#reading, name, 0, true));
    }
    this.#logs.mark(marker);
  }
}
