// Zipkin's v2 spans: https://zipkin.io/zipkin-api/
import { textOf } from '../../json/stringify.ts';
import { asId, asList, asObject, asString, isObject, type JsonObject } from '../../json/values.ts';
import { deleteWhere, entryOf } from '../../model/maps.ts';
import { isDue } from '../../model/pace.ts';
import { SmallMap } from '../../model/small-map.ts';
import type { Steps } from '../../model/steps.ts';
import { endOf } from '../platforms/fields.ts';
import { spanFormat, type SpanMapper } from '../platforms/span-format.ts';
import type { SpanCollector } from '../spans/collector.ts';
import { instantOf } from '../spans/instant.ts';
import type { SpanPeek } from '../spans/opening.ts';
import { hasIds, zipkinDetector } from './detect.ts';

/** Bounds the search among the sides of one id, of which real traces have two or three. */
const SIDES_SEARCHED = 8;
/** Some services pass on only the low 64 bits of a trace id. */
const SHORT_ID_DIGITS = 16;

/** One service's part in a call. A client and its server may share an id, and each may report in pieces. */
interface Side {
  id: string;
  kind?: string;
  service?: string;
  timestamp?: unknown;
  duration?: unknown;
  name?: string;
  parentId?: string;
}

interface ZipkinTrace {
  id: string;
  /** The latest sides of each id. */
  sides: SmallMap<Side[]>;
  extraSides: number;
}

/** Every field is there from the start, so that sides share a shape. */
function newSide(id: string): Side {
  return {
    id,
    kind: undefined,
    service: undefined,
    timestamp: undefined,
    duration: undefined,
    name: undefined,
    parentId: undefined,
  };
}

function agree(left: unknown, right: unknown): boolean {
  return left === undefined || right === undefined || left === right;
}

const isServer = (side: Side): boolean => side.kind === 'SERVER';

/** A server hangs from its client. Anything else hangs from the side of its parent that is in its own service. */
function parentOf(side: Side, sharers: Side[], { sides }: ZipkinTrace): string | undefined {
  const client = isServer(side) ? sharers.find((other) => !isServer(other)) : undefined;
  const parents = sides.get(side.parentId ?? '');
  if (client !== undefined || parents === undefined || parents.length === 1) return client?.id ?? side.parentId;
  const local = parents.filter(({ service }) => service === side.service);
  return (local.find(isServer) ?? local[0] ?? parents.find(isServer))?.id ?? side.parentId;
}

class ZipkinMapper implements SpanMapper {
  readonly #spans: SpanCollector;
  readonly #traces = new Map<string, ZipkinTrace>();
  #latest: ZipkinTrace | undefined;
  /** A span's parent depends on sides that may come after it. */
  #held: { record: JsonObject; side: Side; sharers: Side[]; trace: ZipkinTrace }[] = [];

  constructor(spans: SpanCollector) {
    this.#spans = spans;
  }

  read(record: JsonObject): boolean {
    if (!hasIds(record)) return false;
    const { id, traceId } = record;
    const trace = this.#traceOf(traceId);
    let sharers = trace.sides.get(id);
    const kind = record.shared === true ? 'SERVER' : asString(record.kind);
    const service = asId(asObject(record.localEndpoint)?.serviceName);
    const timestamp = record.timestamp || undefined;
    let side = sharers?.find(
      (other) => agree(other.kind, kind) && agree(other.service, service) && agree(other.timestamp, timestamp),
    );
    if (sharers === undefined) trace.sides.set(id, (sharers = [(side = newSide(id))]));
    else if (side === undefined) {
      side = newSide(`${id}+${++trace.extraSides}`);
      sharers[Math.min(sharers.length, SIDES_SEARCHED)] = side;
    }
    side.kind ??= kind;
    side.service ??= service;
    side.timestamp ??= timestamp;
    side.duration ??= record.duration;
    side.name ??= asId(record.name);
    side.parentId ??= asId(record.parentId);
    this.#held.push({ record, side, sharers, trace });
    return true;
  }

  *flush(): Steps {
    for (const { record, side, sharers, trace } of this.#held) {
      if (isDue()) yield;
      const tags = asObject(record.tags);
      const peer = asId(asObject(record.remoteEndpoint)?.serviceName);
      const start = instantOf(side.timestamp, 'us');
      // Nobody waits for a message to be answered, so its span may be whole without a duration.
      const duration = side.duration ?? (side.kind === 'PRODUCER' || side.kind === 'CONSUMER' ? 0 : undefined);
      this.#spans.add(record, {
        traceId: trace.id,
        id: side.id,
        name: side.name ?? side.kind?.toLowerCase() ?? 'unnamed',
        parentId: parentOf(side, sharers, trace),
        service: side.service,
        start,
        end: endOf(start, duration),
        error: tags?.error === undefined ? undefined : textOf(tags.error),
        attributes: peer === undefined ? tags : { 'peer.service': peer, ...tags },
        logs: asList(record.annotations)
          .filter(isObject)
          .map(({ value, timestamp }) => ({ name: textOf(value), time: instantOf(timestamp, 'us') })),
      });
    }
    this.#held = [];
  }

  prune(): void {
    deleteWhere(this.#traces, ({ id }) => !this.#spans.has(id));
    this.#latest = undefined;
  }

  /** Spans mostly come trace by trace, and comparing an id is quicker than hashing it. */
  #traceOf(id: string): ZipkinTrace {
    if (this.#latest?.id !== id)
      this.#latest = entryOf(this.#traces, id.slice(-SHORT_ID_DIGITS), () => ({
        id,
        sides: new SmallMap<Side[]>(),
        extraSides: 0,
      }));
    return this.#latest;
  }
}

const peek: SpanPeek = {
  traceOf: (record) => (hasIds(record) ? record.traceId : undefined),
  idOf: (span) => span.id,
  parentOf: (span) => span.parentId,
  startOf: (span) => span.timestamp,
};

export const zipkin = spanFormat(zipkinDetector, peek, (spans) => new ZipkinMapper(spans));
