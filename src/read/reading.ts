import { TraceError } from '../model/error.ts';
import type { BuilderParts } from '../model/trace-assembly.ts';
import type { DecoderParts } from './byte-decoder.ts';
import type { FileBuilder } from './file-builder.ts';
import type { AnyFormat, Format } from './format.ts';
import type { OpenReaders } from './open-readers.ts';

/** What the files of one trace share. */
export interface Reading {
  builder: FileBuilder;
  parts: BuilderParts & DecoderParts;
  formatIds: Set<string>;
  /** The input has no end in sight, so its memory is bounded by dropping runs and not by refusing it. */
  isEndless?: boolean;
  keepsFirstRecords?: boolean;
  readers: OpenReaders;
  formats: readonly AnyFormat[];
  forced: AnyFormat | undefined;
  loaded: Map<AnyFormat, Format>;
}

/** Fetches a format's reader, and the builder that every reader needs, for all the files of a trace. */
export async function loadFormat({ loaded, parts }: Reading, wanted: AnyFormat): Promise<void> {
  const [format, { RunBuilder }] = await Promise.all([
    'load' in wanted ? wanted.load() : wanted,
    import('../model/run-builder.ts'),
  ]).catch((cause: unknown) => {
    throw new TraceError(`The reader for the ${wanted.id} format could not be loaded.`, { cause });
  });
  parts.RunBuilder ??= RunBuilder;
  if (!loaded.has(wanted))
    loaded.set(wanted, {
      id: wanted.id,
      detect: (record) => wanted.detect(record),
      createReader: (builder) => format.createReader(builder),
      opening: format.opening?.bind(format),
    });
}
