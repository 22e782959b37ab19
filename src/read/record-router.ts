import { isList, isObject, without } from '../json/values.ts';
import type { Steps } from '../model/steps.ts';
import type { Diagnostic } from '../model/trace.ts';
import { scoreFormats } from './detect.ts';
import type { FileBuilder } from './file-builder.ts';
import type { Format, FormatReader } from './format.ts';
import { MAX_WRAPPER_DEPTH } from './limits.ts';

type Declined = (value: unknown, problem: Diagnostic) => void;

/** Hands records to a format's reader, opening the arrays and wrappers around them. */
export class RecordRouter {
  /** The reader has accepted a record. */
  hasRead = false;
  readonly #format: Format;
  readonly #reader: FormatReader;
  readonly #builder: FileBuilder;
  readonly #declined: Declined;

  constructor(format: Format, reader: FormatReader, builder: FileBuilder, declined: Declined) {
    this.#format = format;
    this.#reader = reader;
    this.#builder = builder;
    this.#declined = declined;
  }

  /** Returns what is left to do, if anything. That must be done before the next record is routed. */
  route(value: unknown, line: number | undefined, depth = 0): Steps | undefined {
    if (this.#reader.read(value)) {
      this.hasRead = true;
      return this.#builder.isBehind ? this.#builder.catchUp() : undefined;
    }
    const contents = depth < MAX_WRAPPER_DEPTH ? this.#open(value) : undefined;
    if (contents !== undefined) return this.#routeEach(contents, line, depth + 1);
    const place =
      line === undefined
        ? 'A record'
        : depth === 0
          ? `The record on line ${line}`
          : `A record in the JSON at line ${line}`;
    this.#declined(value, {
      message: `${place} does not fit the ${this.#format.id} format, and is shown as raw JSON.`,
      line,
    });
    return undefined;
  }

  *#routeEach(items: readonly unknown[], line: number | undefined, depth: number): Steps {
    for (let index = 0; index < items.length; index++) {
      const rest = this.route(items[index], line, depth);
      if (rest !== undefined) yield* rest;
      if (index % 64 === 63) yield;
    }
  }

  #open(value: unknown): readonly unknown[] | undefined {
    if (isList(value)) return value;
    if (!isObject(value)) return undefined;
    const keys = Object.keys(value).filter((key) =>
      scoreFormats([this.#format], value[key]).some((score) => score > 0),
    );
    if (keys.length === 0) return undefined;
    const rest = without(value, keys);
    if (rest !== undefined) this.#builder.trace.wrappers.push(rest);
    return keys.map((key) => value[key]);
  }
}
