import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { secretValuesIn } from '../../../src/redact/environment.ts';
import { Redactor } from '../../../src/redact/redactor.ts';
import { KEYS, noise, OPENAI_KEY, PEM_BODY, PEM_END, PEM_START } from './secrets.ts';

const VALUE = 'correct horse battery';
const LINES = [
  ...Object.values(KEYS).map((key) => `using ${key} now`),
  `\x1b[32m${OPENAI_KEY.slice(0, 12)}\x1b[0m${OPENAI_KEY.slice(12)}`,
  '\x1b[1mpassword\x1b[0m: "two q7Zr words"',
  `postgres://me:${noise(9)}@db/x at 10.1.2.3`,
  `said ${VALUE}!`,
  `${PEM_START}\n${PEM_BODY}\n${PEM_END}`,
  `secret: |\n  ${noise(9)}\n  ${noise(9)}\nnext: 1`,
  '✓ 12 tests passed 🎉',
  '',
];

function through(chunks: string[], isIdle = false): string[] {
  const stream = new Redactor({ values: [VALUE] }).stream();
  return [...chunks.flatMap((chunk) => [stream.write(chunk), isIdle ? stream.flush() : '']), stream.end()];
}

const cut = (text: string, size: number) => text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
const anyOutput = fc
  .tuple(fc.array(fc.constantFrom(...LINES), { maxLength: 5 }), fc.constantFrom('\n', '\r\n'))
  .map(([lines, lineEnd]) => lines.join('\n').replaceAll('\n', lineEnd));

test('where the chunks are cut makes no difference', () => {
  fc.assert(
    fc.property(anyOutput, fc.integer({ min: 1, max: 90 }), (text, size) => {
      assert.equal(through(cut(text, size)).join(''), new Redactor({ values: [VALUE] }).text(text));
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('going idle at any point lets out no part of a secret, and no half of a character', () => {
  fc.assert(
    fc.property(anyOutput, fc.integer({ min: 1, max: 40 }), (text, size) => {
      const pieces = through(cut(text, size), true);
      assert.doesNotMatch(pieces.join(''), /q7Z|Tn9|correct|two|10\.1/i);
      for (const piece of pieces) assert.doesNotMatch(piece, /\p{Surrogate}/u);
    }),
    { seed: 4, numRuns: 150 },
  );
});

test('a prompt, a frame and progress go out when the stream is idle', () => {
  for (const text of ['Continue? [y/N] ', '\x1b[2J\x1b[HReady\x1b[?25h', 'Working ....']) {
    const stream = new Redactor().stream();
    assert.equal(stream.write(text) + stream.flush(), text);
  }
});

test('little is held back, even of endless lines, keys and tokens', () => {
  for (const [start, unit, shown] of [
    ['', 'word ', undefined],
    ['', '0', undefined],
    [`${PEM_START}\r\n`, `${noise(64)}\r\n`, '[REDACTED:private_key]'],
    [OPENAI_KEY, noise(20), '[REDACTED:openai_api_key]'],
  ] as const) {
    const text = start + unit.repeat(200_000 / unit.length);
    const pieces = through(cut(text, 1000));
    assert.ok((pieces.at(-1)?.length ?? 0) < 20_000);
    assert.equal(pieces.join('').trimEnd(), shown ?? text.trimEnd());
  }
});

test('a streamed secret is counted once', () => {
  const redactor = new Redactor();
  const stream = redactor.stream();
  for (const chunk of cut(`${OPENAI_KEY}\n${PEM_START}\n${PEM_BODY}\n${PEM_END}\n${OPENAI_KEY}\n`, 7))
    stream.write(chunk);
  assert.deepEqual(
    redactor.audit().map(({ count }) => count),
    [1, 1],
  );
});

test('the values of secret-named variables are picked from an environment', () => {
  const environment = {
    DB_PASSWORD: VALUE,
    CI_TOKEN: noise(12),
    PGPASSWORD: 'postgres',
    PWD: '/home/me2',
    HOME: noise(12),
  };
  assert.deepEqual(secretValuesIn(environment), [VALUE, noise(12)]);
});
