import { TraceError } from '../model/error.ts';
import { MAX_RECORD_LENGTH } from '../read/limits.ts';

const BATCH_LENGTH = 1 << 18;
/** A multiple of three, so that only the last piece of base64 is padded, and few enough for one call's arguments. */
const BASE64_STEP = 3 << 12;
/** As base64 this stays well within the longest string, in the page that is made and in the one that reads it. */
const MAX_PACKED_SIZE = 300_000_000;

/** Starts a gzip stream, which hands its bytes to `emit`. */
export type Compressor = (emit: (bytes: Uint8Array) => void) => { push(batch: Uint8Array, isLast?: boolean): void };

function tooLarge(): TraceError {
  return new TraceError(
    `A report holds at most ${MAX_RECORD_LENGTH / 1e6} MB of JSON, or ${MAX_PACKED_SIZE / 1e6} MB once compressed. Export one run or a range.`,
  );
}

function base64Of(chunks: readonly Uint8Array[], size: number): string {
  const bytes = new Uint8Array(size);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  let text = '';
  for (let start = 0; start < size; start += BASE64_STEP)
    text += btoa(Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + BASE64_STEP)) as string);
  return text;
}

/** The pieces of one JSON document, gzipped and in base64. The same document always gives the same text. */
export function pack(pieces: Iterable<string>, compressor: Compressor): string {
  const chunks: Uint8Array[] = [];
  let [length, size] = [0, 0];
  const gzip = compressor((chunk) => {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_PACKED_SIZE) throw tooLarge();
  });
  const encoder = new TextEncoder();
  let batch = '';
  for (const piece of pieces) {
    length += piece.length;
    if (length > MAX_RECORD_LENGTH) throw tooLarge();
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    gzip.push(encoder.encode(batch));
    batch = '';
  }
  gzip.push(encoder.encode(batch), true);
  return base64Of(chunks, size);
}
