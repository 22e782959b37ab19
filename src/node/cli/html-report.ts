import { gzipSync } from 'node:zlib';
import type { Trace } from '../../model/trace.ts';
import { reportOf, type HtmlOptions } from '../../report/html.ts';
import type { Compressor } from '../../report/packing.ts';

/** Three times as fast as the library that a page has to use, for a tenth more bytes. */
const zlib: Compressor = (emit) => {
  const batches: Uint8Array[] = [];
  return {
    push(batch, isLast): void {
      batches.push(batch);
      if (isLast) emit(gzipSync(Buffer.concat(batches.splice(0)), { level: 3 }));
    },
  };
};

export function htmlReport(trace: Trace, options: HtmlOptions): Promise<string> {
  return reportOf(trace, options, zlib);
}
