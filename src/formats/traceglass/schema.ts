import * as v from 'valibot';

const key = v.pipe(v.number(), v.integer(), v.minValue(0));
const optionalKey = v.optional(key);
const optionalNumber = v.optional(v.number());
const optionalString = v.optional(v.string());
const optionalBoolean = v.optional(v.boolean());
const anything = v.optional(v.unknown());
const jsonObject = v.record(v.string(), v.unknown());

const usage = v.optional(
  v.object({
    input: v.number(),
    cachedInput: v.number(),
    cacheWrite: v.number(),
    output: v.number(),
    reasoning: v.number(),
    total: v.number(),
  }),
);

const part = v.variant('type', [
  v.object({ type: v.literal('unknown'), label: v.string(), value: anything }),
  v.object({
    type: v.picklist(['image', 'audio', 'file']),
    mediaType: optionalString,
    data: optionalString,
    url: optionalString,
    name: optionalString,
  }),
]);

const common = {
  key,
  record: v.number(),
  merged: v.optional(v.array(key)),
  time: optionalNumber,
  duration: optionalNumber,
  actor: optionalString,
  parent: optionalKey,
  span: optionalKey,
  attempt: optionalNumber,
  usage,
  cost: optionalNumber,
  model: optionalString,
  parts: v.optional(v.array(part)),
  note: optionalString,
  isError: optionalBoolean,
  recovered: optionalBoolean,
};
const tool = { ...common, id: v.string(), name: v.string() };

const event = v.variant('kind', [
  v.object({
    ...common,
    kind: v.literal('message'),
    role: v.picklist(['user', 'assistant', 'system']),
    text: v.string(),
  }),
  v.object({ ...common, kind: v.literal('reasoning'), text: v.string() }),
  v.object({ ...tool, kind: v.literal('tool_call'), args: anything, result: optionalKey, batch: optionalKey }),
  v.object({ ...tool, kind: v.literal('tool_result'), text: v.string(), isError: v.boolean(), call: optionalKey }),
  v.object({
    ...common,
    kind: v.literal('step'),
    type: v.string(),
    level: v.picklist(['info', 'warn', 'error']),
    data: anything,
    text: v.string(),
    phase: v.optional(v.picklist(['start', 'request', 'response', 'check', 'verdict', 'repair', 'wait', 'end'])),
    category: optionalString,
  }),
  v.object({
    ...common,
    kind: v.literal('span'),
    id: v.string(),
    name: v.string(),
    type: v.picklist(['model', 'tool', 'agent', 'retrieval', 'function', 'other']),
    service: optionalString,
    missingParent: optionalString,
    order: optionalNumber,
    unfinished: optionalBoolean,
    error: optionalString,
    input: anything,
    output: anything,
    attributes: v.optional(jsonObject),
    logs: v.optional(v.array(v.object({ name: v.string(), time: optionalNumber, attributes: v.optional(jsonObject) }))),
    restatedUsage: usage,
  }),
  v.object({
    ...common,
    kind: v.literal('output'),
    stream: v.picklist(['stdout', 'stderr']),
    text: v.string(),
    chunks: v.optional(
      v.array(v.object({ offset: key, time: optionalNumber, columns: optionalKey, rows: optionalKey })),
    ),
    screenOnly: optionalBoolean,
  }),
  v.object({
    ...common,
    kind: v.literal('file_change'),
    path: v.string(),
    change: v.picklist(['added', 'modified', 'deleted']),
    oldPath: optionalString,
    diff: optionalString,
    before: optionalString,
    content: optionalString,
    withheld: v.optional(v.picklist(['secret', 'binary', 'large'])),
  }),
  v.object({ ...common, kind: v.literal('unknown'), label: v.string(), value: anything }),
]);

const attempt = v.object({
  number: v.number(),
  group: key,
  subject: v.string(),
  inferred: v.boolean(),
  status: v.picklist(['success', 'error', 'running']),
  events: v.array(key),
  failure: optionalKey,
  repair: optionalKey,
  wait: optionalNumber,
  time: optionalNumber,
  duration: optionalNumber,
});

/** Whatever walks up from an event to its parent must reach the top. */
function parentsEnd(events: { parent?: number }[]): boolean {
  const walkedFrom = new Int32Array(events.length).fill(-1);
  return events.every((_event, start) => {
    let at = start;
    for (; walkedFrom[at] === -1; at = events[at]?.parent ?? -1) walkedFrom[at] = start;
    return walkedFrom[at] !== start;
  });
}

export const runSchema: v.GenericSchema = v.object({
  id: v.string(),
  name: v.string(),
  provider: v.string(),
  system: v.nullable(v.string()),
  status: v.picklist(['success', 'error', 'running', 'incomplete']),
  statusRecorded: v.boolean(),
  model: optionalString,
  origin: v.optional(v.pipe(v.number(), v.minValue(-8.64e15), v.maxValue(8.64e15))),
  duration: optionalNumber,
  usage,
  cost: optionalNumber,
  modelCalls: v.number(),
  toolCalls: v.number(),
  repeated: optionalNumber,
  meta: v.optional(jsonObject),
  errors: v.array(key),
  attempts: v.array(attempt),
  agents: v.array(v.object({ id: v.string(), name: v.string(), call: optionalKey })),
  events: v.pipe(
    v.array(event),
    v.check(
      (events) => events.every((each, index) => each.key === index),
      'Each key must be the position of its event',
    ),
    v.check((events) => parentsEnd(events), 'No event may be its own ancestor'),
  ),
  records: v.optional(v.array(v.unknown())),
});

export const diagnosticSchema: v.GenericSchema = v.object({ message: v.string(), line: optionalNumber });
