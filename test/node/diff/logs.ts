import { readTrace } from '../../../src/index.ts';

export type Call = [name: string, args: unknown, output: string, isError?: boolean];

export const runOf = (log: unknown) => readTrace(log).runs[0];

export const anthropicLog = (calls: Call[], prompt = 'Order flour.', answer = 'Done.') => [
  { role: 'user', content: prompt },
  ...calls.flatMap(([name, input, content, isError], index) => [
    { role: 'assistant', content: [{ type: 'tool_use', id: `toolu_${index}`, name, input }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: `toolu_${index}`, content, is_error: isError }] },
  ]),
  { role: 'assistant', content: answer },
];

export const openAiLog = (calls: Call[], prompt = 'Order flour.', answer = 'Done.') => [
  { role: 'user', content: prompt },
  ...calls.flatMap(([name, args, content], index) => [
    {
      role: 'assistant',
      tool_calls: [{ id: `c${index}`, type: 'function', function: { name, arguments: JSON.stringify(args, null, 1) } }],
    },
    { role: 'tool', tool_call_id: `c${index}`, content },
  ]),
  { role: 'assistant', content: answer },
];

export const chat = (...given: Parameters<typeof anthropicLog>) => runOf(anthropicLog(...given));

/** Spans one after another under a root, from their names and attributes. */
export function otlpLog(spans: [name: string, attributes: Record<string, string>][], seed = 1) {
  const span = (name, index, attributes, parentSpanId?) => ({
    traceId: String(seed).repeat(32),
    spanId: `${seed}${index}`.padStart(16, '0'),
    parentSpanId,
    name,
    startTimeUnixNano: `18000000${seed}0${index}00000000`,
    endTimeUnixNano: `18000000${seed}0${parentSpanId ? index : 9}${seed}0000000`,
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  });
  const root = span('root', 0, {});
  const children = spans.map(([name, attributes], index) => span(name, index + 1, attributes, root.spanId));
  return {
    resourceSpans: [{ scopeSpans: [{ spans: seed % 2 ? [root, ...children] : [...children.reverse(), root] }] }],
  };
}

export function boundaryLog(runId: string, outputs: string[], passes = true) {
  const event = (type, attempt?, data = {}) => ({
    system: 'guard',
    runId,
    ts: '2026-01-01T00:00:00Z',
    type,
    attempt,
    data,
  });
  return [
    event('run.started'),
    ...outputs.flatMap((raw, index) => [
      event('attempt.started', index + 1, { instructions: 'Give the total.', repairs: index ? ['Use a number.'] : [] }),
      event('output.observed', index + 1, { raw }),
      passes && index === outputs.length - 1
        ? event('verification.passed', index + 1)
        : event('verification.failed', index + 1, { category: 'VALIDATION_ERROR', issues: ['not a number'] }),
    ]),
    event(passes ? 'run.succeeded' : 'run.failed'),
  ];
}
