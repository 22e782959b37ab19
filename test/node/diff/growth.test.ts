import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { TraceReader } from '../../../src/index.ts';
import { finish } from '../../../src/model/steps.ts';
import { AttemptRows } from '../../../src/view/attempt-rows.ts';
import { SortedRuns } from '../../../src/view/run-order.ts';
import { anthropicLog, boundaryLog, chat } from './logs.ts';
import { SEEDED } from '../render/conversations.ts';

const seeded = { ...SEEDED, numRuns: 40 };

function* growing(records, format, step = 1) {
  const reader = new TraceReader({ format });
  for (const [index, record] of records.entries()) {
    reader.add(record);
    if (index % step === 0) yield reader.flush();
  }
}

function assertRowsKeepUp(records, format, step) {
  const outline = (timeline, run) => ({
    rows: timeline.rows.map(({ type, attempt, event, group }) =>
      [type, attempt?.group, attempt?.number, event?.key, group?.length].join(),
    ),
    places: run.events.map(({ key }) => timeline.indexOf(key)),
  });
  let kept;
  let builds = 0;
  for (const {
    runs: [run],
  } of growing(records, format, step)) {
    if (run === undefined) continue;
    if (!kept?.grow()) [kept, builds] = [finish(AttemptRows.of(run)), builds + 1];
    assert.deepEqual(outline(kept, run), outline(finish(AttemptRows.of(run)), run));
  }
  assert.ok(builds === 1 || builds === 2);
}

it('grows the rows of attempts to what building them anew gives', () => {
  const call = fc.tuple(
    fc.constantFrom('a', 'b', 'c'),
    fc.record({ command: fc.constantFrom('x', 'y') }),
    fc.constant('out'),
    fc.boolean(),
  );
  fc.assert(
    fc.property(fc.array(call, { maxLength: 12 }), fc.integer({ min: 1, max: 5 }), (calls, step) => {
      const log = anthropicLog(calls).map((message) =>
        message.content[0].type === 'tool_use'
          ? { ...message, content: [{ type: 'text', text: 'Again.' }, ...message.content] }
          : message,
      );
      assertRowsKeepUp(log, 'anthropic', step);
    }),
    seeded,
  );
  for (const step of [1, 4]) assertRowsKeepUp(boundaryLog('a', ['1', '2', '3']), 'boundary', step);
});

it('lists each group of attempts where it began', () => {
  const shell = (command, fails) => ['sh', { command }, 'out', fails];
  const { rows } = finish(AttemptRows.of(chat([shell('build', true), shell('lint', true), shell('build', false)])));
  assert.equal(
    rows.map(({ type, event }) => event?.key ?? type).join(' '),
    'group attempt 1 2 wait attempt 5 6 changes group attempt 3 4',
  );
});

it('keeps growing runs sorted', () => {
  const logs = [3, 1, 4, 2].map((count) => boundaryLog(`r${count}`, Array(count).fill('1')));
  const records = logs[2].flatMap((_, index) => logs.flatMap((log) => log[index] ?? []));
  let kept;
  for (const { runs } of growing(records, 'boundary')) {
    assert.ok((kept ??= finish(SortedRuns.of(runs, 'attempts', true))).grow());
    assert.deepEqual(
      kept.runs.map(({ id }) => id),
      finish(SortedRuns.of(runs, 'attempts', true)).runs.map(({ id }) => id),
    );
  }
  assert.deepEqual(
    kept.runs.map(({ id }) => id),
    ['r4', 'r3', 'r2', 'r1'],
  );
});
