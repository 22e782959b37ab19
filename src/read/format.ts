import type { Steps } from '../model/steps.ts';
import type { Run } from '../model/trace.ts';
import type { TraceBuilder } from '../model/trace-builder.ts';

/** A score that ends detection at once. */
export const CERTAIN = 1;

export interface FormatReader {
  /** Reads one record, or returns false. A declined array or wrapper object is opened, and its contents offered. */
  read(record: unknown): boolean;
  /**
   * Called before the records of each named file. A reader that has it reads every file of its format, and so does one
   * that reads spans. Any other is ended with its file, and the next file gets a new one.
   */
  nextFile?(name: string): void;
  /**
   * Several files are being followed at once, and the next record is another's. Returns what restores this file's place,
   * to be called instead of `nextFile` when it goes on.
   */
  pauseFile?(): (() => void) | undefined;
  /** A live trace has dropped some runs. Forget those whose builders have `isDropped`, so that their memory is freed. */
  prune?(): void;
  /** Shows whatever is being held back for a later record. More records may follow. */
  flush?(): void;
  /** The input has ended. */
  end?(): void;
}

export interface FormatDetector {
  id: string;
  /** Other names that the `format` option accepts. */
  aliases?: readonly string[];
  /** How sure it is that a log holding this record has this format: 0 for not at all, up to 1. */
  detect(record: unknown): number;
}

export interface Format extends FormatDetector {
  createReader(builder: TraceBuilder): FormatReader;
  /**
   * Cuts a long log down to the records of its first rows, which a page shows while it reads the rest; undefined for a
   * short log. Without this, those are taken to be the first records.
   */
  opening?(records: unknown[]): Steps<Opening | undefined>;
}

export interface Opening {
  records: unknown[];
  /** Takes out of a run that was read from them what must not be shown without the rest. */
  withhold?: (run: Run) => void;
}

/** A format whose reader is fetched only once a log of that format has been seen. */
export interface LazyFormat extends FormatDetector {
  load(): Promise<Pick<Format, 'createReader' | 'opening'>>;
}

export type AnyFormat = Format | LazyFormat;
