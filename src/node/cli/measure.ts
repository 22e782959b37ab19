import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { isGzip } from '../../read/byte-decoder.ts';
import type { InputReader } from '../../read/input-reader.ts';
import { isTraceError } from '../../read/is-trace-error.ts';
import { checkInputSize, MAX_INPUT_SIZE } from '../../read/limits.ts';
import { formatBytes } from '../../view/quantities.ts';
import { Extent } from './extent.ts';
import type { Bytes } from './input-bytes.ts';
import { progress } from './progress.ts';

const UNPACKED_CHUNK = 1 << 20;
/** Enough for several records, and little enough to unpack at once. */
const GLANCE = { plain: 1 << 20, packed: 1 << 13 };

/** The size of the text, and of its lines, as far as the first limit that it passes. */
async function extentOf(bytes: Bytes): Promise<Extent> {
  const extent = new Extent();
  const source = Readable.from(bytes.chunks(false));
  const chunks = isGzip(bytes.start) ? source.compose<Readable>(createGunzip({ chunkSize: UNPACKED_CHUNK })) : source;
  try {
    for await (const chunk of chunks) {
      extent.add(chunk as Uint8Array);
      if (extent.isPastLimit) break;
      progress.update(() => `Measuring: ${formatBytes(extent.size)}`);
    }
  } catch {
    // The reader will come to the same damage, and keeps what lies before it.
  }
  return extent;
}

export async function checkOne(bytes: Bytes): Promise<void> {
  checkInputSize(bytes.size);
  (await extentOf(bytes)).check();
}

async function startsLikeLog(bytes: Bytes, reader: InputReader): Promise<boolean> {
  try {
    const [start = new Uint8Array()] = bytes.chunks(false);
    await reader.prepareFor(start);
    reader.write(start.subarray(0, isGzip(bytes.start) ? GLANCE.packed : GLANCE.plain));
    await reader.prepare(false);
    return reader.flush().runs.length > 0;
  } catch (error) {
    if (isTraceError(error)) return false;
    throw error;
  }
}

/** Only logs count, since a folder may hold anything else. One that does not show at its start is counted as it is read. */
export async function checkTogether(files: readonly Bytes[], newReader: () => InputReader): Promise<void> {
  const sized: { bytes: Bytes; size: number }[] = [];
  for (const bytes of files)
    sized.push({ bytes, size: isGzip(bytes.start) ? (await extentOf(bytes)).size : bytes.size });
  if (sized.reduce((sum, { size }) => sum + size, 0) <= MAX_INPUT_SIZE) return;
  let total = 0;
  for (const { bytes, size } of sized) if (await startsLikeLog(bytes, newReader())) checkInputSize((total += size));
}
