import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { readTraceFiles } from '../../../src/read-files.ts';
import { readTrace, TraceReader } from '../../../src/read-trace.ts';
import { onlyRun } from '../formats/logs.ts';
import { spansOf, treeOf } from '../formats/span-trees.ts';

const text = readFileSync(new URL('../../../demo/examples/function-trace.jsonl', import.meta.url), 'utf8');
const records = text
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line));

describe("the tracer's lines", () => {
  const run = onlyRun(records);

  it('give spans their times, names and named arguments', () => {
    const spans = spansOf(run);
    assert.ok(spans.every(({ time, duration }) => time !== undefined && duration !== undefined));
    assert.ok(treeOf(run).includes('weekend > hire > Booking.confirm > get Booking.cents > priceOf'));
    const add = spans.find(({ name }) => name === 'Booking.add');
    assert.deepEqual(
      [add?.service, (add?.input as { arguments: unknown }).arguments],
      ['Booking', { item: 'tent', quantity: 1 }],
    );
  });

  it('make the same tree from a file for each function, and line by line', async () => {
    const files = [...new Set(records.map(({ json }) => json.fnId))].sort().map((name) => ({
      name,
      content: records
        .filter(({ json }) => json.fnId === name)
        .map((record) => JSON.stringify(record))
        .join('\n'),
    }));
    const reader = new TraceReader();
    for (const record of records) {
      reader.add(record);
      reader.flush();
    }
    for (const { runs } of [await readTraceFiles(files), reader.end()])
      assert.deepEqual(runs.map(treeOf), [treeOf(run)]);
  });

  it('keep apart runs that are written into one file at once', () => {
    const other = JSON.parse(JSON.stringify(records).replace(/"(callId|parentId|runId)":"/g, '$&1'));
    const { runs } = readTrace(records.flatMap((record, index) => [record, other[index]]));
    assert.deepEqual(runs.map(treeOf), [treeOf(run), treeOf(run)]);
  });
});
