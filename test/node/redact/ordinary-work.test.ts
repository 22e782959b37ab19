import assert from 'node:assert/strict';
import { it } from 'node:test';
import { readTrace } from '../../../src/read-trace.ts';
import { Redactor } from '../../../src/redact/redactor.ts';
import { toJson } from '../../../src/render/json.ts';
import { toPullRequest } from '../../../src/report/pull-request.ts';
import { bash, session } from '../findings/sessions.ts';

const SECRET = 'Zq9x7Lm2Vb8Kd4Tn';

it('masks what configuration, webhooks and headers hold', () => {
  const key = `LS0tLS1CRUdJTi${SECRET.repeat(14)}`;
  for (const value of [
    `client-key-data: ${key}`,
    { 'client-key-data': key },
    `https://discord.com/api/webhooks/1234567890/${SECRET}-${SECRET}_${SECRET}`,
    `https://api.telegram.org/bot123456789:AA${SECRET}-${SECRET}/getMe`,
    `sb_secret_${SECRET}${SECRET}`,
    `postgres://app:p/${SECRET}@db/shop`,
    `{"X-Api-Key":["${SECRET}"]}`,
    `"password":\n  "${SECRET}"`,
    { password: { value: SECRET } },
  ])
    assert.doesNotMatch(JSON.stringify(new Redactor().value(value)), /Zq9x/);
});

it('leaves source code and test output that only speak of secrets', () => {
  for (const text of [
    'password: &str,',
    'password: "Password must be 8 characters"',
    '"password": ["This field is required."]',
    '--- PASS: TestOAuth2Login (0.00s)',
    'postgres://db:5432/shop?user=ann@corp',
  ])
    assert.equal(new Redactor().text(text), text);
});

it("does not take a search's pattern for a secret file, nor fail on odd arguments", () => {
  const log = session([
    bash("grep -A 3 'config.env' src; jq --arg k v '.item.key' a.json", 'plain output'),
    ['apply', { diff: [{ toString: 1 }] }, 'ok'],
  ]);
  assert.doesNotMatch(toJson(readTrace(log)), /REDACTED/);
});

it('masks what sed writes to a secret file, and what a summary repeats of one', () => {
  const trace = readTrace(
    session([bash(`sed -i 's/^DB=.*/DB=${SECRET}/' .env`), bash(`echo > ${SECRET}.txt; npm i a@https://h/${SECRET}`)]),
  );
  assert.doesNotMatch(toJson(trace) + toPullRequest(trace), /Zq9x/);
});

it('masks the password of a URL that a tool took as a path', () => {
  assert.doesNotMatch(toPullRequest(readTrace(session([bash(`cp a ftp://ann:${SECRET}@host/a`)]))), /Zq9x/);
});
