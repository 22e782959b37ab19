import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readTrace } from '../../../src/read-trace.ts';
import { redact, redactText } from '../../../src/redact/redact.ts';
import { toJson } from '../../../src/render/json.ts';

const body = { model: 'm', messages: [{ role: 'user', content: 'Weigh hive 2.' }] };
const reply = { object: 'chat.completion', choices: [{ message: { role: 'assistant', content: '31 kg' } }] };
const HEADERS = [
  ['x-gateway-key', 'hidden-one'],
  ['Gateway-Auth', 'Bearer hidden-two'],
  ['api-key', 'hidden-three'],
  ['x-ratelimit-remaining-tokens', '7700'],
  [':authority', 'models.example'],
] as const;

const traceWith = (request: object, response = {}) =>
  readTrace([{ request: { ...request, body }, response: { status: 200, ...response, body: reply } }]);

describe('what was sent around a body', () => {
  const layouts = {
    'an object': Object.fromEntries(HEADERS),
    'an object of lists': Object.fromEntries(HEADERS.map(([name, value]) => [name, [value]])),
    'names beside values': HEADERS.map(([name, value]) => ({ name, value })),
    pairs: HEADERS,
    'a flat list': HEADERS.flat(),
  };
  for (const [layout, headers] of Object.entries(layouts))
    it(`loses only its credentials, from headers written as ${layout}`, () => {
      const json = toJson(traceWith({ headers }));
      assert.doesNotMatch(json, /hidden-/);
      assert.match(json, /x-gateway-key.*7700.*models\.example/);
    });

  it('loses them beside the body too, and from the options of a client', () => {
    const headers = layouts['an object'];
    for (const record of [
      { headers, request: body, response: reply },
      { request_headers: headers, request: body, response: reply },
      { ...body, extra_headers: headers },
    ]) {
      const json = toJson(readTrace(record));
      assert.doesNotMatch(json, /hidden-/);
      assert.match(json, /x-gateway-key.*7700.*models\.example/);
    }
  });

  it('loses the credentials in its URL', () => {
    const path = '/v1/chat?version=7&gate_key=hidden-one&session=hidden-two';
    const json = toJson(traceWith({ url: `https://models.example${path}`, headers: { ':path': path } }));
    assert.doesNotMatch(json, /hidden-/);
    assert.equal(json.match(/version=7&gate_key=\[REDACTED:secret_value\]&session=/g)?.length, 2);
  });

  it("loses a HAR file's cookies and the key in its query, unless redaction is off", () => {
    const cookies = [{ name: 'sid', value: 'hidden-one', path: '/hives' }];
    const trace = traceWith({ cookies, queryString: [{ name: 'key', value: 'hidden-two' }] }, { cookies });
    assert.doesNotMatch(toJson(trace), /hidden-/);
    assert.doesNotMatch(JSON.stringify(redact(trace).value), /hidden-/);
    assert.match(toJson(trace), /"sid".*\/hives/);
    assert.equal(toJson(trace, { redact: false }).match(/hidden-/g)?.length, 3);
  });
});

describe('a request that is cut off', () => {
  const call = { id: 'a', type: 'function', function: { name: 'read_file', arguments: '{"path":".env"}' } };
  const messages = [
    ...body.messages,
    { role: 'assistant', tool_calls: [call] },
    { role: 'tool', tool_call_id: 'a', content: 'APIARY=hidden-meadow-41\nKEEPER=hidden-keeper-77\n' },
  ];
  const whole = JSON.stringify({ model: 'm', messages });
  const trace = readTrace([whole, whole.slice(0, -2)].map((text) => ({ request: { body: text }, response: reply })));

  it('loses what a run read from a secret file', () => {
    assert.match(JSON.stringify(trace.wrappers), /hidden-meadow-41/);
    assert.doesNotMatch(toJson(trace), /hidden-/);
    assert.doesNotMatch(JSON.stringify(redact(trace).value), /hidden-/);
  });
});

describe("a gateway's header", () => {
  it('is masked wherever it stands, unlike a key that is no secret', () => {
    assert.equal(redactText('curl -H "X-Gateway-Key: k7Qm2xV9pL"'), 'curl -H "X-Gateway-Key: [REDACTED:secret_value]"');
    const harmless = { 'x-idempotency-key': 'k7Qm2xV9pL', 'x-cache-key': 'k7Qm2xV9pL', xAxisKey: 'sales2024' };
    assert.deepEqual(redact(harmless).value, harmless);
  });
});
