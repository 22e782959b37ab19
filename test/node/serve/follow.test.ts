import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync, mkdtempSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Backlog } from '../../../src/node/serve/backlog.ts';
import { Masking } from '../../../src/node/serve/entries.ts';
import { FolderWatch } from '../../../src/node/serve/folder-watch.ts';
import { Outlet } from '../../../src/node/serve/outlet.ts';
import { assistant, jsonLines, user } from '../formats/logs.ts';

const lines = (...texts: string[]) => jsonLines(texts.map(user));

/** `news` gives the texts that have been added since it was last called, or says that all must be read afresh. */
function watching(context, name: string, content: string, { whole = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'traceglass-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, name);
  writeFileSync(path, content);
  const records = [];
  const options = { masking: new Masking(undefined), isForced: false };
  const watch = new FolderWatch(
    [whole ? folder : path],
    options,
    ({ line }) => records.push(JSON.parse(line)),
    async () => {},
  );
  const news = async () =>
    (await watch.catchUp())
      ? records
          .splice(0)
          .flat()
          .map((each) => each.content ?? each.message)
      : 'afresh';
  return { folder, path, news };
}

test('a partial line waits for its end, even inside a character, and a bad one costs only itself', async (context) => {
  const { path, news } = watching(context, 'run.jsonl', lines('a'));
  const next = Buffer.from(JSON.stringify(user('é')));
  appendFileSync(path, next.subarray(0, -3));
  assert.deepEqual(await news(), ['a']);
  appendFileSync(path, next.subarray(-3));
  assert.deepEqual(await news(), ['é']);
  appendFileSync(path, `\nnot JSON\n${lines('b')}`);
  assert.deepEqual(await news(), ['Line 3 is cut off or is not valid JSON, and was skipped.', 'b']);
});

for (const whole of [false, true]) {
  test(`a rotated log is read to its end, and then its successor, watching the ${whole ? 'folder' : 'file'}`, async (context) => {
    const { path, news } = watching(context, 'run.jsonl', lines('a', 'b'), { whole });
    await news();
    appendFileSync(path, lines('c'));
    renameSync(path, `${path}.1`);
    writeFileSync(path, lines('d'));
    assert.deepEqual([await news(), await news()], [['c', 'd'], []]);
  });
}

const padding = 'x'.repeat(3000);
const changes = {
  truncated: [lines('a', 'b'), lines('c')],
  'rewritten longer': [lines('a'), lines('b', 'c')],
  'one document that has grown': [JSON.stringify([user('a')]), JSON.stringify([user('a'), assistant('b')])],
  'changed only in its middle': [lines(padding, 'a', padding), lines(padding, 'b', padding)],
};
for (const [name, [before, after]] of Object.entries(changes)) {
  test(`a file is read afresh when it is ${name}`, async (context) => {
    const { path, news } = watching(context, 'run.json', before);
    assert.ok((await news()).length > 0);
    writeFileSync(path, after);
    utimesSync(path, 1, 1);
    assert.equal(await news(), 'afresh');
  });
}

test('a file that is touched, or replaced by a longer copy, goes on', async (context) => {
  const { path, news } = watching(context, 'run.jsonl', lines('a'));
  await news();
  utimesSync(path, 1, 1);
  assert.deepEqual(await news(), []);
  writeFileSync(`${path}.new`, lines('a', 'b'));
  renameSync(`${path}.new`, path);
  assert.deepEqual(await news(), ['b']);
});

test("a session's sub-agents are found as they appear", async (context) => {
  const { folder, news } = watching(context, 'session.jsonl', lines('a'));
  await news();
  mkdirSync(join(folder, 'session/subagents'), { recursive: true });
  writeFileSync(join(folder, 'session/subagents/agent-1.jsonl'), lines('b'));
  writeFileSync(join(folder, 'other.jsonl'), lines('c'));
  assert.deepEqual(await news(), ['b']);
});

test('nothing leaves of a file that is no trace', async (context) => {
  const { news } = watching(context, 'settings.json', '{"content":"private"}', { whole: true });
  assert.deepEqual(await news(), []);
});

test('the backlog resumes after an id, and says what it has had to drop', async () => {
  const backlog = new Backlog(3 * 101);
  backlog.add([...'abcde'].map((line) => ({ source: 'log', line })));
  const sent = async (lastId) => {
    let text = '';
    const stop = new AbortController();
    const response = { writeHead() {}, write: (more) => (text += more) };
    const feeding = backlog.feed(new Outlet(response, true, stop.signal), lastId);
    stop.abort();
    await assert.rejects(feeding);
    return text.match(/(?<=data: )\w|\d+ records/g);
  };
  assert.deepEqual([await sent(undefined), await sent('3')], [['2 records', 'c', 'd', 'e'], ['e']]);
});

test("a sub-agent's note that is rewritten is read again alone", async (context) => {
  const note = (fields: object) => JSON.stringify({ agentType: 'scout', ...fields });
  const { path, news } = watching(context, 'agent-a1.meta.json', note({ content: 'started' }));
  assert.deepEqual(await news(), ['started']);
  writeFileSync(path, note({ finished: true, content: 'finished' }));
  assert.deepEqual([await news(), await news()], [[], ['finished']]);
});
