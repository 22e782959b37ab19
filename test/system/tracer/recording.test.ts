import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { describe, it } from 'node:test';
import { CLI, ESM, Project, REGISTER } from './project.ts';

const MATH = `let offset = 10;
const seen = new Set<number>();
export function addWithOffset(a: number, b: number): number { seen.add(a); return a + b + offset++; }
export const sort = (items: number[]) => items.sort();
export class Calculator {
  #total = 0;
  add(amount: number) { this.#total += amount; }
}`;

const ADD = 'const add = (a, b) => a + b; for (let i = 0; i < 500; i++) add(i, 1);';
const finished = (project: Project) => project.calls().filter(({ name, exit }) => name === 'add' && exit).length;

describe('traceglass trace', { concurrency: 2 }, () => {
  it("writes libtrace's files, privately, and gives the program's status", async () => {
    const project = new Project({
      ...ESM,
      'src/math.ts': MATH,
      'app.ts': `import { addWithOffset, sort, Calculator } from './src/math.js';
        console.log(addWithOffset(1, 2)); sort([2, 1]); new Calculator().add(5); process.exit(3);`,
    });
    const { status, stdout, stderr } = await project.node([
      CLI,
      'trace',
      '-o',
      'report.html',
      '--',
      process.execPath,
      'app.ts',
    ]);
    assert.deepEqual({ status, stdout }, { status: 3, stdout: '13\n' });
    assert.match(stderr, /Recorded .* in \.libtrace/);
    assert.match(project.read('report.html'), /^<!doctype html>/i);
    const files = [
      'src_math.ts_-_addWithOffset_L3C1.jsonl',
      'src_math.ts_-_sort_L4C21.jsonl',
      'src_math.ts_Calculator_add_L7C3.jsonl',
    ];
    assert.deepEqual(readdirSync(project.path('.libtrace')).sort(), ['.gitignore', ...files]);
    assert.equal(project.read('.libtrace/.gitignore'), '*\n');
    assert.deepEqual(
      ['', files[0]].map((name) => statSync(project.path(`.libtrace/${name}`)).mode & 0o777),
      [0o700, 0o600],
    );

    const [add, sort, method] = project.calls();
    const { callId, runId, timeUs, ...enter } = add.enter;
    assert.deepEqual(enter, {
      type: 'enter',
      fnId: 'src/math.ts#-#addWithOffset#L3C1',
      thisArg: undefined,
      thisArgType: 'undefined',
      args: [1, 2],
      argsTypes: ['number', 'number'],
      params: ['a', 'b'],
      env: { seen: new Set(), offset: 10 },
      envTypes: ['unknown', 'number'],
      root: '..',
    });
    assert.ok(Math.abs(timeUs / 1000 - Date.now()) < 3_600_000 && add.exit.timeUs >= timeUs);
    assert.deepEqual([add.exit.outcome.value, add.exit.env], [13, { seen: new Set([1]), offset: 11 }]);
    assert.deepEqual([sort.enter.args, sort.exit.outcome.value], [[[2, 1]], [1, 2]]);
    assert.deepEqual([method.enter.thisArg, method.exit.thisArg], [{ '#total': 0 }, { '#total': 5 }]);
  });

  it('follows a program into its workers and child processes, with ids that do not collide', async () => {
    const project = new Project({
      'main.cjs': `const { Worker, isMainThread, parentPort } = require('node:worker_threads'); ${ADD}
        if (!isMainThread) { parentPort.postMessage(0); for (;;); }
        else if (!process.argv[2]) {
          const worker = new Worker(__filename).on('message', () => worker.terminate());
          require('node:child_process').fork(__filename, ['child']);
        }`,
    });
    const env = { LIBTRACE_DIR: 'traces', LIBTRACE_GROUP_BY_FUNC: 'FALSE' };
    const { stderr } = await project.succeed([CLI, 'trace', '--', process.execPath, 'main.cjs'], env);
    assert.match(stderr, /traceglass view traces/);
    assert.deepEqual(readdirSync(project.path('traces')).sort(), ['.gitignore', 'trace.jsonl']);
    assert.equal(project.calls('traces').filter(({ name }) => name === 'add').length, 1500);
    const { stdout } = await project.succeed([CLI, 'stats', '--json', 'traces/trace.jsonl']);
    assert.deepEqual([JSON.parse(stdout).runs, JSON.parse(stdout).spans], [3, 1501]);
  });

  it('runs a CommonJS TypeScript project, with aliases and JSON, and reports errors at their source', async () => {
    const project = new Project({
      'tsconfig.json':
        '{ /* as tsc writes it */ "compilerOptions": { "module": "commonjs", "paths": { "@/*": ["./lib/*"] }, } }',
      'lib/index.ts':
        "import data from './data.json';\n\nexport function fail(): never {\n  throw new Error(data.text + typeof __dirname);\n}",
      'lib/data.json': '{ "text": "no " }',
      'app.ts': "import { fail } from '@/index'; if (require.main === module) fail();",
      'modern.mts': "import { fail } from './lib'; fail();",
    });
    for (const entry of ['app.ts', 'modern.mts']) {
      const { status, stderr } = await project.node(['--import', REGISTER, entry]);
      assert.equal(status, 1);
      assert.match(stderr, /Error: no string\n.*lib.index\.ts:4:9/);
    }
    assert.deepEqual(
      project.calls().map(({ exit }) => exit.outcome.error.message),
      ['no string', 'no string'],
    );
  });

  it('says why it cannot run a command', async () => {
    const { status, stderr } = await new Project().node([CLI, 'trace', '--', './missing']);
    assert.deepEqual([status, stderr], [2, 'traceglass: Cannot run ./missing: no such file or directory.\n']);
  });
});

