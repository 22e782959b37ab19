import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { CHECKOUT, CLI, ESM, Project } from './project.ts';

const WORKLOAD = String.raw`
import * as z from './zod/v4/classic/external.js';
import { z as z3 } from './zod/v3/index.js';
import { applyPatches, createDraft, current, enableMapSet, enablePatches, finishDraft, original, produce, produceWithPatches } from './immer/immer';

const print = (value: unknown) => console.dir(value, { depth: 9 });
const inputs = [
  { name: ' Ada ', email: 'ada@example.com', age: '36', tags: new Set(['a']), shape: { kind: 'square', side: 2 }, children: [{ id: 1, children: [] }] },
  { name: '', email: 'none', age: 'x', tags: [], shape: { kind: 'blob' }, children: [{ id: 1, children: [{ id: 'two' }] }] },
  null,
];
for (const lib of [z, z3] as any[]) {
  const tree = lib.lazy(() => lib.object({ id: lib.number().int(), children: lib.array(tree) }));
  const shapes = [lib.object({ kind: lib.literal('square'), side: lib.number().positive() }), lib.object({ kind: lib.literal('dot') })];
  const person = lib.object({
    name: lib.string().trim().min(1), email: lib.string().email(), age: lib.coerce.number().transform((age: number) => age + 1),
    tags: lib.set(lib.string()), shape: lib.discriminatedUnion('kind', shapes), children: lib.array(tree), role: lib.enum(['a', 'b']).default('a'),
  });
  const checked = person.refine(async ({ age }: any) => (await null, age > 40), 'too young');
  for (const input of inputs) {
    const results = [person.safeParse(input), person.partial().safeParse(input), await checked.safeParseAsync(input)];
    print(results.map(({ data, error }) => data ?? error.issues));
  }
}
print(z.toJSONSchema(z.object({ id: z.uuid(), pair: z.tuple([z.string(), z.boolean().optional()]) })));

enableMapSet();
enablePatches();
let state: any = { todos: [], byId: new Map(), seen: new Set() };
for (let step = 0; step < 12; step++) {
  const [next, patches, inverse] = produceWithPatches(state, (draft: any) => {
    draft.todos.push({ step, done: false });
    draft.todos[step >> 1].done = true;
    draft.byId.set(step % 5, { step });
    draft.seen.add(step % 3);
    if (step % 4 === 3) draft.todos.reverse().pop();
  });
  print([patches, applyPatches(next, inverse), next.todos === state.todos, Object.isFrozen(next.todos)]);
  state = next;
}
const draft = createDraft(state);
delete draft.seen;
print([current(draft), original(draft) === state, finishDraft(draft), produce(state, () => {}) === state]);
try { draft.todos; } catch (error) { print(String(error)); }
`;

/** Reading, building, redacting and rendering. "npm run test:traced" runs them all. */
const CORE_TEST = 'test/node/api/tracegram.test.ts';

describe('real code, instrumented', { concurrency: 2 }, () => {
  it('gives the same results over zod and immer', async () => {
    const project = new Project({ ...ESM, 'main.ts': WORKLOAD });
    for (const name of ['zod', 'immer'])
      cpSync(join(CHECKOUT, 'node_modules', name, 'src'), project.path(name), {
        recursive: true,
        filter: (path) => !/[\\/](?:tests|benchmarks)$/.test(path),
      });
    await build({
      entryPoints: [project.path('main.ts')],
      outfile: project.path('plain/main.js'),
      bundle: true,
      format: 'esm',
      platform: 'node',
      logLevel: 'error',
    });
    const plain = await project.succeed(['plain/main.js']);
    const traced = await project.succeed([CLI, 'trace', '--', process.execPath, 'main.ts'], {
      TRACEGLASS_MAX_VALUES: '50',
      TRACEGLASS_MAX_CALLS: '10',
    });
    assert.match(plain.stdout, /too young[^]*revoked/);
    assert.equal(traced.stdout, plain.stdout);
    project.write('tsconfig.json', '{ "files": ["main.ts"] }');
    await project.succeed([CLI, 'instrument']);
    const built = await project.succeed(['.instrumented/main.js'], {
      LIBTRACE_DIR: 'built',
      TRACEGLASS_MAX_CALLS: '3',
    });
    assert.equal(built.stdout, plain.stdout);
    const calls = project.calls();
    for (const name of ['zod/v3', 'zod/v4', 'immer'])
      assert.ok(calls.filter(({ enter }) => enter.fnId.startsWith(name)).length > 300, name);
    assert.ok(calls.every(({ exit }) => exit !== undefined));
  });

  it("passes this project's own tests", async () => {
    const folder = new Project().path('traces');
    const env = {
      ...process.env,
      NODE_TEST_CONTEXT: undefined,
      TRACEGLASS_MAX_CALLS: '5',
      TRACEGLASS_MAX_VALUES: '100',
    };
    const command = [
      CLI,
      'trace',
      '--dir',
      folder,
      '--include',
      'src',
      '--',
      process.execPath,
      '--test-reporter=tap',
      CORE_TEST,
    ];
    const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: CHECKOUT, env });
    assert.match(stdout, /# pass [1-9]/);
    assert.ok(readdirSync(folder).length > 100);
  });
});
