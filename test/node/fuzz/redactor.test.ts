import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import * as traceglass from '../../../src/index.ts';
import { slotsOf } from '../formats/slots.ts';
import { check, cuts, piecesOf } from '../read/chunks.ts';
import { KEYS, noise, PEM_BODY, PEM_END, PEM_START } from '../redact/secrets.ts';
import { asLines, dice, drawFrom, LOGS, mutatedLog, mutateText, pick } from './mutations.ts';
import { unlessRefused } from './verdicts.ts';

const { readTrace, redactText, Redactor } = traceglass;

const SECRETS = [
  ...Object.values(KEYS),
  `${PEM_START}\n${PEM_BODY}\n${PEM_END}`,
  `postgres://app:${noise(24)}@db.example.com/shop`,
  `Authorization: Bearer ${noise(30)}`,
  `DB_PASSWORD=${noise(18)}`,
  `{"client_secret": "${noise(18)}"}`,
];
const TRACE_OF_A_SECRET = new RegExp(noise(10), 'i');
const SYNTAX = [
  ...'"\'\\=:@/ \n\r{}$',
  '\x1b[31m',
  '\x1b[',
  'password',
  'token: ',
  'Bearer ',
  'sk-',
  '://',
  '[REDACTED:',
];

/** Damaged text with one whole secret on a line of its own. */
const texts = dice.map((numbers) => {
  const { draw, hasMore } = drawFrom(numbers);
  const { text } = pick(draw, LOGS);
  const from = draw(text.length);
  const secret = pick(draw, SECRETS);
  let around = text.slice(from, from + 200);
  while (hasMore()) around = mutateText(around, draw, SYNTAX);
  const middle = around.length >> 1;
  return `${around.slice(0, middle)}\n${secret}\n${around.slice(middle)}`;
});

describe('a secret among mutations', () => {
  it('is masked whatever text surrounds it, whole or in chunks', () => {
    check(
      fc.property(texts, cuts(400), (text, at) => {
        assert.doesNotMatch(redactText(text), TRACE_OF_A_SECRET);
        const stream = new Redactor().stream();
        const streamed = piecesOf(text, at).map((piece) => stream.write(piece as string));
        assert.doesNotMatch(streamed.join('') + stream.end(), TRACE_OF_A_SECRET);
      }),
    );
  });

  it('reaches no output from any string or key of a log', () => {
    check(
      fc.property(dice, (numbers) => {
        const { records, draw } = mutatedLog(numbers);
        const slots = slotsOf(records).filter(([holder, key]) => typeof holder[key] === 'string');
        if (slots.length === 0) return;
        const [holder, key] = pick(draw, slots);
        const secret = pick(draw, SECRETS);
        const place = Array.isArray(holder) ? 0 : draw(4);
        if (place === 3) holder[secret] = holder[key];
        else holder[key] = [secret, `${secret}\n${holder[key]}`, `${holder[key]}\n${secret}`][place];
        const trace = unlessRefused(() => readTrace(asLines(records)));
        if (trace === undefined) return;
        for (const name of ['toMermaid', 'toMarkdown', 'toText', 'toJson', 'toPullRequest'] as const)
          assert.doesNotMatch(traceglass[name](trace, { maxLen: 500 }), TRACE_OF_A_SECRET, `${name} at "${key}"`);
        assert.doesNotMatch(JSON.stringify(traceglass.findings(trace)), TRACE_OF_A_SECRET);
      }),
      200,
    );
  });
});
