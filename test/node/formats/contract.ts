// What every format owes every log. A format joins in by adding logs to test/fixtures/<format id>/.
// UPDATE_GOLDEN=1 writes the dump beside each log. Read it before committing it.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { builtInFormats } from '../../../src/formats/index.ts';
import { lazyFormats } from '../../../src/formats/lazy.ts';
import { stringifyJson } from '../../../src/json/stringify.ts';
import { TraceError } from '../../../src/model/error.ts';
import type { Trace } from '../../../src/model/trace.ts';
import { readTraceFiles } from '../../../src/read-files.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { recordsIn } from '../../../src/read/framer.ts';
import { InputReader } from '../../../src/read/input-reader.ts';
import { toJson } from '../../../src/render/json.ts';
import { check, cuts, piecesOf, readPieces } from '../read/chunks.ts';
import { dump } from './dump.ts';
import { fixtureNames, fixtureUrl, GOLDEN } from './fixtures.ts';
import { assertAccountedFor, assertLinksHold } from './invariants.ts';
import { ODD_VALUES, slotsOf } from './slots.ts';

function assertReadsOrRefuses(input: unknown) {
  let trace: Trace;
  try {
    trace = readTrace(input);
  } catch (error) {
    if (error instanceof TraceError) return;
    throw error;
  }
  trace.runs.forEach(assertLinksHold);
}

/** As the elements read: each reader is loaded once its format has been seen. */
async function readLazily(files: { name?: string; pieces: (string | Uint8Array)[] }[], format?: string) {
  const reader = new InputReader(lazyFormats, format);
  for (const { name, pieces } of files) {
    if (name !== undefined) reader.nextFile(name);
    for (const piece of pieces) {
      reader.write(piece);
      await reader.prepare(false);
    }
    await reader.prepare(true);
  }
  return reader.end();
}

function describeFixture(formatId: string, name: string) {
  const bytes = readFileSync(fixtureUrl(formatId, name));
  const text = bytes.toString();
  const sources = () => recordsIn(text)?.records ?? assert.fail('the fixture is not well-formed');
  const expected = () => dump(readTrace(text));

  describe(`${formatId}/${name}`, () => {
    it('reads as its golden dump says', () => {
      const golden = fixtureUrl(formatId, name + GOLDEN);
      if (process.env.UPDATE_GOLDEN === '1') writeFileSync(golden, expected());
      assert.equal(expected(), readFileSync(golden, 'utf8'));
      readTrace(text).runs.forEach(assertLinksHold);
    });

    it('has exactly one best format', () => {
      // A tie goes to the first in the list, so it would show in one order or the other.
      for (const formats of [builtInFormats, builtInFormats.toReversed()])
        assert.equal(readTrace(text, { formats }).format, formatId);
      assert.equal(dump(readTrace(text, { format: formatId })), expected());
    });

    it('reads the same in any chunks of bytes or text', () => {
      const whole = expected();
      for (const input of [bytes, text]) {
        assert.equal(
          dump(
            readPieces(
              piecesOf(
                input,
                Array.from({ length: input.length }, (_, at) => at),
              ),
            ),
          ),
          whole,
        );
        check(
          fc.property(cuts(input.length), (at) => assert.equal(dump(readPieces(piecesOf(input, at))), whole)),
          25,
        );
      }
    });

    it('reads the same when its reader loads on demand, whole or in chunks', async () => {
      const whole = expected();
      assert.equal(dump(await readLazily([{ pieces: [text] }])), whole);
      assert.equal(dump(await readLazily([{ pieces: [text] }], formatId)), whole);
      assert.equal(dump(await readLazily([{ pieces: text.split(/(?<=\n)/) }])), whole);
      for (const at of fc.sample(cuts(bytes.length), { seed: 1, numRuns: 5 }))
        assert.equal(dump(await readLazily([{ pieces: piecesOf(bytes, at) }])), whole);
      const exported = toJson(readTrace(text), { redact: false });
      assert.equal(dump(await readLazily([{ pieces: [exported] }])), whole);
    });

    it('reads the same among other files when readers load on demand', async () => {
      const files = [
        { name: 'notes.txt', content: 'No log.' },
        { name, content: text },
        { name: 'chat.json', content: '[{"role":"user","content":"Hello"}]' },
        { name: `copy-of-${name}`, content: text },
      ];
      const lazily = await readLazily(files.map(({ name, content }) => ({ name, pieces: [content] })));
      assert.equal(dump(lazily), dump(await readTraceFiles(files)));
    });

    it('reads the same with a byte-order mark, CRLF and blank lines', () => {
      const withoutLines = (trace: Trace) => dump({ ...trace, diagnostics: [] });
      const saved = `\uFEFF\r\n${text.replaceAll('\n', '\r\n \r\n')}`;
      for (const input of [saved, Buffer.from(saved)])
        assert.equal(withoutLines(readTrace(input)), withoutLines(readTrace(text)));
    });

    it('gives a trace or a TraceError when cut off at any byte', () => {
      for (let length = 0; length < bytes.length; length++) assertReadsOrRefuses(bytes.subarray(0, length));
    });

    it('gives a trace or a TraceError when any one value is missing or of the wrong type', () => {
      const records = sources();
      for (const [holder, key] of slotsOf(records)) {
        const original = holder[key];
        for (const odd of [undefined, ...ODD_VALUES]) {
          holder[key] = odd;
          assertReadsOrRefuses(records.length === 1 ? records[0] : records);
        }
        holder[key] = original;
      }
    });

    it('comes back whole from its JSON export', () => {
      const trace = readTrace(text);
      const again = readTrace(toJson(trace, { redact: false }));
      assert.equal(dump(again), dump(trace));
      assert.deepEqual(
        again.runs.map(({ records }) => stringifyJson(records)),
        trace.runs.map(({ records }) => stringifyJson(records)),
      );
    });

    it('accounts for every source record', () => assertAccountedFor(sources(), readTrace(text)));
  });
}

export function describeFormat(formatId: string): void {
  const names = fixtureNames(formatId);
  assert.notDeepEqual(names, [], `${formatId} has no fixtures`);
  for (const name of names) describeFixture(formatId, name);
}
