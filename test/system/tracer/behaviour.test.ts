import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ESM, Project, TSX } from './project.ts';

/** Prints what a program can see of itself, and the tick on which each thing happens. */
const EVERYTHING = String.raw`#!/usr/bin/env node
const log = console.log;
const attempt = (run) => { try { return run() } catch (error) { return String(error) } }

log(hoisted(1), attempt(early))
function hoisted(a, b = a + 1, ...rest) { return [a, b, rest, arguments.length, inner()]; function inner() { return 'inner' } }
function early() { return typeof hoisted === 'function' ? 'before' : late }
let late = 1
const arrow = ({ a: renamed, b: [first, , third = 3] = [] }, c = renamed) => ({ renamed, first, third, c })
const named = function own() { return own.name }
log(arrow({ a: 1, b: [2] }), attempt(() => arrow()), named(), [hoisted, arrow, named].map((f) => [f.name, f.length]))
log((() => () => {})().name, (function () { return this }).call(5), (async () => {}).constructor.name)
function comma() { return 1, 2 }
function overridden() { try { return 1 } finally { return } }
function labelled() { outer: for (;;) { try { return 'no' } finally { break outer } } }
function twice() { var x = 1; function x() {} return x }
function asi() { const f = () => { return () => {}
  [1].length }; return typeof f() }
function empty() {}
log(comma(), overridden(), labelled(), twice(), asi(), empty(), 'π→😀'.length)

class Base { static count = 0; static #made = 0; #id = ++Base.#made; constructor() { Base.count++; this.target = new.target.name }
  get id() { return this.#id } set id(value) { this.#id = value } #double() { return this.#id * 2 } double() { return this.#double() }
  static has(value) { return #id in value } [Symbol.toPrimitive]() { return 7 } }
class Derived extends Base { field = () => this.id
  constructor() { const peek = () => this; log(attempt(peek)); super(); log(peek() === this) } double() { return super.double() + 1 } }
class Other { constructor() { return { other: true } } }
const derived = new Derived(); derived.id = 4
log(derived, derived.double(), derived.field(), Base.has(derived), +derived, new Other(), Object.getOwnPropertyNames(Base), (class {}).name)

let touched = 0
const touch = () => void touched++
const trap = new Proxy({}, new Proxy({}, { get: () => (touched++, undefined) }))
const { proxy: revoked, revoke } = Proxy.revocable([], {}); revoke()
class Sly extends Map { get size() { return touched++ } entries() { touch() } static get name() { return touched++ } }
const error = Object.defineProperty(new Error(), 'message', { get: touch, enumerable: true })
const take = (...values) => values.length
Error.prepareStackTrace = touch
take({ get a() { return touched++ }, toJSON: touch, then: touch, get [Symbol.toStringTag]() { return touched++ } }, trap, revoked, Object.create(trap), new Sly(),
  Object.defineProperty([], 0, { get: touch, enumerable: true }), error, Object.create(Map.prototype), Object.create(URL.prototype), { constructor: undefined })
delete Error.prepareStackTrace
log({ touched })

const { stringify } = JSON, { keys } = Object, { get } = Map.prototype
JSON.stringify = (value) => stringify(value); Map.prototype.get = function (key) { return get.call(this, key) }
log(take({ a: new Map([[1, 2]]) }))
JSON.stringify = stringify; Map.prototype.get = get

function* inner() { try { log('sent', yield 1); yield 2 } finally { log('closed') } return 'r' }
function* outer() { const got = yield* inner(); yield
  [got].length; try { yield 3 } catch (error) { yield error } }
const generator = outer()
log(generator.next(), generator.next('x'), generator.next(), generator.next(), generator.throw('thrown'), generator.next(), attempt(() => [...(function* () { yield* [1, 2] })()]))
for (const value of outer()) if (value) break

let tick = 0
const clock = () => tick++ < 150 && Promise.resolve().then(clock)
const at = (label) => (value) => log(label, tick, value)
async function plain() { return 1 }
async function adopts() { return Promise.resolve(2) }
async function rejects() { return Promise.reject('no') }
async function awaits() { await null; await { then(done) { done() } }; try { await rejects() } catch { at('caught')() } finally { await 0 } return await plain() }
async function* stream() { try { yield 1; yield Promise.resolve(2); yield* [3]; yield* (async function* () { yield 4 })(); return Promise.resolve(5) } finally { await 0; at('ended')() } }
async function consume() { loop: for await (const value of stream()) { at('item')(value); for await (const other of [value]) continue loop } for await (const value of stream()) break }
class Counted extends Promise { static made = 0; constructor(run) { super(run); Counted.made++ } }
async function subclass() { return Counted.resolve(1) }
process.on('unhandledRejection', at('unhandled'))
clock()
for (const run of [plain, adopts, rejects, awaits, consume, subclass]) run().then(at(run.name), at('rejected'))
rejects(); (() => Promise.reject('passed on'))()
log((() => plain())())
const passes = () => rejects(), failsLate = async () => { await 0; await 0; throw 'late' }, chained = () => plain().then(() => adopts())
passes().catch(at('passed')); (() => failsLate())(); chained().then(at('chained')); plain().then(() => { (() => failsLate())() })
await new Promise((done) => setTimeout(done))
log(Counted.made, keys(globalThis).length)
`;

