import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { kindChips, quickChips, toggleTerm, toolChips } from '../../../src/analysis/search/chips.ts';
import { filterTrace } from '../../../src/analysis/search/filter-trace.ts';
import { parseQuery } from '../../../src/analysis/search/query.ts';
import { Search } from '../../../src/analysis/search/search.ts';
import { readTrace } from '../../../src/read-trace.ts';
import { toJson } from '../../../src/render/json.ts';
import { SEEDED } from '../render/conversations.ts';
import { fixtureTraces, newRun, repairShop, spans } from './logs.ts';

function found(run, text) {
  const search = new Search(run, parseQuery(text));
  search.work();
  return search.keys;
}

function holds(value, text) {
  const { run, at } = newRun();
  at(0).toolCall('', 'x', value);
  return found(run, text).length === 1;
}

describe('a query', () => {
  const [run] = repairShop().runs;

  for (const [text, keys] of [
    ['BRAKE', [0, 1, 3]],
    ['brake pad', [3]],
    ['"rear brake"', [0]],
    ['"brake rear"', []],
    ['"rear br', [0]],
    ['brake -pda', [0, 3]],
    ['brake -"brake p"', [0]],
    ['bicycles', [-1]],
    ['call_2', [3, 4]],
    ['call_', []],
    ['tool:stock', [1, 2, 3, 4, 5, 6]],
    ['tool:"stock" kind:result', [2, 4]],
    ['-tool:stock', [-1, 0, 7]],
    ['kind:user kind:assistant', [0, 7]],
    ['kind:mess', [-1, 0, 7]],
    ['is:error', [2]],
    ['IS:Err is:recovered', [2]],
    ['attempt:2', [3, 4]],
    ['attempt:<2', [1, 2]],
    ['duration:>2s', [5]],
    ['duration:>6s', []],
    ['duration:>=0.1m', [5]],
    ['duration:<=100ms', [1, 3]],
  ])
    it(`finds ${text}`, () => assert.deepEqual(found(run, text), keys));

  it('leaves out a wrong or half-typed term, and says what it takes', () => {
    for (const term of ['tool:', 'kind:banana', 'is:slow', 'attempt:x', 'duration:>', 'duration:>2', '-tool:""']) {
      assert.match(parseQuery(term).problem, /^\w+: takes /, term);
      assert.equal(parseQuery(term).isEmpty, true);
      assert.deepEqual(found(run, `${term} squeals`), [0]);
    }
    assert.match(parseQuery('x'.repeat(1001)).problem, /at most 1000/);
  });

  it('takes other colons, dashes and signs as text', () => {
    assert.deepEqual(parseQuery('https://a.example --force - -no tool:x constructor:y').words, [
      'https://a.example',
      '--force',
      '-',
      'constructor:y',
    ]);
    assert.ok(holds('a(b[*', 'a(b[*') && !holds('axb', 'a.b'));
  });

  it('survives any text', () => {
    const piece = fc.constantFrom('"', '\\', '-', ':', ' ', 'tool', 'is', 'duration', '>', '2', 's', '(', '\ud800');
    fc.assert(
      fc.property(fc.array(piece), (pieces) => Array.isArray(found(run, pieces.join('')))),
      SEEDED,
    );
  });

  it('finds any text that is given as a phrase, however deep in JSON it lies', () => {
    const phrase = fc.string({ unit: fc.constantFrom(...'ab"\\/.*é\n 😀'), minLength: 1 });
    fc.assert(
      fc.property(phrase, (text) => {
        const query = `"<${text.replaceAll('"', '\\"')}>"`;
        return holds(JSON.stringify([JSON.stringify({ note: `<${text}>` })]), query) && !holds('<>', query);
      }),
      SEEDED,
    );
  });
});

describe('what is searched', () => {
  it('has keys, numbers and big integers digit for digit', () => {
    assert.ok(holds({ nested: [{ count: 42 }] }, 'count 42'));
    assert.ok(holds({ id: 9007199254740993n }, '9007199254740993'));
    assert.ok(holds('{"id":9007199254740993,"a":"\\n"}', '9007199254740993'));
  });

  it('has escaped text as it reads', () => {
    assert.ok(holds('{"city":"Z\\u00fcrich"}', 'ZÜRICH'));
    assert.ok(!holds('{"a":"one\\next"}', 'next'));
  });

  it('has neither colour codes nor base64', () => {
    assert.ok(holds('\x1b[31mFAIL\x1b[0m auth', '"fail auth"') && !holds('\x1b[31mFAIL', '31m'));
    const data = 'QUJD1needle'.repeat(40);
    for (const value of [data, `see data:image/png;base64,${data} there`, `{"data":"${data}"}`])
      assert.ok(!holds(value, 'needle') && holds(`${value} needle`, 'needle'));
  });

  it('has the errors and attributes of spans', () => {
    const [run] = spans([['root', undefined, 0, 9, 'disk full']]).runs;
    run.events[0].attributes = { region: 'north' };
    assert.deepEqual(found(run, '"disk full" north kind:span'), [0]);
  });

  it('may be nested without limit, or hold itself', () => {
    let deep = ['needle'];
    for (let depth = 0; depth < 50_000; depth++) deep = [deep];
    const ring = {};
    ring.next = ring;
    assert.ok(holds(deep, 'needle') && !holds(ring, 'needle'));
  });
});

