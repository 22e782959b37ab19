import { textOf } from '../../json/stringify.ts';
import { asId, asObject, type JsonObject } from '../../json/values.ts';
import { endOf, logsIn } from '../platforms/fields.ts';
import { instantOf } from '../spans/instant.ts';
import type { LogInput, SpanDecoder, SpanFields } from '../spans/span-input.ts';
import { Sides, type Side } from './sides.ts';

function logOf({ value, timestamp }: JsonObject): LogInput {
  return { name: textOf(value), time: instantOf(timestamp, 'us') };
}

/** A span's parent depends on sides that may come after it. */
export class ZipkinDecoder implements SpanDecoder<undefined> {
  readonly #sides = new Sides();
  /** The side of each record, in order. */
  readonly #surveyed: Side[] = [];
  #decoded = 0;

  survey(record: JsonObject): void {
    this.#surveyed.push(this.#sides.add(record));
  }

  decode(record: JsonObject): SpanFields {
    const side = this.#surveyed[this.#decoded++] as Side;
    const tags = asObject(record.tags);
    const peer = asId(asObject(record.remoteEndpoint)?.serviceName);
    const start = instantOf(side.timestamp, 'us');
    // Nobody waits for a message to be answered, so its span may be whole without a duration.
    const duration = side.duration ?? (side.kind === 'PRODUCER' || side.kind === 'CONSUMER' ? 0 : undefined);
    return {
      id: side.id,
      name: side.name ?? side.kind?.toLowerCase() ?? 'unnamed',
      parentId: this.#sides.parentOf(side),
      service: side.service,
      start,
      end: endOf(start, duration),
      error: tags?.error === undefined ? undefined : textOf(tags.error),
      attributes: peer === undefined ? tags : { 'peer.service': peer, ...tags },
      logs: logsIn(record.annotations, logOf),
    };
  }
}
