import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { isGzip } from '../../read/byte-decoder.ts';
import { Refusal } from './refusal.ts';

/** Bytes in one request or frame, packed and unpacked. */
export const MAX_BODY = 32 << 20;
/** Bytes in all the requests that are being received. */
const MAX_IN_FLIGHT = 4 * MAX_BODY;

export function tooLarge(what: string): Refusal {
  return new Refusal(413, `${what} is larger than the limit of ${MAX_BODY >> 20} MiB. Send smaller batches.`);
}

async function unpack(bytes: Buffer): Promise<Buffer> {
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: MAX_BODY });
  } catch (error) {
    throw error instanceof RangeError
      ? tooLarge('Unpacked, the body')
      : new Refusal(400, 'The body is not valid gzip.');
  }
}

/** Reads the bodies of one server's requests, within its limits. */
export class Bodies {
  #inFlight = 0;
  /** Bodies are unpacked one at a time, since a small one may be large inside. */
  #turn: Promise<unknown> = Promise.resolve();

  async read(request: IncomingMessage): Promise<Buffer> {
    const encoding = request.headers['content-encoding']?.toLowerCase() ?? 'identity';
    if (encoding !== 'gzip' && encoding !== 'identity') throw new Refusal(415, 'The only compression taken is gzip.');
    if (Number(request.headers['content-length']) > MAX_BODY) throw tooLarge('The body');
    const chunks: Buffer[] = [];
    let size = 0;
    try {
      // The request outlives a refusal, so that the sender can be told.
      for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        size += chunk.length;
        this.#inFlight += chunk.length;
        if (size > MAX_BODY) throw tooLarge('The body');
        if (this.#inFlight > MAX_IN_FLIGHT) throw new Refusal(503, 'The server is busy.', { 'retry-after': '1' });
        chunks.push(chunk);
      }
      const bytes = Buffer.concat(chunks);
      if (size === 0 || (encoding !== 'gzip' && !isGzip(bytes))) return bytes;
      const unpacked = this.#turn.then(() => unpack(bytes));
      this.#turn = unpacked.then(
        () => undefined,
        () => undefined,
      );
      return await unpacked;
    } catch (error) {
      request.resume();
      throw error instanceof Refusal ? error : new Refusal(400, 'The body was cut off.');
    } finally {
      this.#inFlight -= size;
    }
  }
}
