import { asNumber, asString } from '../json/values.ts';
import { finish } from '../model/steps.ts';
import type { InputFile } from './input-file.ts';
import { isTraceError } from './is-trace-error.ts';
import type { Marker } from './markers.ts';
import type { Reading } from './reading.ts';

/** Past this many, the log that has been quiet for longest is ended. */
const MAX_OPEN_LOGS = 10_000;

/** The logs inside an input with markers. Each is read as a file of its own is, however their records alternate. */
export class Interleaved {
  current: InputFile | undefined;
  /** What the first log without a trace holds instead. */
  finding: string | undefined;
  readonly #reading: Reading;
  readonly #create: (name: string) => InputFile;
  readonly #open = new Map<string, InputFile>();
  /** Logs that have no reader yet, and whether each has ended meanwhile. */
  readonly #waiting = new Map<InputFile, boolean>();

  constructor(reading: Reading, create: (name: string) => InputFile) {
    this.#reading = reading;
    this.#create = create;
  }

  mark(marker: Marker): void {
    const { current } = this;
    if (marker.$traceglass === 'source') this.#enter(asString(marker.name) ?? '');
    else if (marker.$traceglass === 'close' && current !== undefined) this.#close(current);
    else if (marker.$traceglass === 'problem') {
      const problem = { message: asString(marker.message) ?? '', unreadable: asNumber(marker.unreadable) };
      if (current === undefined) this.#reading.builder.diagnose(problem);
      else current.fault(problem);
    }
  }

  take(record: unknown): void {
    const { current } = this;
    if (current !== undefined) this.#attempt(() => finish(current.read(record)));
  }

  async loadReaders(): Promise<void> {
    for (const log of [...this.#waiting.keys(), this.current]) await log?.loadReader();
  }

  takeLoadedReaders(): void {
    for (const [log, hasEnded] of this.#waiting) this.#settle(log, hasEnded);
    this.#attempt(() => this.current && finish(this.current.takeLoadedReaders()));
  }

  /** Settles on a format for each log that has one. */
  choose(): void {
    this.takeLoadedReaders();
    if (this.current !== undefined) this.#settle(this.current, false);
  }

  end(): void {
    this.choose();
    for (const log of this.#open.values()) this.#close(log);
  }

  #enter(name: string): void {
    if (this.current !== undefined) this.#settle(this.current, false);
    const log = this.#open.get(name) ?? this.#create(name);
    this.#open.delete(name);
    this.#open.set(name, (this.current = log));
    const [quietest] = this.#open.values();
    if (this.#open.size > MAX_OPEN_LOGS && quietest !== undefined) this.#close(quietest);
    this.#reading.builder.enterFile(name);
  }

  #close(log: InputFile): void {
    this.#open.delete(log.name ?? '');
    if (log === this.current) this.current = undefined;
    this.#settle(log, true);
  }

  #settle(log: InputFile, hasEnded: boolean): void {
    const { builder } = this.#reading;
    builder.enterFile(log.name);
    this.#attempt(() => finish(log.choose()));
    log.noteFormat();
    if (log.choice.format === undefined && log.choice.hasCandidate) this.#waiting.set(log, hasEnded);
    else {
      this.#waiting.delete(log);
      if (hasEnded) this.#finish(log);
    }
    builder.enterFile(this.current?.name);
  }

  #finish(log: InputFile): void {
    log.choice.turns?.close();
    if (log.holdsTrace || log.isEmpty) return;
    this.finding ??= `${log.name}: ${log.finding}`;
    this.#reading.builder.diagnose({ message: log.finding });
  }

  /** One log's fault must not end the others. */
  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!isTraceError(error)) throw error;
      this.#reading.builder.diagnose({ message: error.message });
    }
  }
}
