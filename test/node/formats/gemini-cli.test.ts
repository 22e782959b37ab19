import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gist } from './dump.ts';
import { onlyRun } from './logs.ts';

const header = { sessionId: 's', projectHash: 'p' };
const typed = (id: string, text: string) => ({ id, type: 'user', content: [{ text }] });
const streamed = (type: string, fields: object) => ({ type, timestamp: '2026-02-03T10:00:00.000Z', ...fields });
const init = streamed('init', { session_id: 's', model: 'gemini-test' });

describe('Gemini CLI', () => {
  it('names a session after its prompt, not the context before it', () => {
    const run = onlyRun([header, typed('a', '<session_context>\nLinux\n</session_context>'), typed('b', 'Fix it')]);
    assert.deepEqual([run.name, run.events[0]?.note], ['Fix it', 'injected']);
  });

  it('fails a command by the exit code after its output', () => {
    const resultOf = (report: string) => {
      const response = {
        output: `<untrusted_context>\nOutput: ${report}\nProcess Group PGID: 9\n</untrusted_context>`,
      };
      const call = {
        id: 'c',
        name: 'run_shell_command',
        status: 'success',
        result: [{ functionResponse: { response } }],
      };
      const result = onlyRun([header, { id: 'a', type: 'gemini', content: '', toolCalls: [call] }]).events.at(-1);
      return result?.kind === 'tool_result' && [result.text, result.isError, result.note];
    };
    assert.deepEqual(resultOf('no such file\nExit Code: 2'), ['no such file', true, 'exit code 2']);
    assert.deepEqual(resultOf('log\nExit Code: 2\nend'), ['log\nExit Code: 2\nend', false, undefined]);
  });

  it('shows a patch as an edit, unless it is that of resuming', () => {
    const patch = { $patch: { updates: [] } };
    const kindsAfter = (...records: object[]) =>
      onlyRun([header, typed('a', 'Go'), ...records]).events.map(({ kind }) => kind);
    assert.deepEqual(kindsAfter(patch), ['message', 'step']);
    assert.deepEqual(kindsAfter({ $set: { sessionId: 's' } }, patch), ['message']);
  });

  it('reads stream-json, with thoughts among the output tokens', () => {
    const run = onlyRun([
      init,
      streamed('message', { role: 'user', content: 'Go' }),
      streamed('message', { role: 'assistant', content: 'Look', delta: true }),
      streamed('message', { role: 'assistant', content: 'ing', delta: true }),
      streamed('tool_use', { tool_id: 't', tool_name: 'read_file', parameters: { file_path: 'a' } }),
      streamed('tool_result', { tool_id: 't', status: 'error', output: 'No', error: { message: 'No file a' } }),
      streamed('message', { role: 'assistant', content: 'Gone', delta: true }),
      streamed('result', {
        status: 'success',
        stats: { total_tokens: 130, input_tokens: 100, output_tokens: 20, cached: 40 },
      }),
    ]);
    assert.deepEqual(
      run.events.filter(({ kind }) => kind !== 'tool_call').map((event) => gist(event)),
      ['user "Go"', 'assistant "Looking"', 'result read_file "No file a"', 'assistant "Gone"'],
    );
    assert.deepEqual([run.status, run.model, run.errors.length], ['success', 'gemini-test', 1]);
    assert.deepEqual([run.usage?.cachedInput, run.usage?.output, run.usage?.total], [40, 30, 130]);
  });

  it('fails a stream whose result is an error', () => {
    const run = onlyRun([init, streamed('result', { status: 'error', error: { message: 'Quota' }, stats: {} })]);
    assert.deepEqual([run.status, run.errors.length, run.usage], ['error', 1, undefined]);
  });
});
