import { builtInFormats } from '../../formats/index.ts';
import { scoreFormats } from '../../read/detect.ts';
import { GzipStream } from '../../read/gzip.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import { checkInputSize } from '../../read/limits.ts';
import { isMarker } from '../../read/markers.ts';
import type { Problem } from '../../read/problem.ts';
import { RecordSource } from '../../read/record-source.ts';
import { describeFinding } from '../../read/unreadable.ts';
import { LogEncoder, type Entry, type Masking } from './entries.ts';

/** A file with so many records and bad lines, or so many bytes of them, and no sign of a trace, is given up on. */
const MAX_UNRECOGNISED = 10_000;
const MAX_UNRECOGNISED_SIZE = 16 << 20;

export interface LogOptions {
  masking: Masking;
  /** The user has named the format, so every file is taken for a log. */
  isForced: boolean;
}

/** Turns the bytes of one file into entries. Nothing of a file leaves until it has shown itself to be a trace. */
export class FileLog {
  records = 0;
  holdsTrace: boolean;
  /** The rest of the file is of no use. */
  isAbandoned = false;
  #size = 0;
  readonly #encoder: LogEncoder;
  readonly #emit: (entry: Entry) => void;
  readonly #source: RecordSource;
  readonly #held: ({ value: unknown } | Problem)[] = [];

  constructor(name: string, { masking, isForced }: LogOptions, emit: (entry: Entry) => void) {
    this.holdsTrace = isForced;
    this.#encoder = new LogEncoder(name, masking);
    this.#emit = emit;
    this.#source = new RecordSource(
      { record: (value) => this.#take({ value }), problem: (problem) => this.#take(problem) },
      (more) => checkInputSize((this.#size += more)),
      { GzipStream },
    );
  }

  /** What the file holds instead of a trace. */
  get finding(): string {
    const held = this.#held;
    const problem = held.find((item) => 'message' in item);
    return describeFinding(
      held.find((item) => 'value' in item),
      problem,
      this.#source.start,
    );
  }

  write(bytes: Uint8Array): void {
    this.#attempt(() => this.#source.write(bytes));
  }

  /** That is all for now. */
  settle(): void {
    this.#attempt(() => this.#source.settle());
  }

  end(): void {
    this.#attempt(() => this.#source.end());
    if (!this.holdsTrace && !this.isAbandoned) this.abandon(this.finding);
    this.#emit(this.#encoder.close());
  }

  abandon(message: string): void {
    this.isAbandoned = true;
    this.#held.splice(0, Infinity, { message });
    this.#emit(this.#encoder.problem({ message }));
  }

  #take(item: { value: unknown } | Problem): void {
    if (this.isAbandoned) return;
    this.#held.push(item);
    if ('value' in item) {
      this.records++;
      this.holdsTrace ||= isMarker(item.value) || scoreFormats(builtInFormats, item.value).some((score) => score > 0);
    }
    if (this.holdsTrace)
      for (const each of this.#held.splice(0))
        for (const entry of 'value' in each ? this.#encoder.record(each.value) : [this.#encoder.problem(each)])
          this.#emit(entry);
    else if (this.#held.length > MAX_UNRECOGNISED || this.#size > MAX_UNRECOGNISED_SIZE) this.abandon(this.finding);
  }

  #attempt(work: () => void): void {
    try {
      if (!this.isAbandoned) work();
    } catch (error) {
      if (!isTraceError(error)) throw error;
      this.abandon(error.message);
    }
  }
}
