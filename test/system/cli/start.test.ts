import assert from 'node:assert/strict';
import { chmodSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { totalCostOf } from '../../../src/analysis/cost.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { placeFor, says, SUITE } from './place.ts';

const HELLO = { status: 0, stdout: 'USER      │ hello\n', stderr: '' };

describe('the built command line', SUITE, () => {
  it('keeps its compiled code, and replaces what is damaged or open to others', async (test) => {
    const { cwd, run } = placeFor(test, { log: says('hello') });
    const folder = join(cwd, '.cache/traceglass');
    const paths = () => readdirSync(folder).map((name) => join(folder, name));
    const identities = () => paths().map((path) => statSync(path).ino);
    const rewritten = async () => {
      const before = identities();
      assert.deepEqual(await run('traceglass log -f text'), HELLO);
      return identities().filter((identity, index) => identity !== before[index]).length;
    };
    assert.deepEqual(await run('traceglass log -f text'), HELLO);
    assert.equal(await rewritten(), 0);
    writeFileSync(paths()[0]!, 'damaged');
    chmodSync(paths()[1]!, 0o666);
    assert.equal(await rewritten(), 2);
  });

  it('works without a cache', async (test) => {
    const { cwd, run } = placeFor(test, { log: says('hello') });
    assert.deepEqual(await run('XDG_CACHE_HOME=$PWD/log traceglass log -f text'), HELLO);
    assert.deepEqual(await run('NODE_DISABLE_COMPILE_CACHE=1 traceglass log -f text'), HELLO);
    assert.deepEqual(readdirSync(cwd), ['log']);
  });

  it("loads Mermaid and a user's module, also from cached code", async (test) => {
    const rule = `export default { name: 'own', severity: 'low', check: () => [{ message: 'Seen.', events: [] }] };`;
    const { run } = placeFor(test, { log: says('hello'), 'rule.mjs': rule }, 512);
    const { stdout, stderr } = await run(
      'for round in 1 2; do traceglass check log --rule-module rule.mjs; done; traceglass log -f svg',
    );
    assert.match(stdout, /Seen\.[^]*Seen\.[^]*<svg [^]*hello/, stderr);
  });

  it('has the prices that the library has', async (test) => {
    const log = ['gpt-4o', 'claude-sonnet-4-5', 'models/gemini-2.5-pro', 'us.anthropic.claude-3-5-haiku-20241022-v1:0']
      .map((model, id) => ({
        id: `reply-${id}`,
        object: 'chat.completion',
        model,
        choices: [{ message: { role: 'assistant', content: model } }],
        usage: { prompt_tokens: 300_000, completion_tokens: 100 },
      }))
      .map((reply) => JSON.stringify(reply))
      .join('\n');
    const { cost, costPartial } = JSON.parse((await placeFor(test, { log }).run('traceglass stats --json log')).stdout);
    assert.deepEqual([cost, costPartial], [(await totalCostOf(readTrace(log).runs))?.dollars, false]);
  });

  it('reads OTLP in protobuf, in each of its framings, and what there is of one that is cut off', async (test) => {
    const field = (number: number, ...parts: Uint8Array[]) => {
      const body = Buffer.concat(parts);
      return Buffer.concat([Uint8Array.of((number << 3) | 2, body.length), body]);
    };
    const requests = ['knead', 'bake'].map((name, index) => {
      const span = [
        field(1, Buffer.alloc(16, 0xab)),
        field(2, Buffer.alloc(8, index + 1)),
        field(5, Buffer.from(name)),
      ];
      return field(1, field(2, field(2, ...span)));
    });
    const framed = (...zeros: number[]) =>
      Buffer.concat(requests.flatMap((request) => [Uint8Array.of(...zeros, request.length), request]));
    const files = { bare: Buffer.concat(requests), delimited: framed(), collector: framed(0, 0, 0) };
    const { run } = placeFor(test, { ...files, cut: files.collector.subarray(0, -1) });
    for (const name of Object.keys(files)) {
      const { stdout, stderr } = await run(`traceglass ${name} -f text`);
      assert.deepEqual([stdout.match(/knead|bake/g), stderr], [['knead', 'bake'], '']);
    }
    const { stdout, stderr } = await run('traceglass -f text < cut');
    assert.deepEqual(stdout.match(/knead|bake/g), ['knead']);
    assert.match(stderr, /protobuf is cut off or damaged after byte 45/);
  });
});
