// OTLP exports in shapes that strain the linking of a tree, or the lifting of its conversation.
type Attributes = Record<string, string | number>;

interface Place {
  id: number;
  parent?: number;
  trace?: number;
  /** Milliseconds. By default a span takes up the one that its id counts. */
  from?: number;
  to?: number;
  error?: string;
}

const START = Date.UTC(2026, 0, 1);
const TOOLS = 500;
const AGENT = { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': 'worker' };
const TOKENS = { 'gen_ai.usage.input_tokens': 10 };

const hex = (id: number, digits: number): string => id.toString(16).padStart(digits, '0');

function span({ id, parent, trace = 1, from = id, to = from + 1, error }: Place, attributes: Attributes = {}): object {
  return {
    traceId: hex(trace, 32),
    spanId: hex(id, 16),
    parentSpanId: parent === undefined ? undefined : hex(parent, 16),
    name: 'work',
    startTimeUnixNano: `${START + from}000000`,
    endTimeUnixNano: `${START + to}000000`,
    attributes: Object.entries(attributes).map(([key, value]) => ({
      key,
      value: typeof value === 'string' ? { stringValue: value } : { intValue: value },
    })),
    status: error === undefined ? {} : { code: 2, message: error },
  };
}

function tool(name: string, path: string, id?: string): Attributes {
  return {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': name,
    'gen_ai.tool.call.arguments': JSON.stringify({ path }),
    'gen_ai.tool.call.result': 'done',
    ...(id !== undefined && { 'gen_ai.tool.call.id': id }),
  };
}

function chat(prompt: object[], reply?: object): Attributes {
  return {
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': JSON.stringify(prompt),
    ...(reply && { 'gen_ai.output.messages': JSON.stringify([reply]) }),
    ...TOKENS,
  };
}

const user = (content: string): object => ({ role: 'user', content });
const turn = (text: string): Attributes => chat([user(text)], { role: 'assistant', content: `About ${text}` });

/** Ids count from 1. */
function each<Item>(count: number, make: (id: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index + 1));
}

function underAgent(count: number, make: (place: Place) => object): object[] {
  return each(count, (id) => (id < count ? make({ id, parent: count }) : span({ id, from: 0, to: 2 * count }, AGENT)));
}

function chain(count: number, attributes: Attributes, error?: string): object[] {
  return each(count, (id) => span({ id, parent: id - 1 || undefined, to: 2 * count - id, error }, attributes));
}

/** One reply asks for them all, a span runs each, and the next prompt sends their results back in reverse. */
function callsAtOnce(count: number, idOf: (id: number) => string | undefined): object[] {
  const calls = each(count - 2, (id) => ({ id: idOf(id), name: `tool-${id % TOOLS}`, arguments: { path: `${id}` } }));
  const reply = { role: 'assistant', tool_calls: calls };
  const results = calls.map(({ id, name }) => ({ role: 'tool', tool_call_id: id, name, content: 'done' })).reverse();
  return [
    span({ id: count - 1, from: 0 }, chat([user('Go')], reply)),
    ...calls.map(({ id, name, arguments: { path } }, index) => span({ id: index + 1 }, tool(name, path, id))),
    span({ id: count }, chat([user('Go'), reply, ...results])),
  ];
}

/** Each makes exactly so many spans. */
export const spanShapes = {
  traces: (count) => each(count, (id) => span({ id, trace: id }, turn(`question ${id}`))),
  'interleaved traces': (count) => each(count, (id) => span({ id, trace: 1 + (id % Math.ceil(count / 10)) }, TOKENS)),
  siblings: (count) => underAgent(count, (place) => span(place, turn(`question ${place.id}`))),
  'siblings out of order': (count) =>
    underAgent(count, (place) => span({ ...place, from: (place.id * 7919) % count }, tool('read', `${place.id}`))),
  'a chain': (count) => chain(count, TOKENS),
  'a chain, children first': (count) => chain(count, TOKENS).reverse(),
  'a chain of agents': (count) => chain(count, { ...AGENT, 'input.value': 'Go', 'output.value': 'Done' }),
  'a chain of failures': (count) => chain(count, {}, 'Timed out').reverse(),
  'one cycle': (count) => each(count, (id) => span({ id, parent: (id % count) + 1 })),
  'many cycles': (count) => each(count, (id) => span({ id, parent: id % 2 === 1 ? id + 1 : id - 1 })),
  orphans: (count) => each(count, (id) => span({ id, parent: count + id })),
  'one call repeated': (count) => underAgent(count, (place) => span(place, tool('read', 'a.txt'))),
  'one call failing again and again': (count) =>
    underAgent(count, (place) => span({ ...place, error: 'Timed out' }, tool('read', 'a.txt'))),
  'one request failing again and again': (count) =>
    underAgent(count, (place) => span({ ...place, error: 'Timed out' }, chat([user('Go')]))),
  'one span sent again and again': (count) => each(count, (id) => span({ id: 1, to: id }, { [`step.${id}`]: id })),
  '500 tools at once': (count) => callsAtOnce(count, (id) => `call-${id}`),
  '500 tools at once, without ids': (count) => callsAtOnce(count, () => undefined),
  'an attribute of 500 bytes for each span': (count) =>
    underAgent(count, (place) => span(place, place.id === 1 ? turn('word '.repeat(50 * count)) : {})),
} satisfies Record<string, (count: number) => object[]>;

export function exportOf(spans: object[]): object {
  return { resourceSpans: [{ scopeSpans: [{ spans }] }] };
}
