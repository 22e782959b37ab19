import type { Steps } from '../../src/model/steps.ts';
import type { Trace } from '../../src/model/trace.ts';
import type { InputReader } from '../../src/read/input-reader.ts';
import { readOpening } from '../../src/read/opening.ts';

/** With so many events a preview fills a window, and reading it again would only make its rows move. */
const ENOUGH_EVENTS = 30;

/** Makes the trace that stands in for a long input while it is read, as soon as there are records for one. */
export class Preview {
  /** The input is long, or may be. */
  isWanted = false;
  /** How many events it shows of its first run. */
  length = 0;
  #isFull = false;
  #recordsTried = 0;
  readonly #reader: InputReader;

  constructor(reader: InputReader) {
    this.#reader = reader;
    reader.keepFirstRecords();
  }

  get isDue(): boolean {
    return this.isWanted && !this.#isFull && this.#reader.firstRecords.length > 2 * this.#recordsTried;
  }

  async read(perform: <Result>(steps: Steps<Result>) => Promise<Result>): Promise<Trace | undefined> {
    const records = [...this.#reader.firstRecords];
    this.#recordsTried = records.length;
    const format = await this.#reader.likelyFormat();
    // A fault shows when the whole is read.
    const trace = format && (await perform(readOpening(records, format, this.#reader.parts)).catch(() => undefined));
    if (trace === undefined) return undefined;
    this.length = trace.runs[0]?.events.length ?? 0;
    this.#isFull = this.length >= ENOUGH_EVENTS || trace.runs.length > 1;
    return trace;
  }
}
