import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { unifiedDiff } from '../../../src/formats/blackbox/unified-diff.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { check } from '../read/chunks.ts';

const eventsOf = (...lines: [type: string, payload: object][]) =>
  readTrace(lines.map(([type, payload]) => ({ sessionId: 's', type, payload }))).runs[0]!.events;

describe('the diff of a snapshot', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b\n', '\n', '-- c\n', '\\'), maxLength: 30 });
  const assertApplies = (before: string, after: string) =>
    assert.equal(applyPatch(before, unifiedDiff(before, after) ?? ''), after);

  it('turns any text into any other', () => check(fc.property(text, text, assertApplies), 200));

  it('does so too for a rewrite, with the unchanged ends left out', () => {
    const rows = (word: string) => Array.from({ length: 600 }, (_, index) => `${word} ${index}\n`).join('');
    const [before, after] = ['old', 'new'].map((word) => `${rows('head')}${rows(word)}last`) as [string, string];
    assertApplies(before, after);
    assert.match(unifiedDiff(before, after)!, /^@@ -598,604 \+598,604 @@\n/);
  });
});

describe("nactograph's own recordings", () => {
  it('get the diff of each step in place of the cumulative one', () => {
    const snapshot = (content: string): [string, object] => [
      'FileSnapshot',
      { path: 'a', phase: 'after', exists: true, content, diff: `@@ -1 +1 @@\n-0\n+${content}` },
    ];
    const [, second] = eventsOf(snapshot('1\n'), snapshot('2\n'));
    assert.equal(second?.kind === 'file_change' && second.diff, '@@ -1,1 +1,1 @@\n-1\n+2\n');
  });

  it('show a placeholder as withheld, and not as contents', () => {
    const mask = '[REDACTED:secret_file]';
    const [event] = eventsOf([
      'FileSnapshot',
      { path: '.env', phase: 'after', exists: true, content: mask, diff: mask },
    ]);
    assert.ok(event?.kind === 'file_change');
    assert.deepEqual(
      [event.change, event.withheld, event.content, event.diff],
      ['modified', 'secret', undefined, undefined],
    );
  });
});
