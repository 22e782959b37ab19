import type { ToolResultEvent } from '../../model/events.ts';
import { invocationsOf } from './shell/invocations.ts';
import { operandsOf, setOf } from './shell/words.ts';
import { combineResults, testResultsIn, type TestResult } from './test-results.ts';
import type { Invocation, ShellCommand, TestRun, TestStatus } from './types.ts';

/** Totals in the output of these come from a file, and not from a run. */
const SHOWS_FILES = setOf('cat head tail less grep rg sed awk find ls git gh echo printf cd wc sort jq curl sleep');
const RUNNERS = setOf('pytest py.test unittest tox nox jest vitest mocha ava rspec phpunit ctest');
const TASK_RUNNERS = setOf('npm pnpm yarn bun deno go cargo make just mix dotnet mvn mvnw gradle gradlew playwright');
const TASK_OPTIONS = setOf('--filter -F --prefix -C --workspace --dir --cwd');

function startsTests({ program, args }: Invocation): boolean {
  if (args.includes('--version') || args.includes('--help')) return false;
  if (RUNNERS.has(program) || (program === 'node' && args.includes('--test'))) return true;
  if (!TASK_RUNNERS.has(program)) return false;
  const [first = '', second = ''] = operandsOf(args, TASK_OPTIONS);
  return /^(?:test(?::.+)?|t|nextest|jest|vitest)$/.test(first === 'run' ? second : first);
}

/** Whether a command line starts a test runner. */
export const isTestCommand = (line: string): boolean => invocationsOf(line).some(startsTests);

/** How a recording marks the result of a test run. */
export function recordedStatusOf({ note }: ToolResultEvent): TestStatus | undefined {
  return note === undefined ? undefined : (/^tests (passed|failed|skipped)/.exec(note)?.[1] as TestStatus | undefined);
}

/** All the totals in a command's output, as one. */
export function totalsIn(output: string): TestResult | undefined {
  const results = testResultsIn(output);
  return results.length > 0 ? results.reduce(combineResults) : undefined;
}

/** The totals decide, since a pipe hides the exit status. Without them, only a runner at the end of the line counts. */
export function testRunOf(
  { line, invocations, status, event }: ShellCommand,
  output: string,
  findTotals: typeof totalsIn,
): TestRun | undefined {
  if (status === 'refused' || invocations.every(({ program }) => SHOWS_FILES.has(program))) return undefined;
  const totals = findTotals(output);
  if (totals !== undefined) return { command: line, status: totals.status, summary: totals.summary, event };
  const last = invocations.at(-1);
  if (status === 'unknown' || last === undefined || !startsTests(last)) return undefined;
  return { command: line, status: status === 'failed' ? 'failed' : 'passed', summary: '', event };
}
