// The shapes that the JavaScript agent SDKs write.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readTrace } from '../../../src/read-trace.ts';
import { redact } from '../../../src/redact/redact.ts';
import { assistant, gists, jsonLines, onlyRun, user } from './logs.ts';
import { agent, batch, chat, pairs, span, storyOf, tokens, tool } from './otlp-logs.ts';

describe('LangChain for JavaScript', () => {
  const human = { type: 'human', id: 'h', content: 'Tide?' };
  const asking = { type: 'ai', id: 'reply', content: '', tool_calls: [{ id: 'a', name: 'tide', args: {} }] };
  const refusal = { type: 'tool', tool_call_id: 'a', status: 'error', content: 'No such tool.' };
  const event = (name: string, data: object, metadata = {}) => ({ event: name, run_id: 'r', data, metadata });
  const opening = [
    event('on_chat_model_start', { input: { messages: [[human]] } }),
    event('on_chat_model_end', { output: asking }),
  ];
  const nextPrompt = event('on_chat_model_start', { input: { messages: [[human, asking, refusal]] } });

  it('counts a reply once although its last chunk has another id, and names the requested model', () => {
    const usage_metadata = { input_tokens: 30, output_tokens: 4 };
    const words = { type: 'AIMessageChunk', id: 'reply', content: 'At six.' };
    const run = onlyRun(
      jsonLines([
        event('on_chat_model_stream', { chunk: words }, { ls_model_name: 'small' }),
        event('on_chat_model_stream', { chunk: { ...words, id: 'run-r', content: '', usage_metadata } }),
        event('on_chat_model_end', { output: { ...words, usage_metadata } }),
      ]),
    );
    assert.deepEqual(
      [gists(run), run.usage?.total, run.modelCalls, run.model],
      [['assistant "At six."'], 34, 1, 'small'],
    );
  });

  it('answers a call whose tool threw, once', () => {
    const threw = event('on_tool_error', { error: 'Timed out' }, { lc_tool_call_id: 'a' });
    const run = onlyRun(jsonLines([...opening, threw, nextPrompt]));
    assert.deepEqual(gists(run).slice(2), ['result tide "Timed out"']);
    assert.deepEqual(run.errors, [2]);
  });

  it('takes from the next prompt the answer to a call that no tool ran', () => {
    assert.deepEqual(gists(onlyRun(jsonLines([...opening, nextPrompt]))).slice(2), ['result tide "No such tool."']);
  });

  it('shows reasoning once where a block repeats it', () => {
    const content = [{ type: 'reasoning', reasoning: 'Think.' }];
    const run = onlyRun([{ type: 'ai', content, additional_kwargs: { reasoning: { summary: [{ text: 'Think.' }] } } }]);
    assert.deepEqual(gists(run), ['reasoning "Think."']);
  });

  it('reads the states of a version 3 event stream, and shows no other event but a failure', () => {
    const events = [
      ['lifecycle', { event: 'running' }],
      ['values', { messages: [human] }],
      ['messages', { event: 'message-start', id: 'reply' }],
      ['values', { messages: [human, asking] }],
      ['lifecycle', { event: 'failed', error: 'Out of steps' }],
    ].map(([method, data]) => ({ type: 'event', method, params: { namespace: [], data } }));
    assert.deepEqual(
      onlyRun(jsonLines(events)).events.map(({ kind }) => kind),
      ['message', 'tool_call', 'unknown'],
    );
  });
});

describe('the AI SDK', () => {
  const call = { type: 'tool-call', toolCallId: 'a', toolName: 'tide', input: {} };
  const step = (content: object[], messages: object[] = []) => ({
    model: { provider: 'p', modelId: 'small' },
    content,
    finishReason: 'tool-calls',
    usage: { inputTokens: 3, outputTokens: 1 },
    response: { modelId: 'small-1', messages },
  });

  it('finds the model of a step, and the words of an error that JSON emptied', () => {
    const sent = { ...call, type: 'tool-result', output: { type: 'error-text', value: 'Timed out' } };
    const run = onlyRun([
      step([call, { ...call, type: 'tool-error', error: {} }], [{ role: 'tool', content: [sent] }]),
    ]);
    assert.deepEqual([gists(run)[1], run.errors, run.model], ['result tide "Timed out"', [1], 'small-1']);
  });

  it('takes a request for approval for no answer', () => {
    const run = onlyRun([
      assistant([call, { type: 'tool-approval-request', toolCallId: 'a' }]),
      { role: 'tool', content: [{ type: 'tool-approval-response', approved: false }] },
    ]);
    assert.deepEqual([gists(run)[2], run.status], ['step tool-approval-response "denied"', 'incomplete']);
  });

  it('fails a streamed loop whose last model call failed, although its root lists output', () => {
    const reply = assistant('Checking.');
    const root = { ...agent('planner'), 'gen_ai.output.messages': [reply], 'ai.response.finishReason': 'tool-calls' };
    const spans = [span('root', 0, 9, root), span('root/chat1', 1, 2, chat([user('Tide?')], reply))];
    assert.equal(onlyRun(batch([...spans, span('root/chat2', 3, 4, chat(), 'Slow down')])).status, 'error');
  });
});

