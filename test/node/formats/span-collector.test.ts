import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { SpanCollector } from '../../../src/formats/spans/collector.ts';
import { readTrace } from '../../../src/read-trace.ts';
import type { Format } from '../../../src/read/format.ts';

describe('SpanCollector', () => {
  it('has finished its runs when flush returns, so that a reader can go on with them', () => {
    const chores: Format = {
      id: 'chores',
      detect: () => 1,
      createReader(builder) {
        const spans = new SpanCollector(builder, 'chores');
        return {
          read(record) {
            spans.add(record, { traceId: 't', id: 'a', name: 'sweep', type: 'tool', input: {}, output: 'swept' });
            return true;
          },
          flush() {
            spans.flush();
            for (const run of builder.trace.runs) run.name = `${run.toolCalls} done`;
          },
        };
      },
    };
    assert.equal(readTrace({ chore: 'sweep' }, { formats: [chores] }).runs[0]?.name, '1 done');
  });
});
