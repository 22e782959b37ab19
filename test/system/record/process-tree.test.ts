import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { treeFromProc, treeFromPs } from '../../../src/node/record/process-tree.ts';
import { asTyped, runsTests, withoutInterpreter } from '../../../src/node/record/programs.ts';
import { SUITE } from './support.ts';

describe('the process tree', SUITE, () => {
  it('is the same by /proc and by ps', async (test) => {
    const child = spawn('sh', ['-c', 'sh -s; true']);
    test.after(() => child.stdin.end());
    child.stdin.write('echo ready\n');
    await once(child.stdout, 'data');
    for (const tree of [treeFromProc, treeFromPs]) {
      const found = (await tree(child.pid!).look())?.map(({ parent, words }) => [parent, words.join(' ')]);
      assert.deepEqual(found, [
        [undefined, 'sh -c sh -s; true'],
        [child.pid, 'sh -s'],
      ]);
    }
  });

  it('names programs as they were typed', () => {
    assert.deepEqual(withoutInterpreter(['/usr/bin/env', 'node', '/usr/bin/npm', 'test']), ['npm', 'test']);
    assert.deepEqual(withoutInterpreter(['node', 'bin/build.js']), ['node', 'bin/build.js']);
    assert.deepEqual(asTyped(['npx', '-y', '@openai/codex', 'exec']), ['codex', 'exec']);
    const tests = [['npm test'], ['node', '--test', 'a.js'], ['python3', '-m', 'pytest'], ['node', '/a/vitest.mjs']];
    assert.deepEqual(tests.filter(runsTests), tests);
    assert.deepEqual([['npm install'], ['sh', '-c', 'make; npm test'], ['node', 'test.js']].filter(runsTests), []);
  });
});
