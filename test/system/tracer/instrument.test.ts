import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { CHECKOUT, CLI, ESM, Project } from './project.ts';

const SOURCES = {
  'src/main.ts': `import { double } from './lib'; import { half } from '~/skipped.js'; import data from './data.json';
    console.log(double(half(data.value))); double(NaN);`,
  'src/lib/index.ts':
    "export function double(value: number) {\n  if (!value) throw new Error('none');\n  return 2 * value;\n}",
  'src/skipped.ts': 'export const half = (value: number) => value / 2;',
  'src/data.json': '{ "value": 42 }',
};
const tsconfig = (module: string) =>
  JSON.stringify({ compilerOptions: { module, paths: { '~/*': ['./src/*'] } }, include: ['src'] });

describe('traceglass instrument', { concurrency: 2 }, () => {
  for (const [kind, manifest, module] of [
    ['an ES module', ESM, 'nodenext'],
    ['a CommonJS', {}, 'commonjs'],
    ["a bundler's", {}, 'esnext'],
  ] as const) {
    it(`makes ${kind} project run as it is, with nothing installed`, async () => {
      const project = new Project({ ...manifest, ...SOURCES, 'tsconfig.json': tsconfig(module) });
      const built = await project.succeed([
        CLI,
        'instrument',
        '--outDir',
        'out',
        '--exclude',
        '**/skipped.ts',
        '--verbose',
      ]);
      assert.match(built.stderr, /src\/skipped\.ts: compiled only[^]*Instrumented 1 function in 1 file/);
      const { stdout, stderr } = await project.node(['--enable-source-maps', 'out/main.js']);
      assert.equal(stdout, '42\n');
      assert.match(stderr, /Error: none\n.*src.lib.index\.ts:2:21/);
      assert.doesNotMatch(stderr, /Warning/);
      assert.deepEqual(project.tree(), ['double(21)', 'double(NaN)']);
    });
  }

  it('uses the installed runtime, and writes what it can when a file is broken', async () => {
    const project = new Project({
      ...SOURCES,
      'src/broken.ts': '\nconst = 1;',
      'tsconfig.json': tsconfig('commonjs'),
    }).install('traceglass');
    const { status, stderr } = await project.node([CLI, 'instrument']);
    assert.equal(status, 2);
    assert.match(stderr, /broken\.ts:2:7: /);
    assert.equal(existsSync(project.path('.instrumented/node_modules')), false);
    await project.node(['.instrumented/main.js']);
    assert.deepEqual(project.tree(), ['half(42)', 'double(21)', 'double(NaN)']);
  });

  it('never writes among the sources', async () => {
    const project = new Project({ ...SOURCES, 'tsconfig.json': tsconfig('commonjs') });
    for (const outDir of ['.', 'src', 'src/lib']) {
      const { status, stderr } = await project.node([CLI, 'instrument', '--outDir', outDir]);
      assert.equal(status, 2);
      assert.match(stderr, /Choose a folder of its own/);
    }
  });
});

describe('traceglass/vite', () => {
  it('traces what vitest runs, in processes and in threads', async () => {
    const project = new Project({
      ...ESM,
      ...SOURCES,
      'vitest.config.js': "import { traceglass } from 'traceglass/vite'; export default { plugins: [traceglass()] };",
      'src/lib.test.ts': `import { expect, test, vi } from 'vitest'; import { double } from './lib';
        test('doubles', () => { vi.useFakeTimers(); expect(double(2)).toBe(4); });`,
    });
    project.install('traceglass').install('vitest');
    for (const pool of ['forks', 'threads'])
      await project.succeed([join(CHECKOUT, 'node_modules/vitest/vitest.mjs'), 'run', '--pool', pool]);
    assert.deepEqual(
      project.calls().map(({ exit }) => [exit.fnId, exit.outcome.value]),
      Array(2).fill(['src/lib/index.ts#-#double#L1C1', 4]),
    );
  });
});