const TYPESCRIPT = `
import type { Stats } from 'node:fs';
import { early } from './cycle.ts';
declare const absent: number;
enum Colour { Red, Green }
namespace Space { export let count = 0; export function bump() { return ++count; } }
export function over(value: string): string;
export function over(value: number): number;
export function over(this: void, value: unknown, _stats?: Stats): unknown { return typeof absent === 'undefined' ? value : 0; }
abstract class Shape<T> { abstract area(): T; constructor(protected readonly name: string) {} }
class Square extends Shape<number> {
  label = this.name + '!';
  constructor(public side: number) { super('square'); }
  area = undefined as never;
  accessor size = 1;
}
const generic = <T,>(value: T): T => value as T satisfies T;
const shadow = (() => { const generic = () => 1; return generic.name; })();
const resource = (name: string) => ({ async [Symbol.asyncDispose]() { console.log('disposed', name); } });
async function uses() { { await using a = resource('a') } await using b = resource('b'); return generic(1); }
export function hoisted() { const inner = () => 'hoisted'; return inner(); }
console.log(early, Colour.Green, Space.bump(), over(1), over.length, new Square(2), shadow, await uses());
`;

describe('instrumented code', { concurrency: 2 }, () => {
  it('does what it did before, on the same ticks', async () => {
    const project = new Project({ ...ESM, 'main.js': EVERYTHING });
    const [plain, traced] = await Promise.all([project.succeed(['main.js']), project.traced('main.js')]);
    assert.equal(traced.stdout, plain.stdout);
    assert.equal(traced.stderr, '');
    assert.match(plain.stdout, /touched: 0/);
    const calls = project.calls();
    const names = new Set(calls.map(({ name }) => name));
    for (const name of [
      'hoisted',
      'arrow',
      '#double',
      'get id',
      'set id',
      'has',
      'field',
      '[Symbol.toPrimitive]',
      'stream',
      'empty',
    ])
      assert.ok(names.has(name), name);
    assert.deepEqual(
      calls.filter(({ exit }) => exit === undefined),
      [],
    );
    const outcomeOf = (name: string) => calls.find((call) => call.name === name)?.exit.outcome;
    assert.deepEqual(
      ['comma', 'overridden', 'labelled', 'adopts'].map((name) => outcomeOf(name).value),
      [2, undefined, undefined, 2],
    );
    assert.deepEqual(outcomeOf('rejects'), { kind: 'throw', value: undefined, error: 'no' });
    assert.deepEqual([outcomeOf('passes').error, outcomeOf('chained').value], ['no', 2]);
    assert.deepEqual(calls.find(({ name }) => name === 'outer')?.exit.yields, [1, 2, undefined, 3, 'thrown']);
  });

  it('may use all of TypeScript, and be called through an import cycle before its file has run', async () => {
    const cycle = "import { over } from './main.ts'; export const early = over('early');";
    const project = new Project({ ...ESM, 'main.ts': TYPESCRIPT, 'cycle.ts': cycle });
    const plain = await project.succeed(['--import', TSX, 'main.ts']);
    project.write(
      'cycle.ts',
      "import { over, hoisted } from './main.ts'; export const early = hoisted() && over('early');",
    );
    assert.equal((await project.traced('main.ts')).stdout, plain.stdout);
    assert.ok(project.tree().includes('uses > generic(1)'));
  });

  it('keeps directives, and sloppy code sloppy', async () => {
    const project = new Project({
      'main.js': `function strict() { 'use strict'; return this }
        function sloppy(a) { arguments[0] = 2; { function block() {} } return [a, this === globalThis, typeof block] }
        console.log(strict(), sloppy(1), require.main === module); return`,
    });
    assert.equal((await project.traced('main.js')).stdout, "undefined [ 2, true, 'function' ] true\n");
    assert.deepEqual(project.tree(), ['strict', 'sloppy(1)']);
  });

  it('survives a stack overflow with its trace whole', async () => {
    const project = new Project({
      'main.js': `const down = (n) => down(n + 1); const after = () => 1
        function main() { try { down(0) } catch (error) { console.log(error.name) } after() } main()`,
    });
    assert.equal((await project.traced('main.js')).stdout, 'RangeError\n');
    const calls = project.calls();
    assert.equal(calls.at(-1)?.enter.parentId, calls[0]?.enter.callId);
    assert.equal(calls[1]?.exit.outcome.error.name, 'RangeError');
  });

  it('names the right parent across await, yield, timers and concurrent calls', async () => {
    const project = new Project({
      ...ESM,
      'node_modules/retry/index.js':
        'exports.later = async (run) => { await new Promise((done) => setTimeout(done, 1)); return run() }',
      'main.js': `import { later } from 'retry'; import { setTimeout as sleep } from 'node:timers/promises'
        function leaf(id) {}
        async function job(id, wait) { leaf(id); await sleep(wait); leaf(id); try { await Promise.reject() } catch { leaf(id) } }
        async function* source(id) { leaf(id); yield 1; await sleep(1); leaf(id) }
        async function reader(id) { for await (const _ of source(id)) leaf(id); leaf(id) }
        function* numbers(id) { yield leaf(id); leaf(id) }
        function first(numbers) { numbers.next(); leaf('first') }
        async function library(id) { await later(leaf.bind(null, id)) }
        function timed(id) { return new Promise((done) => { setTimeout(leaf, 1, id); setTimeout(done, 1) }) }
        async function main() {
          const all = [timed('t'), job('a', 5), job('b', 1), reader('c'), reader('d'), library('e')]; leaf('main')
          const open = numbers('n'); first(open); open.next(); await Promise.all(all); leaf('main') }
        const done = main(); leaf('top'); await done; leaf('top')`,
    });
    await project.traced('main.js');
    const counts: Record<string, number> = {};
    for (const path of project.tree().filter((path) => path.includes('leaf'))) counts[path] = (counts[path] ?? 0) + 1;
    assert.deepEqual(counts, {
      'main > job(a,5) > leaf(a)': 3,
      'main > job(b,1) > leaf(b)': 3,
      'main > reader(c) > source(c) > leaf(c)': 2,
      'main > reader(d) > source(d) > leaf(d)': 2,
      'main > reader(c) > leaf(c)': 2,
      'main > reader(d) > leaf(d)': 2,
      'main > timed(t) > Promise callback > leaf(t)': 1,
      'main > library(e) > leaf(e)': 1,
      'main > first > numbers(n) > leaf(n)': 2,
      'main > first > leaf(first)': 1,
      'main > leaf(main)': 2,
      'leaf(top)': 2,
    });
    const calls = project.calls();
    for (const { enter, call } of calls.filter(({ name }) => name !== 'first' && name !== 'Promise callback'))
      assert.deepEqual(
        call.childInvocations.map(({ callId }: { callId: string }) => callId).sort(),
        calls.filter((child) => child.enter.parentId === enter.callId).map((child) => child.enter.callId),
      );
  });
});
