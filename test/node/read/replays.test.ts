import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { EventStreamParser } from '../../../src/read/event-stream.ts';
import { Framer } from '../../../src/read/framer.ts';
import { ReplayFilter } from '../../../src/read/replay-filter.ts';
import { backoff } from '../../../src/sources/live/follow.ts';
import { check, cuts, piecesOf } from './chunks.ts';

function received(connections: (string | string[])[]) {
  const filter = new ReplayFilter();
  const items = connections.flatMap((texts) => {
    filter.restart();
    return [...texts].flatMap((text) => filter.take({ text }));
  });
  return [...items, ...filter.release()].map(({ text }) => text).join('');
}

describe('after a reconnection', () => {
  const cases = {
    'a replay from the start adds only what is new': [['aab', 'aabb', 'aabbc'], 'aabbc'],
    'a replay that is itself cut off adds nothing': [['abc', 'ab', 'abcd'], 'abcd'],
    'new records that equal old ones are kept': [['abc', 'ad', 'dd'], 'abcaddd'],
    'one that equals the first is kept when nothing follows': [['ab', 'a'], 'aba'],
    'a server that has only ever gone on is believed': [['a', 'b', 'ab'], 'abab'],
    'a replay of the latest records is seen through': [['0123456789', '23456789x'], '0123456789x'],
  };
  for (const [name, [connections, expected]] of Object.entries(cases))
    it(name, () => assert.equal(received(connections), expected));

  it('two records with times prove a replay', () => {
    const [a, b, c, d] = [1, 2, 3, 4].map((ts) => JSON.stringify({ ts }));
    assert.equal(
      received([
        [a, b, c],
        [b, c, d],
      ]),
      a + b + c + d,
    );
  });

  it('any log survives any breaks of a server that replays it', () => {
    check(
      fc.property(fc.stringMatching(/^[ab]{1,30}$/), cuts(30), (log, ends) => {
        assert.equal(received([...ends.map((end) => log.slice(0, end)), log]), log);
      }),
    );
  });

  it('waits double, up to half a minute', () => {
    assert.deepEqual(
      [0, 1, 2, 9, 5000].map((failures) => backoff(failures, 0)),
      [500, 1000, 2000, 30_000, 30_000],
    );
  });
});

it('server-sent events read the same wherever they are cut', () => {
  const text = ': hi\r\nretry: 20\rid: 1\ndata: {"a":\r\ndata:1}\r\n\r\nevent: ping\ndata\n\nid: 2\n\nid: 3\ndata: cut';
  check(
    fc.property(cuts(text.length), (at) => {
      const events = [];
      const parser = new EventStreamParser((event) => events.push(event));
      for (const piece of piecesOf(text, at)) parser.write(piece);
      assert.deepEqual(
        [events, parser.lastId, parser.retry],
        [
          [
            { type: '', data: '{"a":\n1}', id: '1' },
            { type: 'ping', data: '', id: undefined },
          ],
          '2',
          20,
        ],
      );
    }),
  );
});

it('a file that is settled after any piece gives each record once, with its line', () => {
  const text = '{"a":{"b":"}\\"]"},"c":[1]}\n{\n "d": [{}]\n}\n{"e":1}';
  check(
    fc.property(cuts(text.length), (at) => {
      const found = [];
      const framer = new Framer({ record: (value, line) => found.push([value, line]), problem: assert.fail });
      for (const piece of piecesOf(text, at)) {
        framer.write(piece);
        framer.settle();
      }
      assert.deepEqual(found, [
        [{ a: { b: '}"]' }, c: [1] }, 1],
        [{ d: [{}] }, 2],
        [{ e: 1 }, 5],
      ]);
    }),
  );
});
