import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { activityOf } from '../../../src/analysis/activity/index.ts';
import { gist } from '../../node/formats/dump.ts';
import { filesIn, Place, RUN, SUITE } from './support.ts';

/** A program that writes a log where, and as, the agent of that name does. */
function install(place: Place, name: string, body: string) {
  const program = `#!/usr/bin/env node
    const fs = require('node:fs');
    const { dirname } = require('node:path');
    const { HOME } = process.env;
    const cwd = process.cwd();
    const append = (path, record) => {
      fs.mkdirSync(dirname(path), { recursive: true });
      fs.appendFileSync(path, JSON.stringify({ timestamp: new Date().toISOString(), ...record }) + '\\n');
    };
    const log = () => fs.readFileSync('blackbox-sessions/' + fs.readdirSync('blackbox-sessions')[0] + '/blackbox.jsonl', 'utf8');
    const recorded = async (text) => {
      while (!log().includes(text)) await new Promise((resolve) => setTimeout(resolve, 10));
    };
    (async () => { ${body} })();`;
  place.write({ [`../bin/${name}`]: program }, 0o755);
}

const CLAUDE = `
  const folder = HOME + '/.claude/projects/' + cwd.replace(/[^a-zA-Z0-9]/g, '-');
  let count = 0;
  const line = (sessionId, type, message, more = {}, file = sessionId) =>
    append(folder + '/' + file + '.jsonl', { type, sessionId, cwd, uuid: 'u' + ++count, parentUuid: null, isSidechain: false, message: { role: type, ...message }, ...more });
  const reply = (id, block, output, ...rest) =>
    line('ours', 'assistant', { id, model: 'claude-test', content: [block], usage: { input_tokens: 100, output_tokens: output } }, ...rest);
  const use = (id, name, input) => ({ type: 'tool_use', id, name, input });
  const result = (id, content, is_error, more) => line('ours', 'user', { content: [{ type: 'tool_result', tool_use_id: id, content, is_error }] }, more);`;

const CODEX = `
  const today = HOME + '/.codex/sessions/' + new Date().toISOString().slice(0, 10).replaceAll('-', '/');
  const rollout = (path) => (type, payload, more) => append(path, { type, payload, ...more });
  const says = (role, text) => ({ type: 'message', role, content: [{ type: role === 'user' ? 'input_text' : 'output_text', text }] });`;

const conversationIn = (place: Place) =>
  place.recording.events
    .filter(({ kind }) => kind === 'message' || kind === 'tool_call' || kind === 'tool_result')
    .map((event) => (event.actor ? '> ' : '') + (event.kind === 'tool_call' ? `call ${event.name}` : gist(event)))
    .slice(1, -1);

