import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TraceBuilder } from '../../../src/model/trace-builder.ts';

test('long output goes on in a new event, at the start of a line and never inside a key', () => {
  const keysOf = (...chunks: string[]) => {
    const run = new TraceBuilder().startRun('test');
    return ['x'.repeat(1_000_001), ...chunks].map((text) => (run.begin({}), run.output('stdout', text).key));
  };
  assert.deepEqual(keysOf('same line\n', 'next\n', 'more'), [0, 0, 1, 1]);
  assert.deepEqual(keysOf('-----BEGIN PRIVATE KEY-----\n', 'abc\n'), [0, 0, 0]);
});