describe('the runtime', { concurrency: 2 }, () => {
  async function signalled(program: string, signal: NodeJS.Signals) {
    const project = new Project({ 'main.js': `${ADD} ${program}` });
    const child = project.start(['--import', REGISTER, 'main.js']);
    await once(child.stdout, 'data');
    child.kill(signal);
    return { ending: await once(child, 'exit'), calls: finished(project) };
  }

  it('has written every call when a signal finds it waiting, and dies of it', async () => {
    const result = await signalled('setImmediate(console.log); setInterval(Object, 1000);', 'SIGTERM');
    assert.deepEqual(result, { ending: [null, 'SIGTERM'], calls: 500 });
  });

  it('leaves a signal to a program that handles it', async () => {
    const program = `process.on('SIGINT', () => { add(0, 0); process.exit(process.listenerCount('SIGINT')); }); process.on('exit', () => add(0, 0));
      console.log(); setInterval(Object, 1000);`;
    assert.deepEqual(await signalled(program, 'SIGINT'), { ending: [1, null], calls: 502 });
  });

  it('lets Ctrl-C end an endless loop at once, and shows the call that hung', async () => {
    const project = new Project({ 'main.js': 'function hang() { console.log(); for (;;); } hang();' });
    const child = project.start(['--import', REGISTER, 'main.js']);
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    assert.deepEqual([await once(child, 'exit'), project.tree()], [[null, 'SIGINT'], ['hang']]);
  });

  it('flushes when a program signals itself', async () => {
    const project = new Project({ 'main.js': `${ADD} process.kill(process.pid, 'SIGTERM');` });
    assert.equal((await project.node(['--import', REGISTER, 'main.js'])).signal, 'SIGTERM');
    assert.equal(finished(project), 500);
  });

  it('keeps to its limits, and leaves alone a folder that holds other things', async () => {
    const project = new Project({ 'main.js': ADD });
    await project.traced('main.js', { LIBTRACE_DIR: '.', TRACEGLASS_MAX_CALLS: '7' });
    assert.deepEqual([project.calls('.').length, existsSync(project.path('.gitignore'))], [7, false]);
    project.write('main.js', ADD.replace('500', '1e5'));
    assert.match((await project.traced('main.js', { TRACEGLASS_MAX_MB: '1' })).stderr, /Stopped recording at 1 MB/);
    assert.ok(project.lines().join().length < 1.2e6);
  });

  it('lets the program run on when it cannot write', async () => {
    const project = new Project({ 'main.js': `${ADD} console.log('done');` });
    const { stdout, stderr } = await project.traced('main.js', { LIBTRACE_DIR: 'main.js/traces' });
    assert.equal(stdout, 'done\n');
    assert.match(stderr, /^traceglass: Stopped recording, as .* cannot be written: .*\n$/);
  });
});
