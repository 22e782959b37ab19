import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { stringifyJson } from '../../../src/json/stringify.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { Framer } from '../../../src/read/framer.ts';
import { dump } from '../formats/dump.ts';
import { check, cuts, piecesOf, readPieces } from '../read/chunks.ts';
import { asLines, dice, drawFrom, LOGS, mutateText, pick, recordsOf } from './mutations.ts';
import { assertSound, unlessRefused } from './verdicts.ts';

function frame(text: string) {
  const found = { records: [] as string[], problems: 0 };
  const framer = new Framer({
    record: (value) => void found.records.push(stringifyJson(value)),
    problem: () => void found.problems++,
  });
  framer.write(text);
  framer.end();
  return found;
}

const LINE_LOGS = LOGS.map(recordsOf).filter(({ length }) => length > 3);

describe('a log whose text was mutated', () => {
  it('gives the same answer whole and in chunks of bytes', () => {
    check(
      fc.property(dice, cuts(3000), (numbers, at) => {
        const { draw, hasMore } = drawFrom(numbers);
        const log = pick(draw, LOGS);
        let { text } = log;
        while (hasMore()) text = mutateText(text, draw);
        const bytes = Buffer.from(text);
        const whole = unlessRefused(() => readTrace(bytes.toString()));
        const chunked = unlessRefused(() => readPieces(piecesOf(bytes, at)));
        assertSound(whole, log);
        assert.equal(chunked && dump(chunked), whole && dump(whole));
      }),
    );
  });

  it('loses only its damaged line, and says so', () => {
    check(
      fc.property(dice, (numbers) => {
        const { draw, hasMore } = drawFrom(numbers);
        const lines = asLines(pick(draw, LINE_LOGS)).trimEnd().split('\n');
        const index = draw(lines.length);
        let damaged = lines[index]!;
        while (hasMore()) damaged = mutateText(damaged, draw);
        if (damaged.replaceAll('data:', '').trim() === '') return;
        const { records, problems } = frame(lines.with(index, damaged).join('\n'));
        for (const line of lines.toSpliced(index, 1)) assert.ok(records.includes(line), `lost after: ${damaged}`);
        assert.ok(problems > 0 || records.length >= lines.length, `nothing was said of: ${damaged}`);
      }),
    );
  });

  it('is never taken for whole when its gzip is damaged', () => {
    check(
      fc.property(dice, (numbers) => {
        const { draw } = drawFrom(numbers);
        const { text } = pick(draw, LOGS);
        const packed = gzipSync(text);
        const at = draw(packed.length);
        packed[at]! ^= 1 << draw(8);
        const trace = unlessRefused(() => readTrace(draw(2) ? packed : packed.subarray(0, at)));
        if (trace?.diagnostics.length === 0) assert.equal(dump(trace), dump(readTrace(text)));
      }),
    );
  });
});