describe('a search', () => {
  it('stops when its time is up, and carries on', () => {
    const { run, at } = newRun();
    for (let count = 0; count < 100; count++) at(count).message('user', 'same');
    const search = new Search(run, parseQuery('same'));
    assert.equal(search.work(0), false);
    assert.deepEqual([search.isDone, search.matches(0), search.matches(99)], [false, true, false]);
    while (!search.work(0));
    assert.deepEqual([search.isDone, search.keys.length], [true, 100]);
  });

  it('tests only what is new or has changed', () => {
    const { run, at } = newRun();
    const texts = ['red', 'blue', 'red'].map((text) => at(0).message('user', text));
    const query = parseQuery('red -green');
    const tested = [];
    const search = new Search(run, { ...query, test: (event) => tested.push(event.key) && query.test(event) });
    search.work();
    const { version } = search;
    texts[0].text += ' green';
    texts[1].text += ' red';
    at(1).message('user', 'red');
    assert.equal(search.isDone, false);
    search.review();
    search.work();
    assert.deepEqual(search.keys, [1, 2, 3]);
    assert.deepEqual(tested, [0, 1, 2, 0, 1, 3]);
    assert.ok(search.version > version);
  });
});

describe('chips', () => {
  const [run] = repairShop().runs;

  it('find what they name', () => {
    const chips = [...quickChips(run), ...toolChips(run), ...kindChips(run)];
    assert.deepEqual(Object.fromEntries(chips.map(({ label, term }) => [label, found(run, term)])), {
      Errors: [2],
      Retries: [3, 4],
      'Over 1 s': [5],
      Stock: [1, 2, 3, 4],
      StockOrder: [5, 6],
      'Tool call': [1, 3, 5],
      'Tool result': [2, 4, 6],
      User: [0],
      Assistant: [7],
    });
  });

  it('go in and out of what was typed', () => {
    assert.equal(toggleTerm('"open phr', 'is:error'), 'is:error "open phr');
    assert.equal(toggleTerm('a IS:error "is:error"', 'is:error'), 'a "is:error"');
  });
});

describe('filterTrace', () => {
  it('keeps the call of a result, and counts only what it keeps', () => {
    const [run] = filterTrace(repairShop(), '"4 left"').runs;
    assert.deepEqual(
      run.events.map(({ key, id, result, call }) => [key, id, result, call]),
      [
        [0, 'call_2', 1, undefined],
        [1, 'call_2', undefined, 0],
      ],
    );
    assert.deepEqual([run.system, run.errors, run.toolCalls, run.usage.output], [null, [], 1, 2]);
    assert.deepEqual(run.records, [{ time: 2000 }, { time: 2100 }]);
  });

  it('says that a result was left out', () => {
    assert.equal(filterTrace(repairShop(), 'pda').runs[0].events[0].note, 'result not included');
  });

  it('keeps the spans above a match', () => {
    const trace = spans([
      ['leaf', 'middle', 2, 3],
      ['other', 'root', 5, 6],
      ['middle', 'root', 1, 4],
      ['root', undefined, 0, 9],
    ]);
    const { events } = filterTrace(trace, 'leaf').runs[0];
    assert.deepEqual(events.map(({ name, parent }) => `${name} in ${events[parent]?.name}`).sort(), [
      'leaf in middle',
      'middle in root',
      'root in undefined',
    ]);
  });

  it('drops runs without a match, and records that hold what was left out', () => {
    const log = [
      [{ role: 'user', content: 'Elsewhere' }],
      [
        {
          role: 'assistant',
          content: [
            { type: 'text', text: 'Unwanted' },
            { type: 'tool_use', id: 'a', name: 'ls', input: {} },
          ],
        },
      ],
    ];
    const json = toJson(filterTrace(readTrace(log), 'tool:ls'));
    assert.ok(json.includes('"ls"') && !/Unwanted"|Elsewhere/.test(json));
  });

  it('masks what a match quotes of a secret file whose reading is left out', () => {
    const use = (id, name, input, content, is_error) => [
      { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content, is_error }] },
    ];
    const trace = readTrace([
      ...use('a', 'Read', { file_path: '.env' }, 'WORKSHOP=back-room-41', false),
      ...use('b', 'Bash', { command: './open' }, 'Bad line: WORKSHOP=back-room-41', true),
    ]);
    assert.doesNotMatch(toJson(filterTrace(trace, 'is:error')), /back-room/);
    assert.match(toJson(filterTrace(trace, 'is:error', { redact: false }), { redact: false }), /back-room/);
  });

  it('refuses a wrong term', () => {
    assert.throws(() => filterTrace(repairShop(), 'duration:long'), { name: 'TraceError', message: /duration:>2s/ });
  });

  it('gives a trace that survives an export, in every format', () => {
    for (const [name, trace] of fixtureTraces()) {
      const filtered = filterTrace(trace, '-kind:user -kind:model -kind:call');
      if (filtered.runs.length === 0) continue;
      const again = readTrace(toJson({ ...filtered, diagnostics: [] }, { redact: false }));
      const shape = ({ runs }) =>
        runs.map(({ events }) => events.map(({ kind, parent, call }) => [kind, parent, call]));
      assert.deepEqual([shape(again), again.diagnostics], [shape(filtered), []], name);
    }
  });
});
