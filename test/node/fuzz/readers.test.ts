import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import * as traceglass from '../../../src/index.ts';
import type { Trace } from '../../../src/index.ts';
import { dump } from '../formats/dump.ts';
import { slotsOf } from '../formats/slots.ts';
import { check } from '../read/chunks.ts';
import { asLines, dice, mutatedLog, pick } from './mutations.ts';
import { assertSound, unlessRefused } from './verdicts.ts';

const { readTrace, toJson } = traceglass;

function useEverywhere(trace: Trace, original: Trace) {
  const outputs = ['toMermaid', 'toMarkdown', 'toText', 'toPullRequest', 'stats', 'findings', 'redact'] as const;
  for (const name of outputs) traceglass[name](trace);
  traceglass.filterTrace(trace, 'e -is:error');
  for (const run of trace.runs) {
    traceglass.diffRuns(run, original.runs[0]!);
    if (run.events.length > 1) traceglass.toText(traceglass.sliceRun(run, 1, run.events.length - 1));
  }
}

describe('a log whose values were mutated', () => {
  it('is refused, or gives a sound trace that every output takes and that its export restores', () => {
    check(
      fc.property(dice, (numbers) => {
        const { log, records } = mutatedLog(numbers);
        const trace = unlessRefused(() => readTrace(asLines(records)));
        if (trace === undefined) return;
        assertSound(trace, log);
        useEverywhere(trace, readTrace(log.text));
        assert.equal(dump(readTrace(toJson(trace, { redact: false }))), dump(trace));
        assert.deepEqual(Object.keys(Object.prototype), []);
      }),
      150,
    );
  });

  it('loses no text in silence', () => {
    check(
      fc.property(dice, (numbers) => {
        const { log, records, draw } = mutatedLog(numbers);
        const texts = slotsOf(records).filter(([holder, key]) => typeof holder[key] === 'string');
        if (texts.length === 0 || log.isExport) return;
        const [holder, key] = pick(draw, texts);
        holder[key] += 'Canary';
        const trace = unlessRefused(() => readTrace(asLines(records)));
        if (trace === undefined || trace.diagnostics.length > 0 || trace.runs.some(({ repeated }) => repeated)) return;
        assert.ok(
          toJson(trace, { redact: false }).includes('Canary'),
          `${log.name} lost ${key} of ${asLines([holder])}`,
        );
      }),
    );
  });

  it('is sound after every record when it comes live', () => {
    check(
      fc.property(dice, (numbers) => {
        const reader = new traceglass.TraceReader();
        reader.goLive();
        const { log, records } = mutatedLog(numbers);
        for (const record of records) {
          reader.add(asLines([record]));
          assertSound(reader.flush(), log);
        }
        assertSound(
          unlessRefused(() => reader.end()),
          log,
        );
      }),
    );
  });
});
