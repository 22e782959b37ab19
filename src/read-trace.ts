import { builtInFormats } from './formats/index.ts';
import { RunBuilder } from './model/run-builder.ts';
import type { Trace } from './model/trace.ts';
import type { Format } from './read/format.ts';
import { GzipStream } from './read/gzip.ts';
import { InputReader } from './read/input-reader.ts';
import { isTrace } from './read/is-trace.ts';

export interface ReadOptions {
  /** A format's id, in place of detection. */
  format?: string;
  /** The formats to choose from; by default `builtInFormats`. */
  formats?: readonly Format[];
}

export interface StreamOptions extends ReadOptions {
  /** Called after each chunk with the trace so far and the bytes read. */
  onProgress?: (trace: Trace, bytes: number) => void;
}

/** The incremental reader behind every way of reading a trace. */
export class TraceReader extends InputReader {
  constructor({ formats = builtInFormats, format }: ReadOptions = {}) {
    super(formats, format, { RunBuilder, GzipStream });
  }
}

/** Reads text, UTF-8 bytes (gzipped or not), an object or an array. Throws a `TraceError` if it holds no trace. */
export function readTrace(input: unknown, options?: ReadOptions): Trace {
  if (isTrace(input)) return input;
  const reader = new TraceReader(options);
  reader.add(input);
  return reader.end();
}

/** Reads a stream of text or bytes, such as a Node stream or the body of a response. */
export async function readTraceStream(
  chunks: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
  options: StreamOptions = {},
): Promise<Trace> {
  const reader = new TraceReader(options);
  let bytes = 0;
  for await (const chunk of chunks) {
    reader.write(chunk);
    bytes += chunk.length;
    options.onProgress?.(reader.trace, bytes);
  }
  return reader.end();
}
