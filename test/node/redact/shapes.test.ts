import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { redactText, redactValue } from '../../../src/index.ts';
import { noise } from './secrets.ts';

const digest = (seed: unknown, encoding: 'base64' | 'hex' = 'base64') =>
  createHash('sha512').update(String(seed)).digest(encoding);

test('four variables are masked under their own names, whatever the value', () => {
  for (const name of ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'GITHUB_TOKEN', 'OPENAI_API_KEY']) {
    const mask = `[REDACTED:${name.toLowerCase()}]`;
    assert.equal(redactText(`export ${name}=abc123 && go`), `export ${name}=${mask} && go`);
    assert.equal(redactText(`${name} = "${digest(1)}"`), `${name} = "${mask}"`);
    for (const value of ['$OTHER', '${{ secrets.TOKEN }}', 'os.environ["X"]', 'process.env.X', '<key>', '\nNEXT=1'])
      assert.equal(redactText(`${name}=${value}`), `${name}=${value}`);
  }
});

test('nearly every random token of 40 characters is masked', () => {
  const missed = Array.from({ length: 2000 }, (_, seed) => digest(seed).slice(0, 40)).filter(
    (token) => redactText(`got ${token}.`) !== 'got [REDACTED:long_base64].',
  );
  assert.ok(missed.length <= 10, missed.join('\n'));
  const wrapped = `${noise(76)}\n${noise(76)}\nq7Zr==`;
  assert.equal(redactText(`${wrapped}\ndone`), '[REDACTED:long_base64]\ndone');
  assert.equal(redactText(`\x1b[1;32m${noise(44)}\x1b[2A`), '\x1b[1;32m[REDACTED:long_base64]\x1b[2A');
});

test('hashes, paths, names, versions and media stay whole', () => {
  for (const text of [
    digest(1, 'hex'),
    `"integrity": "sha512-${digest(2)}"`,
    `example.org/mod v1.2.0 h1:${digest(3).slice(0, 43)}=`,
    '/Users/Someone/Library/Developer/Xcode/DerivedData/App2/Build/Products',
    `/var/folders/zz/${noise(30)}/T/build`,
    'AbstractSingletonProxyFactoryBeanDefinitionParser2Test',
    `call_${noise(48)}`,
    `data:image/png;base64,q7%2F${noise(50)}%2B${noise(50)} https://example.org/play#code/${noise(50)}`,
    '"rule-1password": "12.0.0"',
    `{"type":"image","data":"${noise(600)}"}`,
    `iVBORw0KGgo${noise(65)}\n${noise(76)}\n`,
    `-----BEGIN CERTIFICATE-----\n${noise(64)}\n${noise(64)}\n`,
    'curand==10.3.5.147 lib-10.2.0.1 Browser/10.0.0.1 version 10.1.2.3 10.0.19041.1 1.10.0.0.1 v10.0.0.1',
    '172.32.0.1 110.0.0.1 127.0.0.1 8.8.8.8 10.0.0.0/8 10.0.0.256',
    'http://localhost:3000/?page=2 http://localhost:3000/?token=$TOKEN',
  ])
    assert.equal(redactText(text), text);
  const data = [
    { input_audio: { data: noise(900) } },
    { type: 'response.audio.delta', delta: noise(900) },
    { signature: digest(4), traceId: noise(44), encrypted_content: noise(300), appVersion: '10.1.2.3' },
    { anything: noise(20_000) },
  ];
  assert.equal(redactValue(data), data);
});

test('private addresses and local URLs with a token are masked', () => {
  assert.equal(
    redactText('ssh me@10.0.12.7; http://172.31.0.1:80/a, "192.168.1.20".'),
    'ssh me@[REDACTED:private_ip]; http://[REDACTED:private_ip]:80/a, "[REDACTED:private_ip]".',
  );
  for (const url of ['http://localhost:8888/lab?token=abc', 'https://127.0.0.1/?a=1&secret=abc'])
    assert.equal(redactText(`Open ${url}&b=2 now`), 'Open [REDACTED:localhost_url_token]&b=2 now');
});

test('an argument is known by the name of its parameter', () => {
  const { args } = redactValue({ params: ['user', 'password', '...apiKeys'], args: ['ann', 'swordfish', 'a1', 'b2'] });
  assert.deepEqual(args, ['ann', ...Array(3).fill('[REDACTED:secret_value]')]);
});
