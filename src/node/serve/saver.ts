import type { Redactor } from '../../redact/redactor.ts';
import type { AppendFile } from './append-file.ts';
import type { Entry } from './entries.ts';
import { Holdback } from './holdback.ts';

/** How often held records are looked at, in milliseconds. */
const TICK = 1000;

export interface SaverOptions {
  redactor: Redactor | undefined;
  format: string | undefined;
  /** Hears of a write that failed with no request to refuse. */
  onFault: (error: unknown) => void;
}

/** Writes entries to a file as soon as they are safe to write. */
export class Saver {
  readonly #file: AppendFile;
  readonly #holdback: Holdback | undefined;
  readonly #onFault: (error: unknown) => void;
  readonly #timer = setInterval(() => this.#writeDue(performance.now()), TICK).unref();
  /** Accepted and masked, and so tried again until the file takes them. */
  #unwritten: Entry[] = [];

  constructor(file: AppendFile, { redactor, format, onFault }: SaverOptions) {
    this.#file = file;
    this.#holdback = redactor && new Holdback(redactor, format);
    this.#onFault = onFault;
  }

  /** Takes none of the entries if it throws. Those that are `whole` are no fragments, and are written at once. */
  add(entries: readonly Entry[], whole: boolean): void {
    this.#write();
    if (whole || this.#holdback === undefined) this.#file.add(this.#holdback?.pass(entries) ?? entries);
    else this.#writeIfPossible(this.#holdback.hold(entries, performance.now()));
  }

  close(): void {
    clearInterval(this.#timer);
    this.#writeDue(Infinity);
    this.#file.close();
  }

  #writeDue(time: number): void {
    this.#writeIfPossible(this.#holdback?.due(time) ?? []);
  }

  #writeIfPossible(entries: readonly Entry[]): void {
    this.#unwritten = this.#unwritten.concat(entries);
    try {
      this.#write();
    } catch (error) {
      this.#onFault(error);
    }
  }

  #write(): void {
    this.#file.add(this.#unwritten);
    this.#unwritten = [];
  }
}
