import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { finish } from '../../../src/model/steps.ts';
import { readTrace, TraceReader } from '../../../src/read-trace.ts';
import { toMermaid } from '../../../src/render/mermaid.ts';
import { AttemptRows } from '../../../src/view/attempt-rows.ts';
import { LoopBoxes } from '../../../src/view/loop-boxes.ts';
import { Sequence } from '../../../src/view/sequence.ts';
import { StepOrder } from '../../../src/view/step-order.ts';
import { assistant, claudeLine, toolResult, toolUse, user } from '../formats/logs.ts';

const at = (second: number, fields = {}) => ({ timestamp: new Date(1e12 + 1000 * second).toISOString(), ...fields });
const ofAgent = (agentId: string) => ({ isSidechain: true, agentId });

const parent = [
  claudeLine(user('step 1'), at(0)),
  claudeLine(assistant([toolUse('a', 'Agent', { prompt: 'step 2' })]), at(1)),
  claudeLine(user([toolResult('a', 'step 5')]), at(3, { toolUseResult: { agentId: 'front' } })),
  claudeLine(assistant([toolUse('b', 'Agent', { prompt: 'step 6' })]), at(4)),
  claudeLine(user([toolResult('b', 'step 7')]), at(5, { toolUseResult: { agentId: 'back' } })),
  claudeLine(assistant('step 9'), at(9)),
];
const children = [
  claudeLine(assistant('step 8'), at(7, ofAgent('back'))),
  // Its clock is behind at first, and it ends in the same instant as its call.
  claudeLine(assistant('step 3'), at(0.5, ofAgent('front'))),
  claudeLine(assistant('step 4'), at(3, ofAgent('front'))),
];

const stepsIn = (text: string) => [...text.matchAll(/step (\d)/g)].map(([, digit]) => digit).join('');
const stepsOf = (sequence: Sequence) =>
  stepsIn(JSON.stringify(Array.from({ length: sequence.length }, (_, place) => sequence.eventAt(place))));

describe('sub-agents that are logged after their parent', () => {
  it('are drawn when they acted', () => {
    const trace = readTrace([...parent, ...children]);
    assert.equal(stepsOf(finish(Sequence.of(trace.runs[0], 8))), '123456789');
    assert.equal(stepsIn(toMermaid(trace)), '123456789');
  });

  it('have a growing diagram laid out again, which what comes in turn does not', () => {
    const reader = new TraceReader();
    reader.goLive();
    const add = (records: object[]) => (reader.add(records), reader.flush().runs[0]);
    const sequence = finish(Sequence.of(add(parent), 8));
    const run = add(children);
    assert.equal(sequence.grow(), false);
    const anew = finish(Sequence.of(run, 8));
    add([claudeLine(assistant('step 0'), at(10, ofAgent('back')))]);
    assert.equal(anew.grow(), true);
    assert.equal(stepsOf(anew), '1234567890');
  });

  it('have the attempts of a growing run laid out again too', () => {
    const reader = new TraceReader();
    reader.goLive();
    const add = (records: object[]) => (reader.add(records), reader.flush().runs[0]);
    const rows = finish(AttemptRows.of(add(parent)));
    const run = add(children);
    assert.equal(rows.grow(), false);
    const anew = finish(AttemptRows.of(run));
    add([claudeLine(assistant('step 0'), at(10, ofAgent('back')))]);
    assert.equal(anew.grow(), true);
    assert.equal(stepsIn(JSON.stringify(anew.rows)), '1234567890');
  });

  it('are stepped through as they are drawn', () => {
    const [run] = readTrace([...parent, ...children]).runs;
    const order = new StepOrder(run);
    const walk = (key, step, shows) => {
      const next = order.beside(key, step, shows);
      return next === undefined ? '' : stepsIn(JSON.stringify(run.events[next])) + walk(next, step, shows);
    };
    const isOfAgent = (key) => run.events[key].actor !== undefined;
    assert.equal(
      walk(undefined, 1, () => true),
      '123456789',
    );
    assert.equal(walk(parent.length - 1, -1, isOfAgent), '843');
  });

  it('are not folded away with the loop of an agent that did not start them', () => {
    const rounds = [10, 12, 14].flatMap((second) => [
      claudeLine(assistant([toolUse(`c${second}`, 'Agent', { prompt: 'Again' })]), at(second)),
      claudeLine(user([toolResult(`c${second}`, 'No')]), at(second + 1, { toolUseResult: { agentId: `of${second}` } })),
    ]);
    const hiddenWith = (agent: string) => {
      const [run] = readTrace([
        ...parent,
        ...rounds,
        claudeLine(assistant('Meanwhile'), at(12.5, ofAgent(agent))),
      ]).runs;
      const loop = { first: parent.length, last: parent.length + rounds.length - 1, times: 3 };
      const boxes = new LoopBoxes(finish(Sequence.of(run, 8)), [loop]);
      return boxes.sizeAt(boxes.around(loop.first).hinge) - 1;
    };
    assert.equal(hiddenWith('of12'), 5);
    assert.equal(hiddenWith('back'), 0);
  });
});
