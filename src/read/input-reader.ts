import { TraceError } from '../model/error.ts';
import { finish, type Steps } from '../model/steps.ts';
import type { Run, Trace } from '../model/trace.ts';
import { GZIP_MAGIC } from './byte-decoder.ts';
import { formatNamed, listFormats } from './detect.ts';
import { FileBuilder } from './file-builder.ts';
import type { AnyFormat, Format } from './format.ts';
import { InputFile } from './input-file.ts';
import { isTraceError } from './is-trace-error.ts';
import { MAX_INPUT_SIZE } from './limits.ts';
import { OpenReaders } from './open-readers.ts';
import type { Problem } from './problem.ts';
import type { Reading } from './reading.ts';

/** Does steps at once, or a slice at a time. */
type Perform = (steps: Steps) => void | Promise<void>;

/**
 * Reads one input or several files, a piece at a time, into a trace that grows. Pieces may be cut anywhere. What can take
 * long is also offered as steps, during which nothing else may be asked of the reader but `commit`.
 */
export class InputReader {
  readonly #builder: FileBuilder;
  readonly #reading: Reading;
  #file: InputFile;
  #fileCount = 0;
  #earlierSize = 0;
  #skipping = false;
  #firstSkipped: string | undefined;

  /** The `parts` that are not given are fetched by `prepare` and `prepareFor`. */
  constructor(formats: readonly AnyFormat[], formatName?: string, parts: Reading['parts'] = {}) {
    this.#builder = new FileBuilder(parts);
    const forced = formatName === undefined ? undefined : formatNamed(formats, formatName);
    this.#reading = {
      builder: this.#builder,
      readers: new OpenReaders(this.#builder),
      parts,
      formatIds: new Set(),
      formats,
      forced,
      loaded: new Map(),
    };
    this.#file = new InputFile(this.#reading);
  }

  /** The same object throughout; its `revision` rises as it changes. */
  get trace(): Trace {
    return this.#builder.trace;
  }

  /** The rest of the current file will be ignored, so there is no need to fetch it. */
  get skipping(): boolean {
    return this.#skipping;
  }

  /** Rises whenever runs have left the trace or been replaced. */
  get removals(): number {
    return this.#builder.removals;
  }

  /** The first records of the current file, after `keepFirstRecords`. */
  get firstRecords(): readonly unknown[] {
    return this.#file.firstRecords;
  }

  /** With those that have been fetched. */
  get parts(): Reading['parts'] {
    return this.#reading.parts;
  }

  keepFirstRecords(): void {
    this.#reading.keepsFirstRecords = true;
  }

  /** The format that the current file's records point to so far, with its reader loaded. */
  async likelyFormat(): Promise<Format | undefined> {
    await this.#file.loadReader();
    return this.#file.choice.likelyFormat;
  }

  /** The rest of the input will not come. The trace says so, in place of any complaint about its last record. */
  cutShort(message: string): void {
    this.#builder.diagnose({ message });
    this.#file.isCutShort = true;
  }

  /**
   * From here on the input is shown as it comes, and may be of any length. A run that had to be guessed at is replaced,
   * under the same id, once later records settle the doubt.
   */
  goLive(): void {
    this.#builder.isLive = this.#reading.isEndless = true;
  }

  /** Takes runs out of a live trace, and out of its readers' memory. Call it after `flush`. */
  drop(runs: ReadonlySet<Run>): void {
    this.#builder.dropRuns(runs);
    this.#reading.readers.prune();
    this.#builder.commit(false);
  }

  /** Notes a fault that the source found. */
  report(problem: Problem): void {
    this.#file.fault(problem);
  }

  /** Ends the current file, if any, and starts another. A named file that cannot be read costs only a diagnostic. */
  nextFile(name: string): void {
    finish(this.startingFile(name));
  }

  *startingFile(name: string): Steps {
    yield* this.#endFile();
    const { choice, firstRun } = this.#file;
    if (choice.format !== undefined) yield* this.#attempt(this.#reading.readers.fileEnded(choice.format, firstRun));
    this.#fileCount++;
    this.#startFile(name);
  }

