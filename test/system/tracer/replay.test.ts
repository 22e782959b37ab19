import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { CLI, ESM, Project, REGISTER, TSX } from './project.ts';

const TOKEN = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;

const LIBRARY = `import { level, raise } from './level.ts';
let offset = 0;
const EMPTY = Object.freeze({ items: [] });
const cache = new Map<string, Date>();
const handlers = { upper: (text: string) => text.toUpperCase() };
function hidden(a: number): number { return a + offset; }
export function viaHelper(a: number) { return hidden(a) * 2; }
export const shift = (by: number) => { offset += by; };
export const isEmpty = (value: object) => [value === EMPTY, Object.isFrozen(value)];
export const remember = (key: string, when: Date) => cache.set(key, when).size;
export const shout = (text: string) => handlers.upper(text);
export const leveled = () => (raise(), level);
export const echo = (value: unknown) => value;
export const pick = ({ a, b: [c] }: any, ...rest: number[]) => a + c + rest.length;
export function makeCounter(start: number) { let count = start; return () => ++count; }
export class Refusal extends RangeError { constructor(readonly code: number) { super('refused ' + code); } }
export function refuse(code: number) { throw new Refusal(code); }
class Base { #id = 1; get id() { return this.#id; } }
export class Account extends Base {
  static opened = 0;
  #id = 2
  #balance: bigint;
  onChange = (by: bigint) => this.#add(by);
  constructor(balance: bigint) { super(); this.#balance = balance; Account.opened++; }
  #add(by: bigint) { return (this.#balance += by); }
  set balance(value: bigint) { this.#balance = value; }
  describe() { return [super.id, this.#id, this.#balance, #id in this]; }
  static count() { return this.opened; }
}
export const tally = { total: 0, add(amount: number) { return (this.total += amount); } };
export async function later(value: number) { await null; if (value < 0) throw new TypeError('negative'); return value + offset; }
export function* range(count: number) { for (let i = 0; i < count; i++) yield i; return 'done'; }
export default (value: number) => -value;
export const stamp = () => Date.now();
export const stamped = () => stamp() > 0;
export const apply = (run: () => number) => run();
export const login = (user: string, password: string) => user.length;
export const promised = (value: number) => Promise.resolve(value + offset);
const letter = /a/g;
export const scan = () => letter.exec('aa')?.index;
const met = new WeakSet<object>();
export const meet = (who: object) => met.has(who) || !met.add(who);
const { bump, peek } = ((n = 0) => ({ bump: () => ++n, peek: () => n }))();
export const peeked = () => peek(); bump();
const twice = (method: any) => function (this: unknown) { return 2 * method.call(this); };
export class Decorated { #n = 1; @twice n() { return this.#n; } }
export class Auto { accessor n = 1; read() { return this.n; } }
const waiting: Function[] = [];
export const wait = () => new Promise((done) => waiting.push(done));
export const wake = () => waiting.pop()!();
export class Lazy { static made?: number; static next() { return (Lazy.made = (Lazy.made ?? 0) + 1); } }
export const big = (items: number[]) => items.length;
`;

const MAIN = String.raw`import negate, * as lib from './lib.ts';
lib.shift(5); lib.viaHelper(1); lib.shift(1); lib.isEmpty(Object.freeze({ items: [] })); lib.shout('a'); lib.leveled(); lib.leveled();
lib.remember('a', new Date(0)); lib.remember('b', new Date(1)); lib.pick({ a: 1, b: [2] }, 3, 4); negate(1);
const ring: any = { $: 'mine', set: new Set() }; ring.set.add(ring);
for (const value of [ring, [undefined, NaN, -0, /a/gi, new URL('https://example.com'), Buffer.from('hi'), new Float32Array([1.5])],
  JSON.parse('{"__proto__": {"constructor": 1}}'), Object.create(null), '*/ }; process.exit(9); // \u2028' + String.fromCharCode(96), '${TOKEN}']) lib.echo(value);
const next = lib.makeCounter(10); next(); next();
try { lib.refuse(7); } catch {}
const account = new lib.Account(5n); account.onChange(2n); account.balance = 1n; account.describe(); lib.Account.count();
lib.tally.add(2); lib.tally.add(3); await lib.later(1); await lib.later(-1).catch(Object); [...lib.range(2)];
await lib.promised(1); lib.scan(); lib.scan(); lib.meet(ring); lib.meet(ring); lib.peeked(); new lib.Decorated().n(); new lib.Auto().read();
await Promise.all([lib.wait(), lib.wake()]);
lib.Lazy.next(); lib.Lazy.next(); lib.stamped(); lib.apply(Math.random); lib.login('ann', 'correct horse'); lib.big(Array(5000).fill(0));
`;

const LEVEL = 'export let level = 0; export function raise() { level++; }';

