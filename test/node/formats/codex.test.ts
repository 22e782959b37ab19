import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { activityOf } from '../../../src/analysis/activity/index.ts';
import { everyWay, outline } from './files.ts';
import { gists, onlyRun } from './logs.ts';

const line = (type: string, payload: object) => ({ timestamp: '2026-02-03T10:00:00.000Z', type, payload });
const meta = (id: string, fields?: object) => line('session_meta', { id, ...fields });
const item = (type: string, fields: object) => line('response_item', { type, ...fields });
const event = (type: string, fields?: object) => line('event_msg', { type, ...fields });
const says = (role: string, text: string) => item('message', { role, content: [{ type: 'input_text', text }] });
const call = (id: string, name: string) => item('function_call', { call_id: id, name, arguments: '{}' });
const output = (id: string, text: string) => item('function_call_output', { call_id: id, output: text });
const spawnedBy = (parent: string, fields?: object) => ({
  source: { subagent: { thread_spawn: { parent_thread_id: parent, ...fields } } },
});
const tokens = (total: number, last = total) =>
  event('token_count', {
    info: { total_token_usage: { input_tokens: total }, last_token_usage: { input_tokens: last } },
  });
const uuid = (time: number) => `0190000${time}-0000-7000-8000-000000000000`;

describe('Codex', () => {
  it('counts a snapshot only when the running total moves', () => {
    const run = onlyRun([meta('a'), event('token_count', { info: null }), tokens(70), tokens(70), tokens(140, 70)]);
    assert.deepEqual([run.modelCalls, run.usage?.input], [2, 140]);
  });

  it('keeps counting when the total starts again', () => {
    assert.equal(onlyRun([meta('a'), tokens(500), meta('a'), tokens(30), tokens(80, 50)]).usage?.input, 580);
  });

  it('puts usage on its own reply, whether it comes before or after it', () => {
    const [prompt, first, second] = [says('user', 'Go.'), call('c', 'shell'), says('assistant', 'Done.')];
    for (const records of [
      [prompt, tokens(10), first, output('c', ''), tokens(30), second],
      [prompt, first, tokens(10), output('c', ''), second, tokens(30)],
      [prompt, first, output('c', ''), tokens(10), second, tokens(30)],
    ]) {
      const { events, modelCalls } = onlyRun(records);
      assert.deepEqual([modelCalls, events.map(({ usage }) => usage?.input ?? 0)], [2, [0, 10, 0, 20]]);
    }
  });

  it('takes the commands and patches of a script from their items, and its outcome from its header', () => {
    const script = (id: string, input: string) => item('custom_tool_call', { call_id: id, name: 'exec', input });
    const ended = (id: string, how: string, text: string) =>
      item('custom_tool_call_output', {
        call_id: id,
        output: [`Script ${how}\nWall time 0.1 seconds\nOutput:\n`, text].map((text) => ({ type: 'input_text', text })),
      });
    const did = (fields: object) => event('item_completed', { item: { status: 'completed', ...fields } });
    const run = onlyRun([
      script('a', 'await tools.exec_command({ cmd: "ls" }); await tools.apply_patch(patch)'),
      did({ type: 'CommandExecution', id: 'x', command: ['ls'], aggregated_output: 'old', exit_code: 0 }),
      did({
        type: 'FileChange',
        id: 'y',
        changes: { new: { type: 'add', content: '1\n2\n' }, old: { type: 'delete', content: '3\n' } },
      }),
      ended('a', 'completed', 'error: only printed'),
      script('b', 'text(missing)'),
      ended('b', 'failed', 'missing is not defined'),
    ]);
    assert.deepEqual(
      run.events.flatMap((each) =>
        each.kind === 'tool_result' && each.name === 'exec' ? [[each.text, each.isError]] : [],
      ),
      [
        ['error: only printed', false],
        ['missing is not defined', true],
      ],
    );
    const { commands, fileEdits } = activityOf(run);
    assert.deepEqual(
      commands.map(({ line }) => line),
      ['ls'],
    );
    assert.deepEqual(
      fileEdits.map(({ path, added, removed }) => `${path} +${added} -${removed}`),
      ['new +2 -0', 'old +0 -1'],
    );
  });

  it('gives a long command the outcome of the poll that saw it end', () => {
    const calls = (id: string, name: string, args: object) =>
      item('function_call', { call_id: id, name, arguments: JSON.stringify(args) });
    const running = 'Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n';
    const run = onlyRun([
      calls('a', 'exec_command', { cmd: 'pytest' }),
      output('a', running),
      says('developer', '<command_sessions>running 7</command_sessions>'),
      calls('b', 'write_stdin', { session_id: 7 }),
      output('b', running),
      calls('c', 'write_stdin', { session_id: 7 }),
      output('c', 'Process exited with code 1\nOutput:\n1 failed in 9.10s'),
    ]);
    const { commands, testRuns } = activityOf(run);
    assert.deepEqual(
      [...commands, ...testRuns].map(({ status }) => status),
      ['failed', 'failed'],
    );
    assert.ok(run.events.every(({ kind }) => kind !== 'message'));
  });

  it('shows the summary of a compaction once, with its usage', () => {
    const summary = { ...says('assistant', 'So far'), metadata: { compaction_output: true } };
    const before = [call('c', 'shell'), output('c', ''), tokens(10)];
    const { events, modelCalls } = onlyRun([...before, summary, tokens(40), line('compacted', { message: 'So far' })]);
    assert.deepEqual([modelCalls, events.slice(2).map(({ kind, usage }) => [kind, usage?.input])], [2, [['step', 30]]]);
  });

  it('tells failures from output that only sounds like one', () => {
    const failed = (text: string, ...between: object[]) =>
      onlyRun([call('c', 'shell'), ...between, output('c', text)]).errors.length === 1;
    assert.ok(failed('Exit code: 127\nWall time: 0 seconds\nOutput:\n'));
    assert.ok(failed('apply_patch verification failed: no such file'));
    assert.ok(failed('exec command rejected by user'));
    assert.ok(failed('nothing', event('mcp_tool_call_end', { call_id: 'c', result: { Err: 'down' } })));
    assert.ok(failed('nothing', event('item_completed', { item: { id: 'c', status: 'failed' } })));
    assert.ok(!failed('Exit code: 0\nOutput:\nerror: Process exited with code 1'));
    assert.ok(!failed('Process running with session ID 4\nOutput:\nfailed to bind, retrying'));
  });

  it('leaves a tagged prompt to the person who typed it', () => {
    const text = '<my_task>Sweep.</my_task>';
    assert.deepEqual(gists(onlyRun([says('user', text)])), [`system "${text}"`]);
    assert.deepEqual(gists(onlyRun([says('user', text), event('user_message', { message: text })])), [
      `user "${text}"`,
    ]);
  });

  it('ends in error when the last turn does', () => {
    assert.equal(
      onlyRun([says('user', 'Go.'), event('error', { message: 'Down' }), event('task_complete')]).status,
      'error',
    );
  });

  it('hangs children and grandchildren from their spawn calls, in any order of files', () => {
    for (const { runs } of everyWay({
      root: [
        meta('r'),
        call('1', 'spawn_agent'),
        output('1', '{"agent_id":"c"}'),
        says('assistant', 'All.'),
        tokens(5),
      ],
      child: [
        meta('c', spawnedBy('r', { agent_nickname: 'Ada' })),
        call('2', 'spawn_agent'),
        output('2', '{"task_name":"/g"}'),
      ],
      grandchild: [meta('g', spawnedBy('c', { agent_path: '/g' })), says('assistant', 'Deep.'), tokens(7)],
    })) {
      assert.deepEqual(runs.map(outline), [
        [
          'call spawn_agent {}',
          '>call spawn_agent {}',
          '>>assistant "Deep."',
          '>result spawn_agent "{\\"task_name\\":\\"/g\\"}"',
          'result spawn_agent "{\\"agent_id\\":\\"c\\"}"',
          'assistant "All."',
        ],
      ]);
      assert.deepEqual([runs[0]?.usage?.input, runs[0]?.agents.map(({ name }) => name)], [12, ['Ada', '/g']]);
    }
  });

  it("neither shows nor counts a fork's copy of its parent twice", () => {
    const parent = [meta(uuid(1)), event('task_started', { turn_id: uuid(2) }), says('assistant', 'Old.'), tokens(100)];
    const own = [event('task_started', { turn_id: uuid(4) }), says('assistant', 'New.'), tokens(130, 30)];
    const fork = [meta(uuid(3), { forked_from_id: uuid(1) }), ...parent, ...own];
    for (const { runs } of everyWay({ parent, fork })) {
      assert.deepEqual(runs.map(gists), [['assistant "Old."'], ['assistant "New."']]);
      assert.deepEqual(
        runs.map(({ usage }) => usage?.input),
        [100, 30],
      );
    }
    const alone = onlyRun(fork);
    assert.deepEqual([gists(alone), alone.usage?.input], [['assistant "Old."', 'assistant "New."'], 30]);
  });

  it('reads threads that name each other as parent', () => {
    const run = onlyRun([meta('a', spawnedBy('b')), says('user', 'A'), meta('b', spawnedBy('a')), says('user', 'B')]);
    assert.deepEqual(gists(run).sort(), ['user "A"', 'user "B"']);
  });

  it("takes exec's usage as a running total, and its item ids as new in each turn", () => {
    const turn = (text: string, total: number) => [
      { type: 'thread.started', thread_id: 't' },
      { type: 'item.started', item: { id: '0', type: 'agent_message', text } },
      { type: 'turn.completed', usage: { input_tokens: total } },
    ];
    const run = onlyRun([...turn('One.', 10), ...turn('Two.', 25)]);
    assert.deepEqual([gists(run), run.usage?.input], [['assistant "One."', 'assistant "Two."'], 25]);
  });

  it('reads a log once, whether its copy is whole or cut short', () => {
    const rollout = [meta('a'), says('user', 'Dust.'), says('assistant', 'Dusted.'), tokens(9)];
    const turn = (total: number) => [
      { type: 'thread.started', thread_id: 'a' },
      { type: 'item.completed', item: { id: 'item_0', type: 'agent_message', text: 'Dusted.' } },
      { type: 'turn.completed', usage: { input_tokens: total } },
    ];
    for (const log of [rollout, turn(9), [...turn(9), ...turn(20)]])
      for (const copy of [log, log.slice(0, -1)])
        for (const { runs } of everyWay({ log, copy })) {
          const once = onlyRun(log);
          assert.deepEqual(
            runs.map((run) => [gists(run), run.usage, run.repeated]),
            [[gists(once), once.usage, copy.length]],
          );
        }
    assert.equal(gists(onlyRun([...turn(9), ...turn(20)])).length, 2);
  });

  it('shows the completed items that no response item repeats', () => {
    const done = (type: string, id: string, fields?: object) =>
      event('item_completed', { item: { type, id, ...fields } });
    const asked = done('UserMessage', 'u', { content: [{ type: 'text', text: 'Dust.' }] });
    const run = onlyRun([
      meta('a'),
      asked,
      says('user', 'Dust.'),
      call('script', 'exec'),
      done('CommandExecution', 'inner', { command: 'dust', exit_code: 2, aggregated_output: 'no cloth' }),
      output('script', 'ran'),
      call('plain', 'shell'),
      done('CommandExecution', 'plain', { command: 'ls' }),
      output('plain', 'shelf'),
      done('AgentMessage', 'm', { content: [{ type: 'Text', text: 'No.' }] }),
      says('assistant', 'No.'),
      done('Novelty', 'n'),
    ]);
    assert.deepEqual([run.events.length, run.toolCalls, run.errors, run.events.at(-1)?.kind], [9, 3, [3], 'unknown']);
    assert.deepEqual(gists(onlyRun([meta('a'), asked])), ['user "Dust."']);
  });

  it('reads the first form of exec events', () => {
    const run = onlyRun([
      { type: 'session.created', session_id: 'early' },
      { type: 'item.completed', item: { id: 'i', item_type: 'assistant_message', text: 'Dusted.' } },
    ]);
    assert.deepEqual([run.id, gists(run)], ['early', ['assistant "Dusted."']]);
  });
});