  /** Gives up on the rest of the current file, and says why in a diagnostic. */
  skipFile(reason: string): void {
    if (this.#skipping) return;
    this.#skipping = true;
    this.#firstSkipped ??= `${this.#file.name ?? 'The input'}: ${reason}`;
    this.#builder.diagnose({ message: reason });
  }

  /** Reads the next chunk of a text or byte stream, gzipped or not. It may end anywhere, even inside a character. */
  write(chunk: string | Uint8Array): void {
    finish(this.writing(chunk));
  }

  *writing(chunk: string | Uint8Array): Steps {
    if (!this.#skipping) yield* this.#attempt(this.#file.write(chunk));
    yield* this.#builder.committing(false);
  }

  /** Reads something complete in itself: a text, its bytes, or a parsed value. */
  add(input: unknown): void {
    finish(this.adding(input));
  }

  *adding(input: unknown): Steps {
    if (this.#skipping) return;
    const given = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
    yield* this.#attempt(this.#file.add(given));
  }

  /** Starts from the runs of a trace that has been read already. */
  adopt({ format, runs, diagnostics, wrappers }: Trace): void {
    Object.assign(this.trace, { format, diagnostics: [...diagnostics], wrappers: [...wrappers] });
    this.#reading.formatIds.add(format);
    for (const run of runs) this.#builder.adoptRun(run);
  }

  /** Where this returns a promise, await it before passing on the input, which may be an archive. */
  prepareFor(input: unknown): Promise<void> | undefined {
    const { parts } = this.#reading;
    const bytes = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
    if (parts.GzipStream !== undefined || !(bytes instanceof Uint8Array) || bytes[0] !== GZIP_MAGIC[0])
      return undefined;
    return import('./gzip.ts').then(({ GzipStream }) => void (parts.GzipStream = GzipStream));
  }

  /** With lazy formats, await this before `flush` and, with `fileEnds`, before `nextFile` and `end`. */
  async prepare(fileEnds: boolean, perform: Perform = finish): Promise<void> {
    const file = this.#file;
    if (fileEnds && !this.#skipping) await perform(this.#attempt(file.end()));
    await file.loadReader();
    await perform(this.#attempt(file.takeLoadedReaders()));
  }

  /** Makes a revision of what has been read so far, without settling any doubt. */
  commit(): void {
    this.#builder.commit(false);
  }

  /** For live input: shows what has come so far, without waiting for records that would settle a doubt. */
  flush(): Trace {
    return finish(this.flushing());
  }

  *flushing(): Steps<Trace> {
    yield* this.#attempt(this.#file.choose());
    yield* this.#reading.readers.flush();
    yield* this.#builder.committing(false);
    return this.trace;
  }

  /** Ends the input, and throws a `TraceError` if it held no trace. Records may still be added later. */
  end(): Trace {
    return finish(this.ending());
  }

  *ending(): Steps<Trace> {
    const file = this.#file;
    yield* this.#endFile();
    // What the readers find now, such as a missing parent, is no one file's fault.
    if (file.name !== undefined) this.#startFile(undefined);
    yield* this.#reading.readers.end();
    yield* this.#builder.committing(true);
    if (this.trace.runs.length > 0) return this.trace;
    const none = this.#fileCount > 1 ? `None of the ${this.#fileCount} files holds a trace. ` : '';
    throw new TraceError(`${none}${this.#firstSkipped ?? file.finding} ${listFormats(this.#reading.formats)}`);
  }

  #startFile(name: string | undefined): void {
    this.#skipping = false;
    this.#builder.enterFile(name);
    this.#file = new InputFile(this.#reading, name, this.#earlierSize);
  }

  *#endFile(): Steps {
    const file = this.#file;
    if (!this.#skipping) yield* this.#attempt(file.end());
    yield* this.#attempt(file.choose());
    file.endLogs();
    if (file.holdsTrace) this.#earlierSize = file.size;
    else if (file.name !== undefined) this.skipFile(file.finding);
    file.noteFormat();
  }

  /** A trace that outgrows the limit is refused whole, since every later file would be lost too. */
  *#attempt(work: Steps): Steps {
    try {
      yield* work;
    } catch (error) {
      const { name, size, holdsTrace } = this.#file;
      const isTooLarge = size > MAX_INPUT_SIZE && holdsTrace;
      if (name === undefined || isTooLarge || !isTraceError(error)) throw error;
      this.skipFile(error.message);
    }
  }
}
