import { stringifyJson } from '../../json/stringify.ts';
import { asString } from '../../json/values.ts';
import { isMarker, type Marker } from '../../read/markers.ts';
import type { Problem } from '../../read/problem.ts';
import type { Redactor } from '../../redact/redactor.ts';

/** One line that is ready to leave, and the log that it belongs to. */
export interface Entry {
  source: string;
  line: string;
  /** What the line was made from, before it was masked. */
  record?: unknown;
}

/** A redactor remembers the secrets that it has seen, so a server takes a new one after so many records. */
const RECORDS_PER_REDACTOR = 100_000;

export function lineOf(marker: Marker): string {
  return stringifyJson(marker);
}

export const CLOSE = lineOf({ $traceglass: 'close' });

/** Masks whatever a server passes on. */
export class Masking {
  #redactor: Redactor | undefined;
  #uses = 0;

  constructor(redactor: Redactor | undefined) {
    this.#redactor = redactor;
  }

  get redactor(): Redactor | undefined {
    return this.#redactor;
  }

  apply<Value>(value: Value): Value {
    if (++this.#uses % RECORDS_PER_REDACTOR === 0) this.#redactor = this.#redactor?.with();
    return this.#redactor?.value(value) ?? value;
  }
}

/** Turns the records of one file or producer into entries. Its own markers stay within it. */
export class LogEncoder {
  readonly #name: string;
  readonly #masking: Masking;
  #source: string;

  constructor(name: string, masking: Masking) {
    this.#name = this.#source = masking.apply(name);
    this.#masking = masking;
  }

  record(record: unknown): Entry[] {
    if (!isMarker(record) || record.$traceglass === 'problem') return [this.#entry(record)];
    if (record.$traceglass === 'close') return [this.close()];
    if (record.$traceglass === 'source')
      this.#source = `${this.#name}: ${this.#masking.apply(asString(record.name) ?? '')}`;
    return [];
  }

  problem({ message, unreadable }: Problem): Entry {
    return this.#entry({ $traceglass: 'problem', message, unreadable } satisfies Marker);
  }

  close(): Entry {
    return { source: this.#source, line: CLOSE };
  }

  #entry(record: unknown): Entry {
    return { source: this.#source, line: stringifyJson(this.#masking.apply(record)), record };
  }
}

/** Puts a marker before each entry that belongs to another log than the one before it. */
export class Switchboard {
  #current: string | undefined;

  constructor(current?: string) {
    this.#current = current;
  }

  linesOf({ source, line }: Entry): string[] {
    const isSame = source === this.#current;
    this.#current = line === CLOSE ? undefined : source;
    if (isSame) return [line];
    return [lineOf({ $traceglass: 'source', name: source }), line];
  }
}
