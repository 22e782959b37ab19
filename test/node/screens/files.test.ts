import assert from 'node:assert/strict';
import { test } from 'node:test';
import { activityOf } from '../../../src/analysis/activity/index.ts';
import { readTrace } from '../../../src/index.ts';
import { Masker } from '../../../src/redact/masker.ts';
import { diffOf } from '../../../src/view/files/file-diff.ts';
import { FileList } from '../../../src/view/files/file-list.ts';
import { becomes, KEY_LINES, numberedLines, privateKey, recording, was } from './recordings.ts';

const masker = new Masker();
const SIGNS = { added: '+', removed: '-', same: ' ', heading: '#' };

function filesOf(log, until = Infinity) {
  const [run] = readTrace(log).runs;
  const list = new FileList(run, activityOf(run).fileEdits, { happened: (key) => key <= until, matches: () => true });
  const diff = (path, event) => diffOf(run, list.fileFor(undefined, path), event, (text) => masker.text(text));
  return {
    diff,
    rows: list.files.map(
      ({ path, status, added, removed, withheld }) => `${path} ${status} ${withheld ?? `+${added} -${removed}`}`,
    ),
    lines: (path, event) =>
      diff(path, event).lines.map(
        ({ type, text, before = '', after = '' }) => `${before}:${after}${SIGNS[type]}${text}`,
      ),
  };
}

const agentLog = (...calls) =>
  calls.flatMap(([name, input, isError = false], index) => [
    { role: 'assistant', content: [{ type: 'tool_use', id: `call-${index}`, name, input }] },
    {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: `call-${index}`, content: 'Done', is_error: isError }],
    },
  ]);

test('a recording gives the net change so far, numbered, with unchanged stretches folded', () => {
  const text = numberedLines(30);
  const log = recording(
    was('a.txt', text),
    becomes('a.txt', text.replace('line 2\n', 'draft\n')),
    becomes('a.txt', text.replace('line 15\n', 'new\nnewer\n')),
  );
  const { rows, lines } = filesOf(log);
  assert.deepEqual(rows, ['a.txt modified +2 -1']);
  assert.deepEqual(lines('a.txt'), [
    ':#11 unchanged lines',
    ...['12:12 line 12', '13:13 line 13', '14:14 line 14', '15:-line 15', ':15+new', ':16+newer'],
    ...['16:17 line 16', '17:18 line 17', '18:19 line 18'],
    ':#12 unchanged lines',
  ]);
  assert.ok(lines('a.txt', 1).includes('2:-draft'));
  assert.deepEqual(filesOf(log, 0).rows, ['a.txt modified +1 -1']);
  assert.ok(filesOf(log, 0).lines('a.txt').includes(':2+draft'));
});

test('each fate of a file has its status', () => {
  const { rows, diff, lines } = filesOf(
    recording(
      ...[was('new'), becomes('new', 'a\n'), was('gone', 'a\nb\n'), becomes('gone')],
      ...[was('brief'), becomes('brief', 'a\n'), becomes('brief')],
      ...[was('undone', 'a\n'), becomes('undone', 'b\n'), becomes('undone', 'a\n')],
      ...[was('first', 'a\n'), becomes('first', 'b\n'), becomes('second', 'b\n', { renamedFrom: 'first' })],
      ...[was('logo.png'), becomes('logo.png', '[SKIPPED:binary file]')],
    ),
  );
  assert.deepEqual(rows, [
    'brief temporary +0 -0',
    'gone deleted +0 -2',
    'logo.png added binary',
    'new added +1 -0',
    'second renamed +1 -1',
    'undone modified +0 -0',
  ]);
  assert.deepEqual(lines('second'), ['1:-a', ':1+b']);
  assert.deepEqual(diff('undone').absence, ['Same contents', 'Its edits cancel out.']);
});

test('many scattered changes are not counted as a rewrite', () => {
  const text = numberedLines(4000);
  const once = text.replace(/0\n/g, '0!\n');
  const { rows } = filesOf(recording(was('a', text), becomes('a', once), becomes('a', `${once}end\n`)));
  assert.deepEqual(rows, ['a modified +401 -400']);
});

test("an agent's edits are listed in turn, without those that failed", () => {
  const edit = (from, to) => ({ file_path: 'a.js', old_string: from, new_string: to });
  const { rows, lines } = filesOf(
    agentLog(['Edit', edit('a', 'b')], ['Edit', edit('x', 'y'), true], ['Edit', edit('b', 'c')]),
  );
  assert.deepEqual(rows, ['a.js modified +2 -2']);
  assert.deepEqual(lines('a.js'), [':#Edit 1 of 2', ':-a', ':+b', ':#Edit 2 of 2', ':-b', ':+c']);
});

test('a secret file has no lines, under any name', () => {
  const write = ['Write', { file_path: '.env', content: 'COLOUR=teal\n' }];
  const { rows, lines } = filesOf(agentLog(write, ['Bash', { command: 'mv .env notes.txt' }]));
  assert.deepEqual(rows, ['notes.txt added secret']);
  assert.deepEqual([lines('notes.txt'), lines('notes.txt', 0)], [[], []]);
});

test('a hunk in the middle of a private key is masked, and keeps its numbers', () => {
  const changed = KEY_LINES.with(6, 'keylineBBBBBBBBBBBBBBBBBBBBB');
  const lines = filesOf(recording(was('a.txt', privateKey()), becomes('a.txt', privateKey(changed)))).lines('a.txt');
  assert.doesNotMatch(lines.join(), /keyline/);
  assert.ok(lines.includes(':8+[REDACTED:private_key]'));
});
