// JSON Lines logs for the command line, written a record at a time so that they can be larger than a string.
import { closeSync, openSync, writeSync } from 'node:fs';
import { seededFractions } from './seeded.ts';

const WORDS = 'open the file and run its tests, then fix what fails in src/cart.ts: expected 3 but got 4\n'.split(' ');
const START = Date.UTC(2026, 0, 1);
const MODEL = 'gpt-4o';
const BATCH_LENGTH = 1 << 20;

/** One call and its result, which a log tells in its own way. */
interface Step {
  index: number;
  run: number;
  opensRun: boolean;
  id: string;
  tool: string;
  args: object;
  thought: string;
  output: string;
}

type Dialect = (step: Step) => object[];

const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');
const timestampOf = ({ index }: Step): string => new Date(START + 900 * index).toISOString();

const claudeCode: Dialect = (step) => {
  const { index, run, id, tool, args, thought, output } = step;
  const uuid = (offset: number): string => `5f1c2a9e-7b3d-4e60-8a14-${hex(3 * index + offset, 12)}`;
  const record = (offset: number, role: string, message: object): object => ({
    parentUuid: step.opensRun && offset === 1 ? null : uuid(offset === 2 && !step.opensRun ? 0 : offset - 1),
    cwd: '/srv/shop',
    sessionId: `session-${run}`,
    type: role,
    message: { role, ...message },
    uuid: uuid(offset),
    timestamp: timestampOf(step),
  });
  const content = [
    { type: 'text', text: thought },
    { type: 'tool_use', id, name: tool, input: args },
  ];
  return [
    ...(step.opensRun ? [record(1, 'user', { content: thought })] : []),
    record(2, 'assistant', { id: `msg_${id}`, model: MODEL, content, usage: { input_tokens: 900, output_tokens: 40 } }),
    record(3, 'user', { content: [{ type: 'tool_result', tool_use_id: id, content: output }] }),
  ];
};

const codex: Dialect = (step) => {
  const { run, id, tool, args, thought, output } = step;
  const record = (payload: object, type = 'response_item'): object => ({ timestamp: timestampOf(step), type, payload });
  const message = (role: string, type: string): object =>
    record({ type: 'message', role, content: [{ type, text: thought }] });
  const meta = record({ id: `session-${run}`, cwd: '/srv/shop', cli_version: '0.98.0' }, 'session_meta');
  return [
    ...(step.opensRun ? [meta, message('user', 'input_text')] : []),
    message('assistant', 'output_text'),
    record({ type: 'function_call', name: tool, arguments: JSON.stringify(args), call_id: id }),
    record({ type: 'function_call_output', call_id: id, output }),
  ];
};

const openAiChat: Dialect = ({ opensRun, id, tool, args, thought, output }) => [
  ...(opensRun ? [{ role: 'user', content: thought }] : []),
  {
    role: 'assistant',
    content: thought,
    tool_calls: [{ id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } }],
  },
  { role: 'tool', tool_call_id: id, content: output },
];

function spanRecord({ index, run }: Step, name: string, parent: number | undefined, attributes: object): object {
  const span = {
    traceId: hex(run + 1, 32),
    spanId: hex(index + 1, 16),
    parentSpanId: parent === undefined ? undefined : hex(parent + 1, 16),
    name,
    startTimeUnixNano: `${START + index}000000`,
    endTimeUnixNano: `${START + index + 1}000000`,
    attributes: Object.entries(attributes).map(([key, value]) => ({ key, value: { stringValue: String(value) } })),
  };
  return { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] };
}

const otlp: Dialect = (step) => [
  spanRecord(step, `execute_tool ${step.tool}`, undefined, {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': step.tool,
    'gen_ai.tool.call.arguments': JSON.stringify(step.args),
    'gen_ai.tool.call.result': step.output,
  }),
];

const DIALECTS = {
  'Claude Code': claudeCode,
  Codex: codex,
  'OpenAI chat': openAiChat,
  'OpenAI chats': (step) => [{ messages: openAiChat({ ...step, opensRun: true }) }],
  OTLP: otlp,
  'short messages': ({ index }) => [{ role: index % 2 === 0 ? 'user' : 'assistant', content: `Step ${index}.` }],
  siblings: (step) => [spanRecord(step, 'query', step.index === 0 ? undefined : 0, {})],
  chain: (step) => [spanRecord(step, 'query', step.index === 0 ? undefined : step.index - 1, {})],
} satisfies Record<string, Dialect>;

export interface LogShape {
  dialect: keyof typeof DIALECTS;
  /** It ends at whichever of these comes first. */
  bytes?: number;
  steps?: number;
  stepsPerRun?: number;
  /** What differs from an ordinary step. */
  vary?: (index: number) => Partial<Step>;
}

/** Returns how many steps it wrote. */
export function writeLog(path: string, shape: LogShape): number {
  const { dialect, bytes = Infinity, steps = Infinity, stepsPerRun = Infinity, vary } = shape;
  const fraction = seededFractions();
  const prose = Array.from({ length: 20_000 }, () => WORDS[Math.floor(fraction() * WORDS.length)]).join(' ');
  const excerpt = (length: number): string => {
    const start = Math.floor(fraction() * (prose.length - 2 * length));
    return prose.slice(start, start + 2 * length * fraction()) || 'ok';
  };
  const file = openSync(path, 'w');
  let index = 0;
  for (let written = 0; written < bytes && index < steps;) {
    let batch = '';
    for (; batch.length < Math.min(BATCH_LENGTH, bytes - written) && index < steps; index++) {
      const step: Step = {
        index,
        run: Math.floor(index / stepsPerRun),
        opensRun: index % stepsPerRun === 0,
        id: `call_${hex(index, 24)}`,
        tool: index % 3 === 0 ? 'Bash' : 'Read',
        args: index % 3 === 0 ? { command: `npm test -- part-${index}` } : { file_path: `src/part-${index}.ts` },
        thought: excerpt(200),
        // One such character makes V8 keep the whole string in two bytes a character.
        output: (index % 3 === 1 ? '1→' : '') + excerpt(1200),
        ...vary?.(index),
      };
      for (const record of DIALECTS[dialect](step)) batch += `${JSON.stringify(record)}\n`;
    }
    written += writeSync(file, batch);
  }
  closeSync(file);
  return index;
}

const IMAGE = `data:image/png;base64,iVBORw0KGgo${'Ab3/'.repeat(125_000)}`;

export const AWKWARD_SHAPES: Record<string, LogShape> = {
  '100,000 runs': { dialect: 'Claude Code', steps: 100_000, stepsPerRun: 1, vary: () => ({ output: 'ok' }) },
  '500 tools': { dialect: 'OpenAI chat', steps: 30_000, vary: (index) => ({ tool: `tool_${index % 500}` }) },
  'one 50 MB result': { dialect: 'OpenAI chat', steps: 1, vary: () => ({ output: WORDS.join(' ').repeat(550_000) }) },
  '200 large images': { dialect: 'OpenAI chat', steps: 200, vary: () => ({ output: IMAGE }) },
  '100,000 siblings': { dialect: 'siblings', steps: 100_000 },
  'a chain 100,000 deep': { dialect: 'chain', steps: 100_000 },
  'one call 100,000 times': {
    dialect: 'OpenAI chat',
    steps: 100_000,
    vary: () => ({ tool: 'Bash', args: { command: 'npm test' }, thought: '', output: 'Error: 1 test failed' }),
  },
};
