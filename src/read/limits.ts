import { TraceError } from '../model/error.ts';

/** Characters in one line or one JSON document: just under the longest string that V8 can hold. */
export const MAX_RECORD_LENGTH = 500_000_000;

/** Bytes in one input. The whole trace is held in memory. */
export const MAX_INPUT_SIZE = 1_100_000_000;

/** Levels of arrays and wrapper objects searched for records. What a record holds may nest to any depth. */
export const MAX_WRAPPER_DEPTH = 4;

/** The input is more than can be held, so nothing of it is kept. */
export class LimitError extends TraceError {}

/** Sources that know their size call this before reading anything. */
export function checkInputSize(bytes: number): void {
  if (bytes > MAX_INPUT_SIZE) {
    throw new LimitError(
      `The input is larger than the limit of ${MAX_INPUT_SIZE / 1e9} GB. Split it into smaller files.`,
    );
  }
}

export function checkRecordLength(length: number, line: number): void {
  if (length > MAX_RECORD_LENGTH) {
    throw new LimitError(
      `The record at line ${line} is longer than the limit of ${MAX_RECORD_LENGTH / 1e6} MB. Save the log as JSON Lines, one record a line.`,
    );
  }
}
