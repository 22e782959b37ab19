import { messageOf } from '../../model/error.ts';
import { LeanRunBuilder } from '../../model/lean-run-builder.ts';
import { RunBuilder } from '../../model/run-builder.ts';
import type { Trace } from '../../model/trace.ts';
import { isGzip } from '../../read/byte-decoder.ts';
import type { AnyFormat } from '../../read/format.ts';
import { InputReader } from '../../read/input-reader.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import { MAX_INPUT_SIZE, MAX_RECORD_LENGTH } from '../../read/limits.ts';
import { formatBytes } from '../../view/quantities.ts';
import type { FoundFile } from './find-files.ts';
import type { Bytes } from './input-bytes.ts';
import { boundOf, bytesOf, explained, nameOf } from './input-files.ts';
import { isSystemError, reasonOf } from './messages.ts';
import { progress } from './progress.ts';

export interface ReadingOptions {
  formats: readonly AnyFormat[];
  /** A format's id, in place of detection. */
  format?: string;
  /** For a command that looks only at events. It saves about half of the memory. */
  withoutRecords?: boolean;
}

/** In protobuf, OTLP opens with the tag of its first field, perhaps after a length, and soon has the tag of a second. */
function mayBeProtobuf({ start }: Bytes): boolean {
  return !isGzip(start) && start.subarray(0, 6).includes(0x0a) && start.includes(0x12);
}

/** Reads files into one trace, loads only the readers that they need, and shows how far it has got. */
class Reading {
  readonly reader: InputReader;
  total = 0;
  #done = 0;

  constructor({ formats, format, withoutRecords }: ReadingOptions) {
    this.reader = new InputReader(formats, format, { RunBuilder: withoutRecords ? LeanRunBuilder : RunBuilder });
  }

  async read(bytes: Bytes): Promise<void> {
    const { reader } = this;
    const end = this.#done + bytes.size;
    const isProtobuf = mayBeProtobuf(bytes) && (await (await import('./protobuf-file.ts')).readProtobuf(bytes, reader));
    for (const chunk of isProtobuf ? [] : bytes.chunks(true)) {
      progress.update(
        () => `Reading: ${Math.floor((100 * this.#done) / (this.total || 1))}% of ${formatBytes(this.total)}`,
      );
      await reader.prepareFor(chunk);
      reader.write(chunk);
      await reader.prepare(false);
      if (reader.skipping) break;
      this.#done = Math.min(end, this.#done + chunk.length);
    }
    this.#done = end;
  }

  async end(): Promise<Trace> {
    progress.announce(`Working on ${formatBytes(this.total)}`);
    await this.reader.prepare(true);
    return this.reader.end();
  }
}

async function readOne(file: FoundFile, reading: Reading): Promise<Trace> {
  try {
    const bytes = await bytesOf(file);
    if (boundOf(bytes) > MAX_RECORD_LENGTH) await (await import('./measure.ts')).checkOne(bytes);
    reading.total = bytes.size;
    await reading.read(bytes);
    return await reading.end();
  } catch (cause) {
    throw explained(cause, file.path);
  }
}

function reasonToSkip(error: unknown): string {
  if (isSystemError(error)) return `It cannot be read: ${reasonOf(error)}.`;
  if (isTraceError(error)) return messageOf(error);
  throw error;
}

async function readMany(files: readonly FoundFile[], reading: Reading, options: ReadingOptions): Promise<Trace> {
  const { reader } = reading;
  const opened = await Promise.all(
    files.map(async (file) => ({ ...file, bytes: await bytesOf(file).catch(reasonToSkip) })),
  );
  const readable = opened.flatMap(({ bytes }) => (typeof bytes === 'string' ? [] : bytes));
  if (readable.reduce((sum, bytes) => sum + boundOf(bytes), 0) > MAX_INPUT_SIZE)
    await (await import('./measure.ts')).checkTogether(readable, () => new Reading(options).reader);
  reading.total = readable.reduce((sum, { size }) => sum + size, 0);
  for (const { path, bytes } of opened) {
    await reader.prepare(true);
    reader.nextFile(nameOf(path));
    if (typeof bytes === 'string') reader.skipFile(bytes);
    else if (bytes.size > MAX_INPUT_SIZE)
      reader.skipFile(`It is larger than the limit of ${formatBytes(MAX_INPUT_SIZE)}.`);
    else
      await reading.read(bytes).catch((error: unknown) => {
        if (!isSystemError(error)) throw error;
        reader.skipFile(reasonToSkip(error));
      });
  }
  return reading.end();
}

/** Among several files, one that cannot be read costs only a diagnostic. */
export async function readLogs(files: readonly FoundFile[], options: ReadingOptions): Promise<Trace> {
  const reading = new Reading(options);
  const [first] = files;
  return first !== undefined && files.length === 1 ? readOne(first, reading) : readMany(files, reading, options);
}
