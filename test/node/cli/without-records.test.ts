import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { lazyFormats } from '../../../src/formats/lazy.ts';
import { readTrace, stats, toMermaid, toText, type Trace } from '../../../src/index.ts';
import { findFiles } from '../../../src/node/cli/input-files.ts';
import { readLogs } from '../../../src/node/cli/read-logs.ts';

const FIXTURES = 'test/fixtures';
const read = (path: string) => readLogs(findFiles([path]), { formats: lazyFormats, withoutRecords: true });
const outputsOf = (trace: Trace) => [stats(trace), toText(trace), toMermaid(trace)];

test('every log is counted and shown the same without its records', async () => {
  const goldens = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.golden.txt'),
  );
  assert.ok(goldens.length > 50);
  for (const path of goldens.map((name) => join(FIXTURES, name.replace('.golden.txt', ''))))
    assert.deepEqual(outputsOf(await read(path)), outputsOf(readTrace(readFileSync(path))), path);
});

test('a log of one record a run keeps none of them', async () => {
  const { runs } = await read(join(FIXTURES, 'openai-chat/fine-tuning.jsonl'));
  assert.deepEqual([...new Set(runs.flatMap(({ records }) => records))], [null]);
});
