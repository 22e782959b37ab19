import assert from 'node:assert/strict';
import { test } from 'node:test';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import { readTrace, readTraceStream, toText, TraceError, TraceReader } from '../../../src/index.ts';
import { GzipStream } from '../../../src/read/gzip.ts';
import { ByteDecoder } from '../../../src/read/byte-decoder.ts';

const lines = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, at) => `{"role":"user","content":"crêpe ${(from + at) ** 5}"}\n`).join('');
const LOG = lines(0, 40);

function withFileName(archive: Buffer): Buffer {
  const header = Buffer.from(archive.subarray(0, 10));
  header[3] = 8;
  return Buffer.concat([header, Buffer.from('kitchen.jsonl\0'), archive.subarray(10)]);
}

const ARCHIVES = {
  plain: gzipSync(LOG),
  stored: gzipSync(LOG, { level: 0 }),
  'fixed codes': gzipSync(LOG, { strategy: constants.Z_FIXED }),
  named: withFileName(gzipSync(LOG)),
  'three members': Buffer.concat([gzipSync(lines(0, 9)), gzipSync(''), withFileName(gzipSync(lines(9, 40)))]),
};

function* piecesOf(bytes: Uint8Array, size: number) {
  for (let start = 0; start < bytes.length; start += size)
    yield* [bytes.subarray(start, start + size), new Uint8Array()];
}

for (const [name, archive] of Object.entries(ARCHIVES)) {
  test(`gzip (${name}) reads the same whole and in any chunks`, async () => {
    const traces = [readTrace(archive), readTrace(new Uint8Array(archive).buffer)];
    for (const size of [1, 2, 3, 7, 11, 64, 500]) traces.push(await readTraceStream(piecesOf(archive, size)));
    for (const trace of traces) assert.deepEqual([toText(trace), trace.diagnostics], [toText(readTrace(LOG)), []]);
  });
}

test('an archive cut at any byte gives the lines that it holds, and says that it is cut', () => {
  for (const archive of [ARCHIVES.plain, ARCHIVES['fixed codes']]) {
    for (let length = 2; length < archive.length; length++) {
      const cut = archive.subarray(0, length);
      // The inflater looks a few bytes ahead.
      const held =
        gunzipSync(cut.subarray(0, Math.max(2, length - 8)), { finishFlush: constants.Z_SYNC_FLUSH })
          .toString()
          .split('\n').length - 1;
      try {
        const { runs, diagnostics } = readTrace(cut);
        assert.ok((runs[0]?.events.length ?? 0) >= held, `at ${length}`);
        assert.match(diagnostics[0]?.message ?? '', /gzip archive is cut off/);
      } catch (error) {
        assert.ok(error instanceof TraceError && held === 0, `at ${length}: ${String(error)}`);
        assert.match(error.message, /gzip archive is cut off/);
      }
    }
  }
});

test('a changed byte that still unpacks is reported as damage', () => {
  const archive = Buffer.from(ARCHIVES.stored);
  archive.write('g', archive.indexOf('crêpe'));
  const { runs, diagnostics } = readTrace(archive);
  assert.equal(runs[0]?.events.length, 40);
  assert.match(diagnostics[0]?.message ?? '', /gzip archive .*damaged/);
});

test('what follows an archive does not cost its content', () => {
  const { runs, diagnostics } = readTrace(Buffer.concat([ARCHIVES.plain, Buffer.from('and a postscript')]));
  assert.deepEqual([runs[0]?.events.length, diagnostics.length], [40, 1]);
});

test('archives and plain messages can follow each other', () => {
  const reader = new TraceReader();
  for (const message of [gzipSync(lines(0, 2)), Buffer.from(lines(2, 3)), gzipSync(lines(3, 5))]) reader.add(message);
  assert.equal(toText(reader.end()), toText(readTrace(lines(0, 5))));
});

test('size is counted as it unpacks, so a limit stops the work early', () => {
  let size = 0;
  const decoder = new ByteDecoder(
    (bytes) => {
      if ((size += bytes) > 1e6) throw new TraceError('too large');
    },
    { GzipStream },
  );
  assert.throws(() => [...decoder.decode(gzipSync(Buffer.alloc(6e7, ' ')))], /too large/);
  assert.ok(size < 2e7);
});

const TURNS = gzipSync('{"role":"user","content":"%"}\n'.replace('%', 'again '.repeat(160)).repeat(1000));

test('an archive that expands far is measured first, so that little of it is read before a refusal', () => {
  let [size, read] = [0, 0];
  const decoder = new ByteDecoder(
    (bytes) => {
      if ((size += bytes) > 4e7) throw new TraceError('too large');
    },
    { GzipStream },
  );
  assert.throws(() => {
    for (let member = 0; member < 50; member++) for (const text of decoder.decode(TURNS)) read += text.length;
  }, /too large/);
  assert.ok(read < 8e6, `${read} characters were read`);
});

test('such an archive is read whole if it is within the limit', async () => {
  const archive = Buffer.concat([...Array.from({ length: 12 }, () => TURNS), gzipSync(lines(0, 1))]);
  for (const { runs, diagnostics } of [readTrace(archive), await readTraceStream(piecesOf(archive, 5000))])
    assert.deepEqual(
      [runs[0]?.events.length, runs[0]?.records.at(-1), diagnostics],
      [12_001, JSON.parse(lines(0, 1)), []],
    );
});
