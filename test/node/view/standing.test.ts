import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readTrace } from '../../../src/read-trace.ts';
import { openingView, standingOf } from '../../../src/view/standing.ts';

function answerAfter(...failures) {
  const messages = failures.flatMap(([command, content], index) => [
    { role: 'assistant', content: [{ type: 'tool_use', id: `c${index}`, name: 'Bash', input: { command } }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: `c${index}`, content, is_error: true }] },
  ]);
  return readTrace([...messages, { role: 'assistant', content: 'Done.' }]).runs[0];
}

test('a command that only answered no leaves a run without a warning', () => {
  for (const failure of [
    ['rg --files', 'Exit code 1'],
    ['grep -E "flour|yeast" stock.txt', 'Exit code 1\n'],
    [['/bin/bash', '-lc', 'cat stock.txt | grep flour 2>&1'], 'Exit code 1'],
    ["bash -lc 'git fetch -q && git grep flour'", 'Exit code 1'],
    ['cd shop && diff a b', 'Exit code 1\n< flour'],
  ]) {
    const run = answerAfter(failure);
    assert.deepEqual([standingOf(run), openingView([run])], ['success', {}], String(failure));
  }
});

test('any other failure of a command warns', () => {
  for (const failure of [
    ['grep flour missing.txt', 'Exit code 2\nNo such file'],
    ['./bake', 'Exit code 1'],
    ['grep -q flour stock.txt && ./bake', 'Exit code 1'],
    ['./bake "a | grep b"', 'Exit code 1'],
    ['./bake && git diff', 'Exit code 1\nThe oven is cold'],
  ])
    assert.equal(standingOf(answerAfter(failure)), 'warning', String(failure));
});

test('a run opens on its failure, and not on a later search that found nothing', () => {
  const run = answerAfter(['./bake', 'Exit code 1\nThe oven is cold'], ['rg oven', 'Exit code 1']);
  assert.deepEqual([standingOf(run), openingView([run]).event], ['warning', 1]);
});
