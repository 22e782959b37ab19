import { tryParseJson } from '../../json/parse.ts';
import { isList } from '../../json/values.ts';
import type { TraceEvent } from '../../model/events.ts';
import { binaryIn, elideBinary } from '../../view/binary.ts';
import { plainText } from '../../view/plain-text.ts';

const SOME_BASE64 = /^[A-Za-z0-9+/]{100}/;
const LONG_BASE64 = /(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{200}[A-Za-z0-9+/]*/g;
/** Data that a program built may hold itself. Past this many objects, each is visited once. */
const TRUSTED_OBJECTS = 10_000;

/** What an event says, as opposed to how it is linked and timed. */
function payloadsOf(event: TraceEvent): unknown[] {
  switch (event.kind) {
    case 'tool_call':
      return [event.args, event.name];
    case 'tool_result':
      return [event.text, event.name];
    case 'step':
      return [event.data, event.text, event.type, event.category];
    case 'span': {
      const logs = event.logs?.map(({ name, attributes }) => [name, attributes]);
      return [logs, event.attributes, event.input, event.output, event.error, event.model, event.service, event.name];
    }
    case 'file_change':
      return [event.content, event.diff, event.path];
    case 'unknown':
      return [event.value, event.label];
    default:
      return [event.text];
  }
}

function isInText(pattern: RegExp, raw: string): boolean {
  const text = raw.includes('\x1b') ? plainText(raw) : raw;
  const index = text.search(pattern);
  if (index === -1) return false;
  // Taking base64 out is slow, so it is done only for a match that may lie in some.
  const mayBeEncoded = [index, Math.max(0, index - 100)].some((from) => SOME_BASE64.test(text.slice(from, from + 100)));
  return !mayBeEncoded || pattern.test(elideBinary(text).replace(LONG_BASE64, (run) => (binaryIn(run) ? ' ' : run)));
}

/** JSON in a string reads the same decoded, unless it has escapes. */
function decoded(text: string): unknown {
  return /^\s*["[{]/.test(text) && text.includes('\\') ? tryParseJson(text) : undefined;
}

/** Whether a pattern occurs in any text, key or number of an event, as a reader would see it. */
export function occursIn(event: TraceEvent, pattern: RegExp): boolean {
  const pending = payloadsOf(event);
  if (event.note !== undefined) pending.push(event.note);
  if (event.parts !== undefined)
    for (const part of event.parts)
      pending.push(part.type === 'unknown' ? [part.label, part.value] : [part.name, part.url]);
  let objects = 0;
  let visited: Set<object> | undefined;
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === 'string') {
      const inner = decoded(value);
      if (inner !== undefined) pending.push(inner);
      else if (isInText(pattern, value)) return true;
    } else if (typeof value === 'object' && value !== null) {
      if (ArrayBuffer.isView(value) || visited?.has(value)) continue;
      if (++objects > TRUSTED_OBJECTS) (visited ??= new Set()).add(value);
      if (isList(value)) for (const item of value) pending.push(item);
      else for (const key in value) pending.push((value as Record<string, unknown>)[key], key);
    } else if (value !== undefined && pattern.test(`${value as number}`)) return true;
  }
  return false;
}
