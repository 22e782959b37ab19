// Zipkin's v2 spans: https://zipkin.io/zipkin-api/
import type { JsonObject } from '../../json/values.ts';
import { deleteWhere, entryOf } from '../../model/maps.ts';
import { spanFormat, type SpanMapper } from '../platforms/span-format.ts';
import type { SpanPeek } from '../spans/span-peek.ts';
import type { TraceCollector } from '../spans/trace-collector.ts';
import { ZipkinDecoder } from './decoder.ts';
import { hasIds, zipkinDetector } from './detect.ts';

/** Some services pass on only the low 64 bits of a trace id. */
const SHORT_ID_DIGITS = 16;

class ZipkinMapper implements SpanMapper {
  readonly #spans: TraceCollector<undefined>;
  /** Each trace's id as it was first written, by its low bits. */
  readonly #traceIds = new Map<string, string>();
  #latest: string | undefined;

  constructor(spans: TraceCollector<undefined>) {
    this.#spans = spans;
  }

  read(record: JsonObject): boolean {
    if (!hasIds(record)) return false;
    this.#spans.collect(this.#traceIdOf(record.traceId), record, undefined);
    return true;
  }

  prune(): void {
    deleteWhere(this.#traceIds, (id) => !this.#spans.has(id));
    this.#latest = undefined;
  }

  /** Spans mostly come trace by trace, and comparing an id is quicker than hashing it. */
  #traceIdOf(written: string): string {
    if (written !== this.#latest)
      this.#latest = entryOf(this.#traceIds, written.slice(-SHORT_ID_DIGITS), () => written);
    return this.#latest;
  }
}

const peek: SpanPeek = {
  traceOf: (record) => (hasIds(record) ? record.traceId : undefined),
  idOf: (span) => span.id,
  parentOf: (span) => span.parentId,
  startOf: (span) => span.timestamp,
};

export const zipkin = spanFormat(zipkinDetector, {
  peek,
  createDecoder: () => new ZipkinDecoder(),
  createMapper: (spans) => new ZipkinMapper(spans),
});
