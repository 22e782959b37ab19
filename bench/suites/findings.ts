import { findings } from '../../src/analysis/findings/index.ts';
import { readTrace } from '../../src/read-trace.ts';
import { generate } from '../generators.ts';
import { median, within, type Result } from '../table.ts';

const GOAL = 3;

/** One failing call, over and over: the worst case for the rules that compare calls. */
function oneCallRepeated(calls: number): string {
  return Array.from({ length: calls }, (_, index) => {
    const id = `call_${index}`;
    const call = { id, type: 'function', function: { name: 'bash', arguments: '{"command":"npm test -- auth"}' } };
    const output = `Error: token expired\n    at verify (src/auth/token.ts:18:11)\n\nTests: 1 failed, 7 passed, 8 total`;
    const result = { role: 'tool', tool_call_id: id, content: output };
    return `${JSON.stringify({ role: 'assistant', tool_calls: [call] })}\n${JSON.stringify(result)}\n`;
  }).join('');
}

function timeOf(work: () => unknown, rounds: number): number {
  const times = Array.from({ length: rounds }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return median(times);
}

function timesOn(log: string, rounds: number): [ours: number, floor: number] {
  const lines = log.trimEnd().split('\n');
  const trace = readTrace(log);
  return [timeOf(() => findings(trace), rounds), timeOf(() => lines.map((line): unknown => JSON.parse(line)), rounds)];
}

const INPUTS: readonly (readonly [work: string, logOf: (size: number) => string, goal: number])[] = [
  ['Findings in Claude Code, 100,000 events', (events) => generate('claude-code', events), GOAL],
  ['Findings in Codex, 100,000 events', (events) => generate('codex', events), GOAL],
  ['Findings in one call repeated 100,000 times', oneCallRepeated, GOAL],
];

/** In Node, where `traceglass check` runs. */
export default function* findingsSuite(): Generator<Result> {
  for (const [work, logOf, goal] of INPUTS) {
    const [small] = timesOn(logOf(10_000), 9);
    const [large, floor] = timesOn(logOf(100_000), 3);
    const result = within(work, large, '`JSON.parse`', floor, goal);
    yield {
      ...result,
      ratio: `${result.ratio} (a tenth of the input takes 1/${(large / small).toFixed(0)} of the time)`,
    };
  }
}
