import { finish, type Steps } from '../model/steps.ts';
import type { Trace } from '../model/trace.ts';
import type { FileBuilder } from './file-builder.ts';
import type { Format, FormatReader } from './format.ts';

/** One log's use of a reader that other logs use in between. */
export interface Turns extends FormatReader {
  close(): void;
}

interface Place {
  resume?: () => void;
}

/** The reader of each format, and whether it goes on from one file to the next. */
export class OpenReaders {
  readonly #builder: FileBuilder;
  readonly #readers = new Map<Format, FormatReader>();
  /** Readers that cannot tell files apart, each made for one of several logs that are open at once. */
  readonly #unshared = new Set<FormatReader>();
  readonly #places = new Map<FormatReader, Place>();
  readonly #readingSpans = new Set<Format>();

  constructor(builder: FileBuilder) {
    this.#builder = builder;
  }

  open(format: Format, file: string | undefined): FormatReader {
    const reader = this.#readers.get(format) ?? format.createReader(this.#builder);
    this.#readers.set(format, reader);
    if (file !== undefined) reader.nextFile?.(file);
    return reader;
  }

  openInTurns(format: Format, file: string): Turns {
    const shared = this.#readers.get(format);
    const reader = shared?.nextFile === undefined ? format.createReader(this.#builder) : shared;
    if (reader.nextFile === undefined) this.#unshared.add(reader);
    else this.#readers.set(format, reader);
    const place: Place = {};
    const enter = (): void => {
      const other = this.#places.get(reader);
      if (other === place) return;
      if (other !== undefined) other.resume = reader.pauseFile?.();
      this.#places.set(reader, place);
      if (place.resume === undefined) reader.nextFile?.(file);
      else place.resume();
      finish(this.#builder.catchUp());
    };
    return {
      read(record): boolean {
        enter();
        return reader.read(record);
      },
      close: (): void => {
        enter();
        this.#places.delete(reader);
        if (!this.#unshared.delete(reader)) return reader.nextFile?.('');
        finish(this.#call(reader, 'flush'));
        finish(this.#call(reader, 'end'));
      },
    };
  }

  /**
   * A file has ended, whose runs begin at `firstRun`. Its reader stays if it tells files apart itself or reads spans,
   * which name their trace. Any other might run the next file into this one's conversation, so it ends here.
   */
  *fileEnded(format: Format, firstRun: number): Steps {
    const reader = this.#readers.get(format);
    if (reader === undefined || reader.nextFile !== undefined || this.#readingSpans.has(format)) return;
    const { trace } = this.#builder;
    if (!hasSpans(trace, firstRun)) yield* this.#call(reader, 'flush');
    if (hasSpans(trace, firstRun)) return void this.#readingSpans.add(format);
    this.#readers.delete(format);
    yield* this.#call(reader, 'end');
  }

  *flush(): Steps {
    for (const reader of [...this.#readers.values(), ...this.#unshared]) yield* this.#call(reader, 'flush');
  }

  /** Of one format, or of all. */
  prune(format?: Format): void {
    if (format !== undefined) return this.#readers.get(format)?.prune?.();
    for (const reader of [...this.#readers.values(), ...this.#unshared]) reader.prune?.();
  }

  *end(): Steps {
    this.#builder.isEnding = true;
    try {
      yield* this.flush();
      for (const reader of this.#readers.values()) yield* this.#call(reader, 'end');
    } finally {
      this.#builder.isEnding = false;
    }
  }

  /** A reader may have left work when it was told of a new file, too. */
  *#call(reader: FormatReader, method: 'flush' | 'end'): Steps {
    yield* this.#builder.catchUp();
    reader[method]?.();
    yield* this.#builder.catchUp();
  }
}

function hasSpans({ runs }: Trace, firstRun: number): boolean {
  return runs.slice(firstRun).some(({ events }) => events.some(({ kind }) => kind === 'span'));
}
