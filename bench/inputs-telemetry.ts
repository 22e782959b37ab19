// Seeded OTLP exports of an agent service. An event is a span.
import { seededFractions } from './seeded.ts';

const WORDS =
  'the a of to in and is for with file test build error value request cache index queue retry schema 404'.split(' ');
const TOOLS = ['read_file', 'search', 'run_tests', 'edit_file'];
const START = BigInt(Date.UTC(2026, 0, 1)) * 1_000_000n;
const STEPS_PER_TRACE = 3;
const SPANS_PER_BATCH = 512;
const FAILURE_RATE = 0.03;

type Attributes = Record<string, string | number>;

function pairsOf(attributes: Attributes): object[] {
  return Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'string' ? { stringValue: value } : { intValue: String(value) },
  }));
}

/** Each trace is a request, an agent, model calls that resend the history, tools, and the requests of both. */
function spansOf(count: number): object[] {
  const fraction = seededFractions();
  const pick = (choices: string[]): string => choices[Math.floor(fraction() * choices.length)] ?? '';
  const hex8 = (): string =>
    Math.floor((1 + fraction()) * 2 ** 32)
      .toString(16)
      .slice(1);
  const newId = (): string => hex8() + hex8();
  const prose = (words: number): string =>
    Array.from({ length: words * (0.5 + fraction()) }, () => pick(WORDS)).join(' ');
  let now = START;
  const tick = (): string => String((now += BigInt(Math.floor(fraction() * 4e8))));

  const spans: object[] = [];
  while (spans.length < count) {
    const traceId = newId() + newId();
    const trace = (
      name: string,
      parentSpanId: string | undefined,
      work: (id: string) => Attributes,
      mayFail = false,
    ): void => {
      const spanId = newId();
      const startTimeUnixNano = tick();
      const attributes = pairsOf(work(spanId));
      const status = mayFail && fraction() < FAILURE_RATE ? { code: 2, message: prose(6) } : {};
      spans.push({
        traceId,
        spanId,
        parentSpanId,
        name,
        kind: 1,
        startTimeUnixNano,
        endTimeUnixNano: tick(),
        attributes,
        status,
      });
    };
    const history: object[] = [{ role: 'user', parts: [{ type: 'text', content: prose(16) }] }];
    const chat = (agent: string, part: object): void =>
      trace('chat bench-model', agent, (id) => {
        trace('POST', id, () => ({ 'url.full': 'https://models.example/v1/chat', 'http.response.status_code': 200 }));
        const prompt = JSON.stringify(history);
        history.push({ role: 'assistant', parts: [part] });
        return {
          'gen_ai.operation.name': 'chat',
          'gen_ai.request.model': 'bench-model',
          'gen_ai.usage.input_tokens': Math.ceil(prompt.length / 4),
          'gen_ai.usage.output_tokens': 24,
          'gen_ai.input.messages': prompt,
          'gen_ai.output.messages': JSON.stringify(history.slice(-1)),
        };
      });
    const step = (agent: string): void => {
      const call = { id: `call_${newId()}`, name: pick(TOOLS), arguments: { path: `src/${pick(WORDS)}/${hex8()}.ts` } };
      const response = prose(20);
      chat(agent, { type: 'tool_call', ...call });
      const execute = (tool: string): Attributes => {
        trace('GET', tool, () => ({
          'url.full': `https://files.example/${call.arguments.path}`,
          'http.response.status_code': 200,
        }));
        return {
          'gen_ai.operation.name': 'execute_tool',
          'gen_ai.tool.name': call.name,
          'gen_ai.tool.call.id': call.id,
          'gen_ai.tool.call.arguments': JSON.stringify(call.arguments),
          'gen_ai.tool.call.result': response,
        };
      };
      trace(`execute_tool ${call.name}`, agent, execute, true);
      history.push({ role: 'tool', parts: [{ type: 'tool_call_response', id: call.id, response }] });
    };
    trace('POST /ask', undefined, (request) => {
      trace('invoke_agent coder', request, (agent) => {
        for (let left = STEPS_PER_TRACE; left > 0; left--) step(agent);
        chat(agent, { type: 'text', content: prose(30) });
        return { 'gen_ai.operation.name': 'invoke_agent', 'gen_ai.agent.name': 'coder' };
      });
      return { 'http.request.method': 'POST', 'http.response.status_code': 200 };
    });
  }
  return spans;
}

function otlp(events: number): string {
  const spans = spansOf(events);
  const resource = { attributes: pairsOf({ 'service.name': 'coder' }) };
  const resourceSpans = Array.from({ length: Math.ceil(spans.length / SPANS_PER_BATCH) }, (_, batch) => ({
    resource,
    scopeSpans: [
      { scope: { name: 'bench' }, spans: spans.slice(batch * SPANS_PER_BATCH, (batch + 1) * SPANS_PER_BATCH) },
    ],
  }));
  return JSON.stringify({ resourceSpans });
}

export const generators: Record<string, (events: number) => string> = { otlp };
