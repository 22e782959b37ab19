import { isObject, type JsonObject } from '../../json/values.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { Format, FormatDetector } from '../../read/format.ts';
import { openingOfSpans } from '../spans/opening.ts';
import type { SpanPeek } from '../spans/span-peek.ts';
import type { SpanDecoder } from '../spans/span-input.ts';
import { TraceCollector } from '../spans/trace-collector.ts';

/** Finds the spans in one producer's records, and hands each to the collector under its trace. */
export interface SpanMapper {
  /** Returns false for a record that is not the producer's. */
  read(record: JsonObject): boolean;
  /** Hands over the spans that were held back. */
  flush?(): Steps;
  end?(): Steps;
  nextFile?(): void;
  pauseFile?(): () => void;
  /** Forgets the traces that the collector no longer has. */
  prune?(): void;
}

interface SpanFormatParts<Context> {
  peek?: SpanPeek;
  createDecoder: () => SpanDecoder<Context>;
  createMapper: (spans: TraceCollector<Context>, builder: TraceBuilder) => SpanMapper;
}

export function spanFormat<Context = undefined>(
  detector: FormatDetector,
  { peek, createDecoder, createMapper }: SpanFormatParts<Context>,
): Format {
  return {
    ...detector,
    opening: peek && ((records) => openingOfSpans(records, peek)),
    createReader(builder) {
      const spans = new TraceCollector(builder, detector.id, createDecoder);
      const mapper = createMapper(spans, builder);
      return {
        read: (record: unknown) => isObject(record) && mapper.read(record),
        nextFile: () => mapper.nextFile?.(),
        pauseFile: () => mapper.pauseFile?.(),
        prune(): void {
          spans.prune();
          mapper.prune?.();
        },
        flush(): void {
          if (mapper.flush) builder.perform(mapper.flush());
          spans.flush();
        },
        end(): void {
          if (mapper.end) builder.perform(mapper.end());
          spans.end();
        },
      };
    },
  };
}
