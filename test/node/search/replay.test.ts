import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { viewIn, withView } from '../../../components/internal/url-fragment.ts';
import { usageOf } from '../../../src/model/usage.ts';
import { finish } from '../../../src/model/steps.ts';
import { nextStop, waitAt } from '../../../src/view/replay/pace.ts';
import { Timeline, timelineOf } from '../../../src/view/replay/timeline.ts';
import { unrecoveredErrors } from '../../../src/view/view-state.ts';
import { SEEDED } from '../render/conversations.ts';
import { fixtureTraces, newRun, repairShop, spans } from './logs.ts';

const stepsOf = (timeline) => Array.from({ length: timeline.length }, (_, index) => timeline.stepAt(index + 1));
const story = (timeline) =>
  stepsOf(timeline)
    .map(({ key, stage }) => `${stage ? '/' : ''}${timeline.run.events[key].name ?? timeline.run.events[key].text}`)
    .join(' ');

describe('a conversation in replay', () => {
  const [run] = repairShop().runs;
  const timeline = finish(Timeline.of(run));

  it('has only the system prompt at first, and is the run itself at last', () => {
    assert.deepEqual([timeline.at(0).happened(-1), timeline.at(0).happened(0)], [true, false]);
    assert.equal(timeline.at(1e9).run, run);
    assert.deepEqual([timeline.at(-5).cursor, timeline.at(NaN).cursor], [0, 0]);
  });

  it('hides a result and a recovery until they come', () => {
    assert.deepEqual(timeline.at(2).asOf(run.events[1]), { ...run.events[1], result: undefined, duration: undefined });
    assert.equal(timeline.at(3).asOf(run.events[1]), run.events[1]);
    assert.deepEqual(
      [2, 3, 4, 5].map((cursor) => unrecoveredErrors(timeline.at(cursor).run)),
      [[], [2], [2], []],
    );
    assert.equal(run.events[2].recovered, true);
  });

  it('has the figures and attempts so far', () => {
    const { status, duration, toolCalls, usage, errors } = timeline.at(4).run;
    assert.deepEqual([status, duration, toolCalls, usage.output, errors], ['running', 2000, 2, 3, [2]]);
    assert.deepEqual(
      [1, 2, 3, 4, 5].map((cursor) =>
        timeline
          .at(cursor)
          .run.attempts.map((each) => each.status)
          .join(),
      ),
      ['', 'running', 'error', 'error,running', 'error,success'],
    );
    assert.equal(timeline.at(3).run.attempts[0].wait, undefined);
  });

  it('skips idle time, and stops at the next of some events', () => {
    assert.deepEqual([waitAt(timeline, 7, true), waitAt(timeline, 7, false)], [1000, 51_000]);
    assert.deepEqual(
      [0, 3, 7].map((cursor) => nextStop(timeline, cursor, [6, 2, -1])),
      [3, 7, undefined],
    );
  });

  it('puts a sub-agent in by time, but keeps each agent in the order of the log', () => {
    const { run, at } = newRun();
    for (const [text, time, actor] of [['a', 0], ['c', 20], ['d', 15], ['e'], ['b', 10, 'helper']])
      at(time, actor).message('user', text);
    assert.equal(story(finish(Timeline.of(run))), 'a b c d e');
  });

  it('goes by order without times', () => {
    const { run, at } = newRun();
    for (const text of 'abc') at().message('user', text);
    const untimed = finish(Timeline.of(run));
    assert.deepEqual([story(untimed), untimed.isTimed, untimed.at(1).run.duration], ['a b c', false, undefined]);
  });
});

describe('spans in replay', () => {
  it('start and end by time, and never before their parent starts', () => {
    const [run] = spans([
      ['late', 'root', 20, 40],
      ['eager', 'root', -5, 30, 'timed out'],
      ['root', undefined, 0, 50],
    ]).runs;
    const timeline = finish(Timeline.of(run));
    assert.equal(story(timeline), 'root eager late /eager /late /root');
    const eager = run.events.find(({ name }) => name === 'eager');
    const { unfinished, isError, error, duration } = timeline.at(3).asOf(eager);
    assert.deepEqual([unfinished, isError, error, duration], [true, undefined, undefined, undefined]);
    assert.equal(timeline.at(4).asOf(eager), eager);
    assert.deepEqual([timeline.at(3).run.errors, timeline.at(4).run.errors], [[], [eager.key]]);
  });

  it('nest where there are no times', () => {
    const [run] = spans([['leaf', 'middle'], ['middle', 'root'], ['root']]).runs;
    assert.equal(story(finish(Timeline.of(run))), 'root middle leaf /leaf /middle /root');
  });
});

