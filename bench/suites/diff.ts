import { diffRuns } from '../../src/analysis/diff/index.ts';
import { readTrace } from '../../src/read-trace.ts';
import { seededFractions } from '../seeded.ts';
import { median, within, type Result } from '../table.ts';

const EVENTS = 10_000;
const ROUNDS = 3;
const BUDGET = 1000;

type Call = [name: string, command: string, output: string];

function logOf(calls: readonly Call[]): unknown[] {
  return calls.flatMap(([name, command, content], index) => [
    { role: 'assistant', content: [{ type: 'tool_use', id: `t${index}`, name, input: { command } }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: `t${index}`, content }] },
  ]);
}

function timeOf(before: unknown[], after: unknown[]): number {
  const [left, right] = [readTrace(before), readTrace(after)];
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    diffRuns(left, right);
    return performance.now() - start;
  });
  return median(times);
}

/** Each case is the whole of `diffRuns`: aligning, masking, and comparing every changed pair by word. */
export default function* diff(): Generator<Result> {
  const random = seededFractions();
  const words = (count: number, letter: string): string =>
    Array.from({ length: count }, () => letter + Math.floor(random() * 5000).toString(36)).join(' ');
  const calls = (make: (index: number) => Call): Call[] =>
    Array.from({ length: EVENTS / 2 }, (_, index) => make(index));
  const unique = (letter: string): Call[] => calls(() => ['shell', words(4, letter), words(30, letter)]);
  const messages = (letter: string): unknown[] =>
    Array.from({ length: EVENTS }, (_, index) => ({
      role: index % 2 ? 'assistant' : 'user',
      content: words(20, letter),
    }));
  const first = unique('a');
  const shuffled = first.map((call) => ({ call, rank: random() })).sort((left, right) => left.rank - right.rank);
  const repeated = calls(() => ['shell', 'npm test', 'FAIL']);
  const fewKinds = (): Call[] => calls(() => ['shell', `step ${Math.floor(random() * 4)}`, 'ok']);
  const hugeText = (letter: string): Call[] => [
    ['read', 'log', Array.from({ length: 100_000 }, () => words(10, letter)).join('\n')],
  ];
  const cases: [string, unknown[], unknown[]][] = [
    ['10,000 events that share nothing, calls', logOf(first), logOf(unique('b'))],
    ['10,000 events that share nothing, messages', messages('a'), messages('b')],
    ['10,000 events, shuffled', logOf(first), logOf(shuffled.map(({ call }) => call))],
    [
      '10,000 events, one repeated call',
      logOf(repeated),
      logOf(calls((index) => ['shell', 'npm test', index % 3 ? 'FAIL' : 'PASS'])),
    ],
    ['10,000 events, four calls in any order', logOf(fewKinds()), logOf(fewKinds())],
    ['two 5 MB outputs that share nothing', logOf(hugeText('a')), logOf(hugeText('b'))],
  ];
  for (const [work, before, after] of cases)
    yield within(`Compare ${work}`, timeOf(before, after), 'a budget of', BUDGET, 1);
}
