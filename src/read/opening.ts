import { isList, isObject } from '../json/values.ts';
import type { Steps } from '../model/steps.ts';
import type { Trace } from '../model/trace.ts';
import type { Format } from './format.ts';
import type { Reading } from './reading.ts';
import { InputReader } from './input-reader.ts';
import { MAX_WRAPPER_DEPTH } from './limits.ts';

/** A longer list takes long enough to read that its first rows are worth showing before the rest. */
const LONG_LIST = 400;
const OPENING_ITEMS = 64;
/** An opening that takes more steps than this is no quicker than the whole. */
const MAX_STEPS = 500;

/** The start of a value, in its own shape; the value itself if it holds no long list. */
function startOf(value: unknown, depth = 0): unknown {
  if (depth > MAX_WRAPPER_DEPTH) return value;
  if (isList(value)) {
    if (value.length > LONG_LIST) return value.slice(0, OPENING_ITEMS);
    const first = startOf(value[0], depth + 1);
    return first === value[0] ? value : [first];
  }
  if (!isObject(value)) return value;
  let start = value;
  for (const key of Object.keys(value).slice(0, OPENING_ITEMS)) {
    const part = startOf(value[key], depth + 1);
    if (part !== value[key]) start = { ...start, [key]: part };
  }
  return start;
}

/**
 * A small trace with the first rows of a long log, from its first records. There is none for a single record that is
 * short, since that may well be the whole log.
 */
export function* readOpening(records: unknown[], format: Format, parts: Reading['parts']): Steps<Trace | undefined> {
  const cut = format.opening ? yield* format.opening(records) : { records: startOf(records) as unknown[] };
  const opening = cut?.records ?? records;
  if (opening === records && records.length === 1) return undefined;
  const reader = new InputReader([format], format.id, parts);
  let taken = 0;
  for (const steps of [...opening.map((record) => reader.adding(record)), reader.flushing()])
    for (const pause of steps) {
      if (++taken > MAX_STEPS) return undefined;
      yield pause;
    }
  for (const run of reader.trace.runs) cut?.withhold?.(run);
  // Any fault in it is the whole's to report.
  return reader.trace.runs[0]?.events.length ? { ...reader.trace, diagnostics: [] } : undefined;
}
