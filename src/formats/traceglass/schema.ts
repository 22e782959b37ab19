import { isList } from '../../json/values.ts';
import { isDue } from '../../model/pace.ts';
import type { Steps } from '../../model/steps.ts';
import { LATEST_DATE } from '../../model/time.ts';
import type { Diagnostic, Run } from '../../model/trace.ts';
import { flag, index, listOf, number, object, oneOf, text, variant, where } from './checks.ts';
import type { Check, Fields, Place } from './checks.ts';

const anyList = where(isList);
const anyObject = where((value) => typeof value === 'object' && value !== null);
const indexes = listOf(index);

const usage = object({
  input: number,
  cachedInput: number,
  cacheWrite: number,
  output: number,
  reasoning: number,
  total: number,
});

const media = object({}, { mediaType: text, data: text, url: text, name: text });
const part = variant('type', { unknown: object({ label: text }), image: media, audio: media, file: media });

function eventWith(required: Fields, optional?: Fields): Check {
  return object(
    { key: index, record: number, ...required },
    {
      merged: indexes,
      time: number,
      duration: number,
      actor: text,
      parent: index,
      span: index,
      attempt: number,
      usage,
      cost: number,
      model: text,
      parts: listOf(part),
      note: text,
      isError: flag,
      recovered: flag,
      ...optional,
    },
  );
}

const event = variant('kind', {
  message: eventWith({ role: oneOf('user', 'assistant', 'system'), text }),
  reasoning: eventWith({ text }),
  tool_call: eventWith({ id: text, name: text }, { result: index, batch: index }),
  tool_result: eventWith({ id: text, name: text, text, isError: flag }, { call: index }),
  step: eventWith(
    { type: text, level: oneOf('info', 'warn', 'error'), text },
    { phase: oneOf('start', 'request', 'response', 'check', 'verdict', 'repair', 'wait', 'end'), category: text },
  ),
  span: eventWith(
    { id: text, name: text, type: oneOf('model', 'tool', 'agent', 'retrieval', 'function', 'other') },
    {
      service: text,
      missingParent: text,
      order: number,
      unfinished: flag,
      error: text,
      attributes: anyObject,
      logs: listOf(object({ name: text }, { time: number, attributes: anyObject })),
      restatedUsage: usage,
    },
  ),
  output: eventWith(
    { stream: oneOf('stdout', 'stderr'), text },
    { chunks: listOf(object({ offset: index }, { time: number, columns: index, rows: index })), screenOnly: flag },
  ),
  file_change: eventWith(
    { path: text, change: oneOf('added', 'modified', 'deleted') },
    { oldPath: text, diff: text, before: text, content: text, withheld: oneOf('secret', 'binary', 'large') },
  ),
  unknown: eventWith({ label: text }),
});

const attempt = object(
  {
    number,
    group: index,
    subject: text,
    inferred: flag,
    status: oneOf('success', 'error', 'running'),
    events: indexes,
  },
  { failure: index, repair: index, wait: number, time: number, duration: number },
);

/** The items of the lists that may be long are checked apart, in steps. */
const run = object(
  {
    id: text,
    name: text,
    provider: text,
    system: where((value) => value === null || typeof value === 'string'),
    status: oneOf('success', 'error', 'running', 'incomplete'),
    statusRecorded: flag,
    modelCalls: number,
    toolCalls: number,
    errors: indexes,
    attempts: anyList,
    agents: anyList,
    events: anyList,
  },
  {
    model: text,
    origin: where((value) => typeof value === 'number' && Math.abs(value) <= LATEST_DATE),
    duration: number,
    usage,
    cost: number,
    repeated: number,
    meta: anyObject,
    records: anyList,
  },
);

const LONG_LISTS = [
  ['attempts', attempt],
  ['agents', object({ id: text, name: text }, { call: index })],
  ['events', event],
] as const;

/** Each key must be the position of its event, and whatever walks up from an event to its parent must reach the top. */
function* areLinksSound({ events }: Run): Steps<boolean> {
  const walkedFrom = new Int32Array(events.length).fill(-1);
  for (let start = 0; start < events.length; start++) {
    let at = start;
    for (; at >= 0 && walkedFrom[at] === -1; at = events[at]?.parent ?? -1) walkedFrom[at] = start;
    if (events[start]?.key !== start || (at >= 0 && walkedFrom[at] === start)) return false;
    if (isDue()) yield;
  }
  return true;
}

/** Where a value first departs from being a run; undefined if it is one. */
export function* damageInRun(value: unknown): Steps<Place | undefined> {
  const inFields = run(value);
  if (inFields !== undefined) return inFields;
  for (const [name, check] of LONG_LISTS) {
    const items = (value as Run)[name];
    for (let position = 0; position < items.length; position++) {
      const place = check(items[position]);
      if (place !== undefined) return [name, position, ...place];
      if (isDue()) yield;
    }
  }
  return (yield* areLinksSound(value as Run)) ? undefined : ['events'];
}

const diagnostic = object({ message: text }, { line: number });

export function isDiagnostic(value: unknown): value is Diagnostic {
  return diagnostic(value) === undefined;
}
