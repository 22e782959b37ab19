import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lintSource } from '@secretlint/core';
import { creator } from '@secretlint/secretlint-rule-preset-recommend';
import { readTrace, stats, toJson, toText, TraceError } from '../../../src/index.ts';
import { redact } from '../../../src/redact/redact.ts';
import { Redactor } from '../../../src/redact/redactor.ts';
import { openAiCall } from '../render/conversations.ts';
import { KEYS, noise, OPENAI_KEY, PEM_END, PEM_START } from './secrets.ts';

const MASK = '[REDACTED:custom]';
const trace = () =>
  readTrace([
    { role: 'user', content: `Use ${OPENAI_KEY} for ACME-1234` },
    { role: 'assistant', tool_calls: [openAiCall('c', 'ACME-7', { path: 'vault/a/b.txt', key: OPENAI_KEY })] },
    { role: 'tool', tool_call_id: 'c', content: 'the crown jewels' },
  ]);

test('expressions and globs mask text', () => {
  const redactor = new Redactor({
    patterns: '# ours\r\n\r\n /acme-\\d+/i \n*.corp.{com,net}\nT?X-*-*\n/(?=x)/\n/[A-Z]{8}/',
  });
  const masked = redactor.text('ACME-12 https://db.eu.CORP.net/x a.corp.community tax-1-b, syntax-1-b');
  assert.equal(masked, `${MASK} https://${MASK}/x a.corp.community ${MASK}, syntax-1-b`);
  assert.equal(redactor.text(masked), masked);
  assert.deepEqual(
    redactor.audit().map(({ ruleId }) => ruleId),
    ['custom_1', 'custom_2', 'custom_3'],
  );
});

test('globs name secret files', () => {
  const redactor = new Redactor({ patterns: ['vault/**', '*.sqlite', '/etc/app.conf', 'keys/', 'conf/**/db[12].yml'] });
  for (const path of ['/a/vault/b/c', 'x\\y.SQLITE', '/etc/app.conf', 'a/keys/b', 'conf/db1.yml', 'conf/a/b/db2.yml'])
    assert.ok(redactor.isSecretPath(path), path);
  for (const path of ['myvault/a', 'a.sqlite/b', '/x/etc/app.conf', 'conf/db3.yml'])
    assert.ok(!redactor.isSecretPath(path), path);
});

test('a bad pattern is refused by its line, without being quoted', () => {
  for (const [pattern, reason] of [
    ['/hunter(/', /group/i],
    ['/(hunter)?/', /empty text/],
    ['/hunter\\d/q', /flags/],
    ['**', /every word/],
    ['{a,b}'.repeat(20), /alternatives/],
  ] as const)
    assert.throws(
      () => new Redactor({ patterns: ['ok', pattern] }),
      (error) =>
        error instanceof TraceError &&
        /line 2/.test(error.message) &&
        reason.test(error.message) &&
        !/hunter/.test(error.message),
    );
});

test('renderers and stats take patterns, or a redactor', () => {
  const patterns = ['ACME-*', 'vault/**'];
  for (const option of [{ patterns }, new Redactor({ patterns })]) {
    assert.doesNotMatch(
      toJson(trace(), { redact: option, stats: true }) + toText(trace(), { redact: option }),
      /ACME|crown/,
    );
    assert.deepEqual(stats(trace(), { redact: option }).tools, [MASK]);
  }
});

test('a pattern that matches a word of the model leaves the export readable', () => {
  const json = toJson(trace(), { redact: { patterns: ['/call|user|text|kind/'] } });
  assert.deepEqual(
    readTrace(json).runs[0]?.events.map(({ kind }) => kind),
    ['message', 'tool_call', 'tool_result'],
  );
});

test('the audit counts each secret once, and holds none', () => {
  const given = trace();
  const { value, audit } = redact(given, { patterns: ['/ACME-\\d+/', 'vault/**'] });
  assert.deepEqual(
    audit.filter(({ ruleId }) => ruleId !== 'custom_2'),
    [
      { ruleId: 'custom_1', description: 'Custom pattern 1', count: 2 },
      { ruleId: 'openai_api_key', description: 'OpenAI API key', count: 1 },
      { ruleId: 'secret_file', description: 'Contents of a secret file', count: 1 },
    ],
  );
  assert.doesNotMatch(JSON.stringify(value), /q7Zr|crown/);
  assert.deepEqual(given, trace());
  assert.deepEqual(redact(given.runs[0]).value, redact(given).value.runs[0]);
  assert.deepEqual(redact('a pin of 4821', { values: ['4821'] }).value, 'a pin of [REDACTED:known_value]');
});

test('a token that is streamed in pieces is masked in each, and joined ids are left alone', () => {
  const chunks = (`Use ${noise(48)} now`.match(/.{1,7}/g) ?? []).map((content, index) => ({
    object: 'chat.completion.chunk',
    nonce: noise(20).slice(index),
    choices: [{ index: 0, delta: { content } }],
  }));
  const { records } = redact(readTrace(chunks)).value.runs[0] as unknown as { records: typeof chunks };
  assert.equal(records.map(({ choices }) => choices[0]?.delta.content).join(''), 'Use [REDACTED:long_base64] now');
  assert.deepEqual(
    records.map(({ nonce }) => nonce),
    chunks.map(({ nonce }) => nonce),
  );
});

test('secretlint finds nothing in what is left', async () => {
  const findings = async (content: string) => {
    const config = { rules: [{ id: 'preset', rule: creator }] };
    const { messages } = await lintSource({
      source: { content, filePath: 'a.txt', contentType: 'text' },
      options: { config },
    } as never);
    return messages.map(({ ruleId }) => ruleId);
  };
  const hex = (length: number) => '3f9a0c7e1b'.repeat(9).slice(0, length);
  const joined = (...parts: string[]) => parts.join('');
  const text = [
    ...Object.values(KEYS),
    joined('sk', '-', noise(20), 'T3Blb', 'kFJ', noise(20)),
    joined('sk-', 'ant-api03-', noise(93), 'AA'),
    joined('github', '_pat_', noise(22), '_', noise(59)),
    joined('shp', 'at_', hex(32)),
    joined('lin', '_api_', noise(40)),
    joined('op', 's_ey', 'J', noise(300)),
    joined('da', 'pi', hex(32)),
    joined('hv', 's.', noise(95)),
    joined('nt', 'n_', '12345678901', noise(35)),
    joined('fi', 'gd_', noise(40)),
    joined('gl', 'sa_', noise(32), '_', hex(8)),
    joined('vc', 'p_', noise(56)),
    `AWS_SECRET_ACCESS_KEY=${noise(40)}`,
    `//registry.example/:_authToken=${noise(36)}`,
    ...['https', 'postgres', 'mysql', 'mongodb+srv'].map((scheme) => `${scheme}://me:${noise(14)}@db.example.org/x`),
    `${PEM_START}\nMII${noise(61)}\n${noise(64)}\n${noise(64)}\n${PEM_END}`,
  ].join('\n');
  const before = new Set(await findings(text));
  assert.ok(before.size >= 10, [...before].join());
  // It takes a mask in a URL for a password.
  assert.deepEqual(await findings(new Redactor().text(text).replaceAll(/\[REDACTED:\w+\]/g, '')), []);
});