describe('output in replay', () => {
  function printed(...pieces) {
    const { run, at } = newRun();
    const chunks = [];
    let text = '';
    for (const piece of pieces) {
      chunks.push({ offset: text.length, time: 100 * chunks.length });
      text += piece;
    }
    const event = Object.assign(at(0).output('stdout', text), { chunks });
    const timeline = finish(Timeline.of(run));
    return pieces.map((_, index) => timeline.at(index + 1).asOf(event).text);
  }

  it('comes chunk by chunk', () => {
    assert.deepEqual(printed('one\n', 'two\n', 'three'), ['one\n', 'one\ntwo\n', 'one\ntwo\nthree']);
  });

  it('never stops inside a word or a colour code', () => {
    assert.deepEqual(printed('key sk-abc', 'def \x1b[31m', 'red').slice(0, 2), ['key ', 'key sk-abcdef ']);
  });
});

describe('a timeline', () => {
  it('grows in place, and is replaced when something belongs earlier', () => {
    const { run, at } = newRun();
    at(0).message('user', 'a');
    const first = timelineOf(run, 1);
    const output = Object.assign(at(10).output('stdout', 'c'), { chunks: [{ offset: 0, time: 10 }] });
    timelineOf(run, 2);
    output.chunks.push({ offset: 1, time: 20 });
    at(30).message('user', 'd');
    assert.equal(timelineOf(run, 3), first);
    assert.equal(story(first), 'a c /c d');
    at(5, 'helper').message('user', 'b');
    assert.equal(story(finish(Timeline.of(run))), 'a b c /c d');
    assert.equal(first.extend(), false);
  });

  it('sums usage at any cursor of a long run', () => {
    const { run, builder, at } = newRun();
    for (let count = 0; count < 1000; count++)
      builder.describe(builder.modelCall(), at(count).message('assistant', 'x'), 'm', usageOf({ output: 1 }));
    const timeline = finish(Timeline.of(run));
    for (const cursor of [999, 1, 256, 257, 600]) assert.equal(timeline.at(cursor).run.usage.output, cursor);
  });

  it('plays every event of every format once, in time, with calls before results', () => {
    for (const [name, { runs }] of fixtureTraces())
      for (const run of runs) {
        const timeline = finish(Timeline.of(run));
        const steps = stepsOf(timeline);
        const begun = steps.filter(({ stage }) => stage === 0).map(({ key }) => key);
        assert.deepEqual(
          begun.sort((left, right) => left - right),
          [...run.events.keys()],
          name,
        );
        assert.ok(
          steps.every((_, index) => timeline.timeAt(index) <= timeline.timeAt(index + 1)),
          name,
        );
        for (const { key, call, span, parent } of run.events)
          for (const before of [call, span, parent])
            if (before !== undefined) assert.ok(timeline.beginOf(before) < timeline.beginOf(key), `${name}: ${key}`);
      }
  });
});

describe('a fragment', () => {
  it('carries any view', () => {
    const text = fc.string({ unit: 'grapheme', minLength: 1 });
    const view = fc.record({
      run: text,
      service: text,
      view: text,
      event: fc.integer({ min: -1, max: 1e6 }),
      anchor: fc.nat(1e6),
      filter: text,
      cursor: fc.nat(1e6),
      compared: fc.array(text, { minLength: 1 }),
    });
    fc.assert(
      fc.property(view, (each) => assert.deepEqual(viewIn(new URL(withView('', each), 'file:///a').hash), { ...each })),
      SEEDED,
    );
  });

  it("keeps the page's own parameters, and ignores garbage", () => {
    assert.equal(withView('#token=a%2Fb&event=3', { filter: 'is:error x' }), '#token=a%2Fb&filter=is:error+x');
    assert.equal(withView('#event=3', {}), '');
    assert.deepEqual(Object.values(viewIn('#event=1e3&cursor=-1&anchor=x&%&&=&run=')).filter(Boolean), []);
  });
});