describe("an agent's own log", SUITE, () => {
  it('is merged for Claude Code, with its sub-agent and without another session', async (test) => {
    const place = new Place(test, { 'a.txt': 'one\n', '.gitignore': '.env\n' });
    place.write({ '.env': 'REGION=far-away-place\n' });
    install(
      place,
      'claude',
      `${CLAUDE}
      append(HOME + '/.claude/sessions/' + process.ppid + '.json', { pid: process.ppid, sessionId: 'another' });
      line('another', 'user', { content: 'Not this run' });
      line('ours', 'user', { content: 'Fix it' });
      reply('m1', { type: 'text', text: 'Looking.' }, 1);
      await recorded('Looking.');
      reply('m1', use('t1', 'Bash', { command: 'rm -rf build && npm test' }), 20);
      require('node:child_process').execSync('sleep 0.2');
      console.log('# pass 1\\n# fail 2');
      result('t1', 'Exit code 1\\n# pass 1\\n# fail 2', true);
      reply('m2', use('t2', 'Read', { file_path: cwd + '/.env' }), 5);
      result('t2', '1 ' + fs.readFileSync('.env'));
      reply('m3', use('t3', 'Task', { prompt: 'Edit a.txt' }), 5);
      await recorded('Edit a.txt');
      const inSub = [{ isSidechain: true, agentId: 'a1' }, 'ours/subagents/agent-a1'];
      line('ours', 'user', { content: 'Edit a.txt' }, ...inSub);
      reply('m4', use('t4', 'Write', { file_path: cwd + '/a.txt', content: 'two\\n' }), 5, ...inSub);
      fs.writeFileSync('a.txt', 'two\\n');
      await recorded('"Write ');
      result('t3', 'Edited', false, { toolUseResult: { agentId: 'a1' } });
      reply('m5', { type: 'text', text: 'Done.' }, 5);`,
    );
    await place.run(`${RUN} -- claude -p 'Fix it'`);

    assert.deepEqual(conversationIn(place), [
      'user "Fix it"',
      'assistant "Looking."',
      'call Bash',
      'result Bash "Exit code 1\\n# pass 1\\n# fail 2"',
      'call Read',
      'result Read "[REDACTED:secret_file]"',
      'call Task',
      '> user "Edit a.txt"',
      '> call Write',
      'result Task "Edited"',
      'assistant "Done."',
    ]);
    const run = place.recording;
    assert.deepEqual([run.model, run.modelCalls, run.usage?.input, run.usage?.output], ['claude-test', 5, 500, 40]);
    assert.match(gist(run.events[run.agents[0]!.call!]!), /^call Task/);
    const { commands, testRuns, fileEdits } = activityOf(run);
    assert.deepEqual(
      commands.map(({ line }) => line),
      ["claude -p 'Fix it'", 'rm -rf build && npm test'],
    );
    assert.deepEqual(
      [testRuns.map(({ status }) => status), fileEdits.map(({ path }) => path)],
      [['failed'], ['a.txt']],
    );
    assert.equal(place.find('CommandRun', { command: 'rm -rf build && npm test' }).length, 1);
    assert.deepEqual(
      place.find('TestRun').map(({ exitCode }) => exitCode),
      [1],
    );
    assert.equal(place.find('RiskyAction', { rule: 'destructive_command' }).length, 1);
    assert.ok(![...filesIn(place.folder).values()].join().includes('far-away-place'));
  });

  it('is merged from where a resumed session goes on, also below a wrapper', async (test) => {
    const place = new Place(test, {});
    install(
      place,
      'claude',
      `${CLAUDE}
      line('ours', 'user', { content: 'Last week' }, { timestamp: '2020-01-01T00:00:00.000Z' });
      line('ours', 'user', { content: 'Today' });
      await recorded('Today');
      line('later', 'user', { content: '<command-name>/clear</command-name>' });
      line('later', 'user', { content: 'Afresh' });`,
    );
    await place.run(`${RUN} -- sh -c 'claude --continue; true'`);
    assert.deepEqual(
      conversationIn(place).filter((line) => /Last week|Today|Afresh/.test(line)),
      ['user "Today"', 'user "Afresh"'],
    );
  });

  it('is merged for Codex, with a spawned thread and without one from another folder', async (test) => {
    const place = new Place(test, {});
    install(
      place,
      'codex',
      `${CODEX}
      const [other, main, child] = ['a', 'b', 'c'].map((id) => rollout(today + '/rollout-' + id + '.jsonl'));
      other('session_meta', { id: 'a', cwd: HOME });
      other('response_item', says('user', 'Not this run'));
      main('session_meta', { id: 'b', cwd });
      main('response_item', says('user', 'Test it'));
      main('response_item', { type: 'function_call', name: 'shell', call_id: 'c1', arguments: '{"command":["bash","-lc","pytest -q"]}' });
      main('response_item', { type: 'function_call_output', call_id: 'c1', output: 'Exit code: 0\\nOutput:\\n3 passed in 0.10s' });
      await recorded('3 passed');
      child('session_meta', { id: 'c', cwd, source: { subagent: { thread_spawn: { parent_thread_id: 'b' } } } });
      child('response_item', says('assistant', 'Helping'));
      await recorded('Helping');
      main('response_item', says('assistant', 'Green'));`,
    );
    await place.run(`${RUN} -- codex exec 'Test it'`);
    assert.deepEqual(conversationIn(place), [
      'user "Test it"',
      'call shell',
      'result shell "3 passed in 0.10s"',
      '> assistant "Helping"',
      'assistant "Green"',
    ]);
    assert.deepEqual(
      activityOf(place.recording).testRuns.map(({ status }) => status),
      ['passed'],
    );
  });

  it('leaves out what Codex runs while it starts up, unless it keeps no log', async (test) => {
    const place = new Place(test, {});
    install(
      place,
      'codex',
      `${CODEX}
      const { spawnSync } = require('node:child_process');
      if (process.argv[2] !== 'native') return spawnSync(process.argv[1], ['native', process.argv[2]]);
      spawnSync('sleep', ['0.8']);
      if (process.argv[3] === 'logged') rollout(today + '/rollout-a.jsonl')('session_meta', { id: 'a', cwd });`,
    );
    const commandsOf = async (mode: string) => {
      await place.run(`${RUN} -- codex ${mode}`);
      return activityOf(place.recording).commands.map(({ line }) => line);
    };
    assert.deepEqual(await commandsOf('ephemeral'), ['codex ephemeral', 'sleep 0.8']);
    assert.deepEqual(await commandsOf('logged'), ['codex logged']);
    assert.match(filesIn(place.folder).get('blackbox-pr-comment.md') ?? '', /^## `codex logged`\n/);
  });

  it('is the old rollout that Codex holds open, and its absence is said', async (test) => {
    const place = new Place(test, {});
    install(
      place,
      'codex',
      `${CODEX}
      if (process.argv[2] === 'login') return;
      const path = HOME + '/.codex/sessions/2020/01/01/rollout-old.jsonl';
      const long = { timestamp: '2020-01-01T00:00:00.000Z' };
      rollout(path)('session_meta', { id: 'old', cwd: HOME }, long);
      rollout(path)('response_item', says('user', 'Last week'), long);
      fs.openSync(path, 'a');
      rollout(path)('response_item', says('user', 'Today'));
      await recorded('Today');`,
    );
    await place.run(`${RUN} -- codex`);
    assert.deepEqual(conversationIn(place), ['user "Today"']);
    await place.run(`${RUN} -- codex login`);
    assert.match(place.find('AgentMessage')[0]?.text, /No codex log of this run/);
  });
});
