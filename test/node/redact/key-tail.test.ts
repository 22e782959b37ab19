import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readTrace, redactValue, toJson } from '../../../src/index.ts';
import { OPENAI_KEY } from './secrets.ts';

test('a key whose first fragment was masked alone loses its end too', () => {
  const chunk = (content) => ({
    id: 'c',
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta: { content } }],
  });
  const [start, end] = [OPENAI_KEY.slice(0, -10), OPENAI_KEY.slice(-10)];
  const records = [`Use ${start}`, `${end} now`].map((text) => redactValue(chunk(text)));
  assert.match(JSON.stringify(records[0]), /REDACTED/);
  const exported = toJson(readTrace(records));
  assert.ok(exported.includes(' now') && !exported.includes(end), exported);
});
