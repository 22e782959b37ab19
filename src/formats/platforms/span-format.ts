import { isObject, type JsonObject } from '../../json/values.ts';
import type { Steps } from '../../model/steps.ts';
import type { TraceBuilder } from '../../model/trace-builder.ts';
import type { Format, FormatDetector } from '../../read/format.ts';
import { SpanCollector } from '../spans/collector.ts';
import { openingOfSpans, type SpanPeek } from '../spans/opening.ts';

/** Turns one producer's records into spans. */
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

export function spanFormat(
  detector: FormatDetector,
  peek: SpanPeek | undefined,
  createMapper: (spans: SpanCollector, builder: TraceBuilder) => SpanMapper,
): Format {
  return {
    ...detector,
    opening: peek && ((records) => openingOfSpans(records, peek)),
    createReader(builder) {
      const spans = new SpanCollector(builder, detector.id);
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
