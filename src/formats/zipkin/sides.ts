import { asId, asObject, asString, type JsonObject } from '../../json/values.ts';
import { SmallMap } from '../../model/small-map.ts';

/** Bounds the search among the sides of one id, of which real traces have two or three. */
const SIDES_SEARCHED = 8;

/** One service's part in a call. A client and its server may share an id, and each may report in pieces. */
export interface Side {
  id: string;
  /** The latest sides of the id that it was written with. */
  sharers: Side[];
  kind: string | undefined;
  service: string | undefined;
  timestamp: unknown;
  duration: unknown;
  name: string | undefined;
  parentId: string | undefined;
}

function agree(left: unknown, right: unknown): boolean {
  return left === undefined || right === undefined || left === right;
}

const isServer = (side: Side): boolean => side.kind === 'SERVER';

/** The sides in one trace. */
export class Sides {
  readonly #byId = new SmallMap<Side[]>();
  #extras = 0;

  /** Returns the side that the record is, or is a piece of. */
  add(record: JsonObject): Side {
    const id = record.id as string;
    const kind = record.shared === true ? 'SERVER' : asString(record.kind);
    const service = asId(asObject(record.localEndpoint)?.serviceName);
    const timestamp = record.timestamp || undefined;
    const { duration } = record;
    const name = asId(record.name);
    const parentId = asId(record.parentId);
    const sharers = this.#byId.get(id) ?? [];
    const side = sharers.find(
      (other) => agree(other.kind, kind) && agree(other.service, service) && agree(other.timestamp, timestamp),
    );
    if (side === undefined) {
      const added = { id, sharers, kind, service, timestamp, duration, name, parentId };
      if (sharers.length === 0) this.#byId.set(id, (added.sharers = [added]));
      else {
        added.id = `${id}+${++this.#extras}`;
        sharers[Math.min(sharers.length, SIDES_SEARCHED)] = added;
      }
      return added;
    }
    side.kind ??= kind;
    side.service ??= service;
    side.timestamp ??= timestamp;
    side.duration ??= duration;
    side.name ??= name;
    side.parentId ??= parentId;
    return side;
  }

  /** A server hangs from its client. Anything else hangs from the side of its parent that is in its own service. */
  parentOf(side: Side): string | undefined {
    if (this.#extras === 0) return side.parentId;
    const client = isServer(side) ? side.sharers.find((other) => !isServer(other)) : undefined;
    const parents = this.#byId.get(side.parentId ?? '');
    if (client !== undefined || parents === undefined || parents.length === 1) return client?.id ?? side.parentId;
    const local = parents.filter(({ service }) => service === side.service);
    return (local.find(isServer) ?? local[0] ?? parents.find(isServer))?.id ?? side.parentId;
  }
}
