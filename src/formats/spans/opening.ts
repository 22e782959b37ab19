import { isList, isObject, type JsonObject } from '../../json/values.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import type { Run } from '../../model/trace.ts';
import type { Opening } from '../../read/format.ts';
import type { SpanPeek } from './span-peek.ts';
import { ROWS, topRows } from './top-rows.ts';

/** Fewer spans than this are read about as quickly as their opening. */
const FEW = 500;
/** The second is there so that the opening is laid out as a list of runs, if the whole will be. */
const TRACES = 2;
const MAX_DEPTH = 10;
const STRETCH = 1024;

/** A list or object on the way to a span, and its copy in the opening. */
interface Holder {
  value: JsonObject | unknown[];
  above?: Holder;
  key?: string;
  copy?: JsonObject | unknown[];
}

/** The records of the first traces in a log, in order, with where each was found. */
class Members {
  readonly records: JsonObject[] = [];
  readonly holders: Holder[] = [];
  /** Places in `records`. */
  readonly byTrace = new Map<unknown, number[]>();
  seen = 0;
  readonly #peek: SpanPeek;
  #latestTrace: unknown;
  #latestPlaces: number[] | undefined;

  constructor(peek: SpanPeek) {
    this.#peek = peek;
  }

  *search(holder: Holder, depth = 0): Steps {
    const { value } = holder;
    const keys = isList(value) ? undefined : Object.keys(value);
    const items = isList(value) ? value : Object.values(value);
    for (let index = 0; index < items.length;) {
      const end = keys === undefined ? this.#takeFrom(items, index, holder) : index;
      const item = items[index];
      if (end === index && typeof item === 'object' && item !== null && depth < MAX_DEPTH)
        yield* this.search({ value: item as JsonObject, above: holder, key: keys?.[index] }, depth + 1);
      if (end - index > ROWS || isDue()) yield;
      index = Math.max(end, index + 1);
    }
  }

  /** Takes a stretch of spans, and returns its end. A plain loop is made fast far sooner than one that yields. */
  #takeFrom(items: unknown[], start: number, holder: Holder): number {
    let index = start;
    for (let item = items[index]; index < start + STRETCH && isObject(item) && this.#take(item, holder);)
      item = items[++index];
    return index;
  }

  #take(record: JsonObject, holder: Holder): boolean {
    const trace = this.#peek.traceOf(record);
    if (trace === undefined) return false;
    this.seen++;
    // Spans mostly come trace by trace, and comparing an id is quicker than hashing it.
    if (trace !== this.#latestTrace) {
      if (this.byTrace.size < TRACES && !this.byTrace.has(trace)) this.byTrace.set(trace, []);
      this.#latestPlaces = this.byTrace.get((this.#latestTrace = trace));
    }
    if (this.#latestPlaces === undefined) return true;
    this.#latestPlaces.push(this.records.push(record) - 1);
    this.holders.push(holder);
    return true;
  }
}

function copyOf(holder: Holder): JsonObject | unknown[] {
  if (holder.copy !== undefined) return holder.copy;
  const copy = (holder.copy = isList(holder.value) ? [] : { ...holder.value });
  const above = holder.above && copyOf(holder.above);
  if (isList(above)) above.push(copy);
  else if (above !== undefined) above[holder.key ?? ''] = copy;
  return copy;
}

/**
 * The top of a tree has spans that end long after the others that were kept. What they end with may quote a secret file
 * that a span in between read, and without that span it could not be masked.
 */
function withholdEndings({ events }: Run): void {
  const latest = events.reduce((most, { kind, time = 0 }) => (kind === 'span' ? Math.max(most, time) : most), 0);
  for (const event of events) {
    if ((event.time ?? Infinity) + (event.duration ?? 0) <= latest) continue;
    if ('text' in event) event.text = '…';
    else if (event.kind === 'tool_call') event.args = undefined;
    else if (event.kind === 'span') {
      event.output = event.attributes = event.logs = undefined;
      event.error &&= '…';
    }
  }
}

/**
 * A long log cut down, in its own shape, to the spans of its first rows. Exporters write children before their parents
 * and traces in between each other, so those may be anywhere in it.
 */
export function* openingOfSpans(records: unknown[], peek: SpanPeek): Steps<Opening | undefined> {
  const members = new Members(peek);
  const top: Holder = { value: records };
  yield* members.search(top);
  if (members.seen < FEW) return undefined;
  const kept: number[] = [];
  for (const places of members.byTrace.values())
    kept.push(...(places.length <= 2 * ROWS ? places : yield* topRows(places, members.records, peek)));
  for (const place of kept.sort((left, right) => left - right))
    (copyOf(members.holders[place] as Holder) as unknown[]).push(members.records[place]);
  const withhold = kept.length < members.records.length ? withholdEndings : undefined;
  return top.copy && { records: top.copy as unknown[], withhold };
}
