import assert from 'node:assert/strict';
import { test } from 'node:test';
import { redactValue, stringifyJson } from '../../../src/index.ts';
import { Masker } from '../../../src/redact/masker.ts';
import { OPENAI_KEY } from './secrets.ts';

test('a typed attribute is known by its key', () => {
  const listed = (stringValue: string) => ({ arrayValue: { values: [{ stringValue }] } });
  const secrets = [
    { key: 'db.password', value: { stringValue: 'swordfish' } },
    { key: 'api_key', value: { string_value: 'swordfish' } },
    { key: 'door.password', value: { intValue: '48151623' } },
    { key: 'http.request.header.x-api-key', value: listed('swordfish') },
    { key: 'http.request.header.authorization', value: listed('Basic swordfish9=') },
    { key: 'config', value: { kvlistValue: { values: [{ key: 'client_secret', value: listed('swordfish') }] } } },
    { key: 'db.password', type: 'string', value: 'swordfish' },
    { 'http.request.header.cookie': ['theme=dark; session=swordfish'] },
  ];
  for (const secret of secrets) assert.doesNotMatch(stringifyJson(redactValue(secret)), /swordfish|48151623/);
  const harmless = [
    { key: 'gen_ai.usage.input_tokens', value: { intValue: '48151' } },
    { key: 'gen_ai.request.model', value: { stringValue: 'gpt-4o-2024-08-06' } },
  ];
  assert.equal(redactValue(harmless), harmless);
});

test('a secret split over the chunks of any stream is masked in each', () => {
  const pieces = [OPENAI_KEY.slice(0, 9), OPENAI_KEY.slice(9)];
  for (const chunk of [
    (text: string) => ({ type: 'response.output_text.delta', delta: text }),
    (text: string) => ({ type: 'tool-input-delta', inputTextDelta: text }),
    (text: string) => ({ candidates: [{ content: { parts: [{ text }] } }] }),
    (text: string) => ({ payload: { stream: 'stdout', text, raw: text } }),
  ]) {
    const records = pieces.map((text) => chunk(text));
    const event = { kind: 'output', key: 0, record: 0, merged: [1], stream: 'stdout', text: OPENAI_KEY } as const;
    const shown = stringifyJson(
      new Masker().records(event as never, { provider: 'any', system: null, events: [], records }),
    );
    for (const piece of pieces) assert.ok(!shown.includes(piece), shown);
  }
});
