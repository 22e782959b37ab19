import assert from 'node:assert/strict';
import { it } from 'node:test';
import { pairRuns } from '../../../src/analysis/diff/pair-runs.ts';

const runs = (ids) => [...ids].map((id) => ({ id, name: `run ${id}` }));
function paired(first, second, wantedA?, wantedB?) {
  const left = runs(first);
  const { pairs, unpaired } = pairRuns(
    { source: 'A', runs: left, wanted: wantedA },
    { source: 'B', runs: second ? runs(second) : left, wanted: wantedB },
  );
  return [...pairs, ...unpaired].map((each) => each.map(({ id }) => id).join('')).join(' ');
}

it('pairs the runs of two logs by id, and the rest in order', () => {
  assert.equal(paired('abc', 'xcyz'), 'ax by cc  z');
});

it('picks runs by id, name or number', () => {
  assert.equal(paired('abc', '', 'run b', '-1').trim(), 'bc');
  assert.equal(paired('abc', 'x', '3').trim(), 'cx');
  assert.equal(paired('ab', '', undefined, 'a').trim(), 'ba');
});

it('says which runs there are when the choice is unclear', () => {
  assert.throws(() => paired('abc', ''), /Choose a run with --run-a\. A has 3 runs: 1 \(a\), 2 \(b\), 3 \(c\)/);
  assert.throws(() => paired('a', 'xy', 'a'), /--run-b/);
  assert.throws(() => paired('ab', 'xy', '3', '1'), /There is no run "3"/);
  assert.throws(() => paired('a', ''), /only one run/);
});
