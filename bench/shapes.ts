// Logs of awkward shapes, as parsed records. They are terse, so that a page can make a million events for itself.

type Block = Record<string, unknown>;

const START = Date.UTC(2026, 0, 1);
const TOOLS = ['read_file', 'search', 'run_tests', 'edit_file', 'list_files'];

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

const asks = (content: string | Block[]): Block => ({ role: 'user', content });

function exchange(index: number, name: string, input: Block, content: unknown, fails = false): Block[] {
  const id = `toolu_${index}`;
  return [
    { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] },
    asks([{ type: 'tool_result', tool_use_id: id, content, is_error: fails }]),
  ];
}

const chat = (exchanges: Block[][]): Block => ({ messages: [asks('Put the project in order.'), ...exchanges.flat()] });

/** Zipkin, with times in milliseconds. Span 0 is the first, and a parent of -1 is none. */
function span(index: number, parent: number, start: number, length: number, trace = 0): Block {
  const idOf = (number: number): string => (number + 1).toString(16).padStart(16, '0');
  return {
    traceId: idOf(trace),
    id: idOf(index),
    parentId: parent < 0 ? undefined : idOf(parent),
    name: TOOLS[index % TOOLS.length],
    timestamp: 1000 * (START + start),
    duration: 1000 * length,
    localEndpoint: { serviceName: `service-${index % 3}` },
    tags: index % 47 === 46 ? { error: 'Timed out' } : undefined,
  };
}

/** Turns of ten events: a prompt, four calls with their results, and an answer. One call in twenty fails. */
function conversation(events: number): Block {
  const call = (index: number): Block[] => {
    const fails = index % 20 === 19;
    const output = fails ? 'Error: no such file' : `Line ${index} of the output.`;
    return exchange(index, TOOLS[index % TOOLS.length] ?? '', { path: `src/part-${index}.ts` }, output, fails);
  };
  const turn = (index: number): Block[] => [
    asks(`Look into case ${index}.`),
    ...times(4, (each) => call(4 * index + each)).flat(),
    { role: 'assistant', content: `Case ${index} is in order.` },
  ];
  return { messages: times(events / 10, turn).flat() };
}

/** One root over jobs of ten spans each, logged as they end. */
function spanTree(spans: number): Block[] {
  return times(spans, (index) => {
    const job = Math.min(spans - 2, index - (index % 10) + 9);
    if (index === spans - 1) return span(index, -1, 0, spans);
    return index === job ? span(index, spans - 1, index - (index % 10), 10) : span(index, job, index, 1);
  });
}

/** A square bitmap, in base64, of about `bytes` bytes. */
function bitmap(bytes: number, seed: number): string {
  const side = 4 * Math.ceil(Math.sqrt(bytes / 3) / 4);
  const size = 3 * side * side;
  const head = new Uint32Array([54 + size, 0, 54, 40, side, side, 1 + (24 << 16), 0, size, 0, 0, 0, 0]);
  const row = String.fromCharCode(...times(3 * side, (index) => (index % 3 ? seed * 37 : index / 12) & 255));
  return btoa(`BM${String.fromCharCode(...new Uint8Array(head.buffer))}${row.repeat(side)}`);
}

export const shapes = {
  conversation,
  spanTree,
  runs: (count: number): Block[] => times(count, (index) => span(index, -1, index, 1 + (index % 89), index)),
  tools: (count: number): Block =>
    chat(times(4 * count, (index) => exchange(index, `tool_${index % count}`, { page: index }, `Page ${index}.`))),
  largeResult: (bytes: number): Block =>
    chat([exchange(0, 'run_tests', {}, times(bytes / 50, (line) => `${line} passed`.padEnd(49, '.')).join('\n'))]),
  images: (count: number, bytes = 1_000_000): Block =>
    chat(
      times(count, (index) => {
        const source = { type: 'base64', media_type: 'image/bmp', data: bitmap(bytes, index) };
        return exchange(index, 'screenshot', { page: index }, [{ type: 'image', source }]);
      }),
    ),
  siblings: (count: number): Block[] =>
    times(count + 1, (index) => (index === 0 ? span(0, -1, 0, count + 2) : span(index, 0, index, 1))),
  chain: (count: number): Block[] => times(count, (index) => span(index, index - 1, index, 2 * (count - index))),
  repeatedCall: (count: number): Block =>
    chat(times(count, (index) => exchange(index, 'run_tests', { path: 'test/' }, 'Error: 1 test failed', true))),
};
