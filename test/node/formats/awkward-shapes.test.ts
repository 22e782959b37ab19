// Each is large enough to overflow the stack if anything recursed or spread over it.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readTrace } from '../../../src/read-trace.ts';
import { user } from './logs.ts';

const COUNT = 20_000;
const many = <Item>(make: (index: number) => Item, length = COUNT) => Array.from({ length }, (_, index) => make(index));
const call = (id: string, name = 'weigh') => ({ id, type: 'function', function: { name, arguments: '{"hive":1}' } });
const calling = (calls: object[]) => ({ role: 'assistant', content: null, tool_calls: calls });
const result = (id: string, content = 'ok') => ({ role: 'tool', tool_call_id: id, content });
const runOf = (input: unknown) => readTrace(input).runs[0]!;

describe('a log of an awkward shape', () => {
  it('has very many runs with one id', () => {
    const { runs } = readTrace(many((index) => ({ id: 'same', messages: [user(`Hive ${index}`)] })));
    assert.equal(new Set(runs.map(({ id }) => id)).size, COUNT);
  });

  it('has very many parallel calls to 500 tools, answered backwards', () => {
    const calls = many((index) => call(`c${index}`, `tool${index % 500}`));
    const { events } = runOf([calling(calls), ...many((index) => result(`c${COUNT - 1 - index}`))]);
    assert.ok(
      events.slice(0, COUNT).every((event) => event.kind === 'tool_call' && event.result === 2 * COUNT - 1 - event.key),
    );
  });

  it('repeats one failing call under one id', () => {
    const { attempts } = runOf(many(() => [calling([call('c')]), result('c', 'Error: no scale')]).flat());
    assert.deepEqual([attempts.length, attempts.at(-1)?.number, attempts.at(-1)?.status], [COUNT, COUNT, 'error']);
  });

  it('has a deep chain of sub-agents', () => {
    const { events } = runOf(
      many((index) => ({
        type: 'assistant',
        session_id: 's',
        uuid: `u${index}`,
        parent_tool_use_id: index === 0 ? null : `c${index - 1}`,
        message: { role: 'assistant', content: [{ type: 'tool_use', id: `c${index}`, name: 'Task', input: {} }] },
      })),
    );
    assert.deepEqual(
      events.map(({ parent }) => parent ?? -1),
      many((index) => index - 1),
    );
  });

  it('has trajectories nested deep in one another', () => {
    const step = '{"step_id":1,"source":"user","message":"Go"}';
    const opening = `{"schema_version":"ATIF-v1.7","agent":{},"steps":[${step}],"subagent_trajectories":[`;
    assert.equal(runOf(opening.repeat(COUNT) + ']}'.repeat(COUNT)).agents.length, COUNT - 1);
  });

  it('resends its whole history with every request', () => {
    const history = many((index) => ({ role: index % 2 ? 'assistant' : 'user', content: `Turn ${index}` }), 400);
    const { runs } = readTrace(many((index) => ({ model: 'm', messages: history.slice(0, 2 * index + 1) }), 200));
    assert.deepEqual([runs.length, runs[0]?.events.length], [1, 399]);
  });
});