describe('the OpenAI Agents SDK', () => {
  const item = (type: string, rawItem: object, name = 'Planner') => ({ type, rawItem, agent: { name } });
  const call = { type: 'function_call', callId: 'a', name: 'tide', arguments: '{}' };
  const answer = { type: 'message', ...assistant([{ type: 'output_text', text: 'At six.' }]) };
  const usage = { inputTokens: 30, outputTokens: 4, inputTokensDetails: [{ cached_tokens: 10 }] };
  const raw = (data: object) => ({ type: 'raw_model_stream_event', data });
  const begun = [
    raw({ type: 'model', event: { type: 'response.created', response: { model: 'small' } } }),
    raw({ type: 'output_text_delta', delta: 'At s' }),
  ];

  it('reads a saved state, in which a request for approval repeats its call', () => {
    const run = onlyRun({
      originalInput: 'Tide?',
      modelResponses: [{ usage, output: [call] }],
      generatedItems: [item('tool_call_item', call), item('tool_approval_item', call)],
    });
    assert.deepEqual(gists(run), ['user "Tide?"', 'call tide {}']);
    assert.deepEqual([run.events[1]?.note, run.usage?.total, run.usage?.cachedInput], ['awaiting approval', 34, 10]);
  });

  it('reads each reply of a stream once, and names the agent that took over', () => {
    const run = onlyRun(
      jsonLines([
        { type: 'run_item_stream_event', item: item('handoff_call_item', call) },
        { type: 'agent_updated_stream_event', agent: { name: 'Pilot' } },
        ...begun,
        raw({ type: 'response_done', response: { output: [answer], usage } }),
        raw({ type: 'model', event: { type: 'response.completed', response: { output: [answer], usage } } }),
        { type: 'run_item_stream_event', item: item('message_output_item', answer, 'Pilot') },
      ]),
    );
    assert.deepEqual(gists(run), ['call tide {}', 'assistant "At six."']);
    assert.deepEqual([run.events[1]?.note, run.usage?.total, run.model], ['Pilot', 34, 'small']);
  });

  it('keeps the words of a stream that was cut off', () => {
    const run = onlyRun(jsonLines(begun));
    assert.deepEqual([gists(run), run.status], [['assistant "At s"'], 'incomplete']);
  });
});

describe('spans', () => {
  it("reads the usage, cost and level that Langfuse's SDK writes as attributes", () => {
    const run = onlyRun(
      batch([
        span('chat', 0, 1, {
          'langfuse.observation.type': 'generation',
          'langfuse.observation.usage_details': { input: 20, input_cached_tokens: 10, output: 4, total: 34 },
          'langfuse.observation.cost_details': { input: 0.25, output: 0.5 },
        }),
        span('tide', 2, 3, {
          'langfuse.observation.type': 'tool',
          'langfuse.observation.level': 'ERROR',
          'langfuse.observation.status_message': 'Timed out',
        }),
      ]),
    );
    assert.deepEqual([run.usage?.input, run.usage?.cachedInput, run.cost, run.errors.length], [30, 10, 0.75, 1]);
    assert.deepEqual(storyOf(run), ['call tide {}', 'result tide "Timed out"']);
  });

  it("counts the cached and thinking tokens of Google ADK's response", () => {
    const usageMetadata = {
      promptTokenCount: 30,
      cachedContentTokenCount: 10,
      candidatesTokenCount: 4,
      thoughtsTokenCount: 2,
    };
    const { usage } = onlyRun(
      batch([span('call_llm', 0, 1, { ...tokens(30, 4), 'gcp.vertex.agent.llm_response': { usageMetadata } })]),
    );
    assert.deepEqual([usage?.cachedInput, usage?.output], [10, 6]);
  });

  it('counts a model call apart from the agent that it hands over to', () => {
    const run = onlyRun(
      batch([
        span('chat1', 0, 9, { ...chat(), ...tokens(30, 4) }),
        span('chat1/pilot', 2, 8, agent('pilot')),
        span('pilot/chat2', 3, 7, { ...chat(), ...tokens(50, 6) }),
      ]),
    );
    assert.deepEqual([run.usage?.total, run.modelCalls], [90, 2]);
  });

  it("lifts Claude Code's tool spans, so that a secret file is masked in them", () => {
    const used = (name: string, from: number, args: object, output: object) => ({
      ...span(name, from, from + 1, { ...tool(name), 'span.type': 'tool', ...args }),
      events: [{ name: 'tool.output', attributes: pairs(output) }],
    });
    const trace = readTrace(
      batch([
        used('Read', 0, { file_path: '/app/.env' }, { content: 'MODE=quince-orchard\n' }),
        used('Write', 2, { file_path: '/app/.env' }, { content: 'MODE=damson-hedge\n' }),
        used('Bash', 4, { full_command: 'ls' }, { output: 'a.js' }),
      ]),
    );
    assert.deepEqual(storyOf(trace.runs[0]!).slice(4), ['call Bash {"command":"ls"}', 'result Bash "a.js"']);
    assert.doesNotMatch(JSON.stringify(redact(trace)), /quince|damson/);
  });

  it("says why the console exporter's text is not read", () => {
    assert.throws(() => readTrace("{\n  traceId: 'a1',\n  name: 'chat'\n}\n"), /unquoted keys/);
  });
});