describe('traceglass replay', () => {
  const project = new Project({ ...ESM, 'lib.ts': LIBRARY, 'level.ts': LEVEL, 'main.ts': MAIN }).install('traceglass');
  const generated = (folder: string, part: string) =>
    readdirSync(project.path(folder))
      .filter((name) => name.includes(part))
      .map((name) => `${folder}/${name}`);
  let first: Awaited<ReturnType<Project['node']>>;
  before(async () => {
    await project.traced('main.ts');
    first = await project.node([CLI, 'replay', '.libtrace', '--outDir', 'replays', '--test']);
  });

  it('passes on unchanged code, for every kind of function and value', () => {
    assert.equal(first.status, 0, first.stdout + first.stderr);
    assert.match(first.stdout, /pass 46\n/);
  });

  it('skips what it cannot replay, and says why', () => {
    const reasons = first.stderr
      .split('\n')
      .filter((line) => line.includes('Skipped') && !line.includes('#<anonymous>#'));
    assert.deepEqual(reasons.map((line) => line.replace(/.*#(\w+)#L\w+/, '$1')).sort(), [
      'apply: the argument run holds what cannot be recorded: function random.',
      'big: the argument items was too large to record whole.',
      'echo: its values hold a credential (--no-redact writes it anyway).',
      'login: its values hold a credential (--no-redact writes it anyway).',
      'meet: met holds what cannot be recorded: WeakSet.',
      'peeked: it calls <anonymous>/peek, which keeps n in a closure.',
      'read: this has properties that were not recorded.',
      'stamp: it uses Date.now.',
      'stamped: it calls stamp, which uses Date.now.',
      'twice: the argument method holds what cannot be recorded: function n.',
      'wait: other calls ran while it waited, and may have changed the state that it uses.',
      'wake: waiting holds what cannot be recorded: function.',
    ]);
  });

  it('writes a credential only when told to, beside the trace', async () => {
    assert.ok(generated('replays', 'echo').every((file) => !project.read(file).includes(TOKEN)));
    await project.succeed([CLI, 'replay', generated('.libtrace', 'echo')[0], '--no-redact']);
    assert.ok(generated('.libtrace', 'replay_lib.ts_-_echo').some((file) => project.read(file).includes(TOKEN)));
  });

  it('fails with a diff for what is broken, and for nothing that has only moved', async () => {
    const broken = LIBRARY.replace('a + offset', 'a - offset')
      .replace('resolve(value +', 'resolve(value -')
      .replace('offset += by', 'offset -= by')
      .replace("'negative'", "'minus'")
      .replace('yield i;', 'yield i + 1;');
    project.write('lib.ts', `\n\n${broken}`);
    const { status, stdout } = await project.node(['--test', '--test-reporter=tap', 'replays/replays.test.mjs']);
    assert.equal(status, 1);
    const failed = [...stdout.matchAll(/^not ok \d+ - replay_lib\.ts_-_([a-z]+)/gim)].map(([, name]) => name);
    assert.deepEqual(failed, ['hidden', 'later', 'promised', 'range', 'shift', 'shift', 'viaHelper']);
    const alone = await project.node(['--import', TSX, generated('replays', 'hidden')[0]]);
    assert.equal(alone.status, 1);
    assert.match(alone.stderr, /hidden in lib\.ts does not do what was recorded[^]*\n- +returns: 6\n\+ +returns: -4\n/);
  });

  it('works for an instrumented CommonJS project that has not installed the package', async () => {
    const other = new Project({
      'tsconfig.json': '{ "compilerOptions": { "module": "commonjs" } }',
      'src/math.ts':
        'let base = 0; const add = (a: number) => a + base; export function run() { base = 3; return add(1); }',
      'src/main.ts': "import { run } from './math'; run();",
    });
    await other.succeed([CLI, 'instrument']);
    await other.succeed(['.instrumented/main.js']);
    const { stdout } = await other.succeed([CLI, 'replay', '.libtrace/src_math.ts_-_add_L1C27.jsonl']);
    await other.succeed(['--import', TSX, stdout.trim()]);
    other.write('src/math.ts', other.read('src/math.ts').replace('a + base', 'a * base'));
    assert.match((await other.node(['--import', TSX, stdout.trim()])).stderr, /- +returns: 4\n\+ +returns: 3/);
  });

  it('replays the call that crashed a script', async () => {
    for (const [file, ending] of [
      ['app.mts', 'parse("x");'],
      ['app.cjs', 'try { parse("x"); } finally { process.exit(0); }'],
    ]) {
      const other = new Project({ [file]: `function parse(text) { throw new SyntaxError('bad ' + text); } ${ending}` });
      await other.node(['--import', REGISTER, file]);
      assert.match((await other.succeed([CLI, 'replay', '.libtrace', '--test'])).stdout, /pass 1\n/);
      other.write(file, other.read(file).replace('bad', 'odd'));
      assert.equal((await other.node(['.libtrace/replays.test.mjs'])).status, 1);
    }
  });

  it('expects a result of a call that threw, and keeps that correction', async () => {
    const other = new Project({ 'app.mjs': 'function half(n) { throw new Error(); } try { half(4); } catch {}' });
    await other.node(['--import', REGISTER, 'app.mjs']);
    const call = /_(\d+)\.generated/.exec((await other.succeed([CLI, 'replay', '.libtrace'])).stdout)![1];
    for (const [options, message] of [
      [['--returns', '2'], /Name it with --call/],
      [['--call', '7'], /holds no call 7/],
      [['--call', call, '--returns', 'two'], /takes JSON/],
    ] as const) {
      const { status, stderr } = await other.node([CLI, 'replay', '.libtrace', ...options]);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
    await other.succeed([CLI, 'replay', '.libtrace', '--call', call, '--returns', '{"$":2}']);
    other.write('app.mjs', 'function half(n) { return { $: n / 2 }; }');
    const { stdout, stderr } = await other.succeed([CLI, 'replay', '.libtrace', '--test']);
    assert.match(stderr, /corrected result, which is kept/);
    assert.match(stdout, /pass 1\n/);
  });

  it('refuses a file that holds no calls', async () => {
    const { status, stderr } = await project.node([CLI, 'replay', 'package.json']);
    assert.equal(status, 2);
    assert.match(stderr, /holds no function calls/);
  });
});
